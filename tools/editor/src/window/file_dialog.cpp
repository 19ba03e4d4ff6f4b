// Chooses a file to open or to save as.

#include <xcore/fields/fields.hpp>
#include <xcore/files/files.hpp>
#include <xgfx/imgui.hpp>

#include "widgets/controls.hpp"
#include "widgets/fields.hpp"
#include "window/screen_area.hpp"
#include "window/workspace.hpp"

#include <imgui_internal.h>

#include <algorithm>
#include <cstdlib>

namespace xeditor {
namespace {

namespace fs = std::filesystem;

fs::path home_folder() {
    for (const char* variable : {"HOME", "USERPROFILE"}) {
        if (const char* value = std::getenv(variable)) {
            return value;
        }
    }
    return {};
}

bool is_folder(const fs::path& path) {
    std::error_code ignored;
    return fs::is_directory(path, ignored);
}

class FileDialog final : public Dialog {
public:
    FileDialog(Workspace& workspace, const Action& action, const xcore::Value& given)
        : session_(workspace.session),
          info_(static_cast<const ActionInfo&>(action)),
          arguments_(suggested_arguments(session_, action)),
          saves_(action.asks == Asks::file_to_save) {
        title = action.label;
        width = 46.0F;
        if (!given.is_null()) {
            xcore::assign_fields(arguments_.ref(), given);
        }
        const Document* document = session_.document();
        if (saves_ && info_.extensions.empty() && action.name == "file.save_as") {
            info_.extensions = document->kind->saved_as;
        }
        std::error_code ignored;
        add_place(document != nullptr ? document->file.parent_path() : "");
        add_place(fs::current_path(ignored));
        for (const std::string& file : workspace.settings.recent_files) {
            add_place(xcore::path_from_utf8(file).parent_path());
        }
        add_place(home_folder());

        const fs::path path =
            xcore::path_from_utf8(xcore::get_field(arguments_.ref(), "path").as_text());
        name_ = xcore::to_utf8(path.filename());
        const fs::path start = places_.empty() ? "/" : places_.front();
        enter(is_folder(start / path.parent_path()) ? start / path.parent_path() : start);
    }

private:
    struct Entry {
        std::string name;
        bool is_folder = false;
    };

    void add_place(const fs::path& folder) {
        if (is_folder(folder) && std::ranges::count(places_, folder) == 0) {
            places_.push_back(folder);
        }
    }

    void enter(const fs::path& folder) {
        std::vector<Entry> found;
        try {
            for (const fs::path& path : xcore::list_folder(folder)) {
                const Entry entry{xcore::to_utf8(path.filename()), is_folder(path)};
                const std::string extension = xcore::to_lower(xcore::to_utf8(path.extension()));
                if (!entry.name.starts_with('.') &&
                    (entry.is_folder || info_.extensions.empty() ||
                     std::ranges::count(info_.extensions, extension) > 0)) {
                    found.push_back(entry);
                }
            }
        } catch (const xcore::Error& failure) {
            error = failure.what();
            return;
        }
        std::ranges::sort(found, {}, [](const Entry& entry) {
            return std::pair(!entry.is_folder, xcore::to_lower(entry.name));
        });
        entries_ = std::move(found);
        folder_ = (folder / "").lexically_normal().parent_path();
        error.clear();
        wants_focus_ = is_at_top_ = true;
    }

    void draw(PanelContext& context) override {
        draw_path();
        const float height = list_height(19);
        ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, to_imgui(glm::ivec2(em_pixels(0.5F))));
        ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, to_imgui(glm::ivec2(em_pixels(0.4F))));
        ImGui::PushStyleVar(ImGuiStyleVar_ChildRounding, em(0.3F));
        ImGui::BeginChild("places", {em(10), height}, false,
                          ImGuiWindowFlags_AlwaysUseWindowPadding);
        for (const fs::path& place : places_) {
            ImGui::PushID(&place);
            const std::string name =
                xcore::to_utf8(place.has_filename() ? place.filename() : place);
            if (list_row(place == home_folder() ? "Home" : name,
                         {.icon = Icon::folder, .is_selected = place == folder_})) {
                enter(place);
            }
            tooltip(xcore::to_utf8(place));
            ImGui::PopID();
        }
        ImGui::EndChild();
        ImGui::SameLine();
        ImGui::PushStyleColor(ImGuiCol_ChildBg, colors::field);
        ImGui::BeginChild("entries", {0.0F, height}, false,
                          ImGuiWindowFlags_AlwaysUseWindowPadding);
        ImGui::PopStyleColor();
        const bool is_picked = draw_entries();
        ImGui::EndChild();
        ImGui::PopStyleVar(3);

        if (wants_focus_ && !ImGui::IsAnyMouseDown()) {
            ImGui::SetKeyboardFocusHere();
            wants_focus_ = false;
        }
        ImGui::SetNextItemWidth(-FLT_MIN);
        input_text("##name", name_, ImGuiInputTextFlags_AutoSelectAll, "A name, or a whole path");
        mark("file name");
        edit_fields(arguments_.ref(), {.document = session_.document(), .shows = is_option});
        const char* verb = replaced_ == typed_path() ? "Replace" : "Save";
        if (draw_buttons(context, {saves_ ? verb : "Open", "Cancel"}) == 0U || is_picked) {
            accept();
        }
    }

    // The consents are asked for when they are needed.
    static bool is_option(std::string_view field) {
        return field != "path" && field != "replace" && field != "overwrite" && field != "lossy";
    }

    // The last folders of the path are buttons.
    void draw_path() {
        fs::path target = icon_button(Icon::up, "Go up") ? folder_.parent_path() : "";
        std::vector<fs::path> chain{folder_};
        float room = ImGui::GetContentRegionAvail().x - em(12);
        while (chain.back().has_relative_path()) {
            room -= ImGui::CalcTextSize(xcore::to_utf8(chain.back().filename()).c_str()).x + em(2);
            if (room < em(8)) {
                break;
            }
            chain.push_back(chain.back().parent_path());
        }
        for (auto folder = chain.rbegin(); folder != chain.rend(); ++folder) {
            ImGui::SameLine(0.0F, em(0.15F));
            ImGui::PushID(static_cast<int>(folder - chain.rbegin()));
            if (button(
                    {.label = xcore::to_utf8(folder->has_filename() ? folder->filename() : *folder),
                     .is_checked = *folder == folder_})) {
                target = *folder;
            }
            ImGui::PopID();
        }
        if (saves_) {
            ImGui::SameLine(ImGui::GetWindowContentRegionMax().x - em(8));
            if (button({.icon = Icon::add, .label = "New folder", .width = em(8)})) {
                ImGui::OpenPopup("new folder");
            }
            draw_new_folder();
        }
        if (!target.empty()) {
            enter(target);
        }
    }

    void draw_new_folder() {
        if (!ImGui::BeginPopup("new folder")) {
            return;
        }
        if (ImGui::IsWindowAppearing()) {
            new_folder_.clear();
            ImGui::SetKeyboardFocusHere();
        }
        ImGui::SetNextItemWidth(em(14));
        if (input_text("##folder", new_folder_, ImGuiInputTextFlags_EnterReturnsTrue, "Its name")) {
            const fs::path folder = folder_ / xcore::path_from_utf8(new_folder_);
            std::error_code failure;
            fs::create_directories(folder, failure);
            enter(folder);
            error = failure ? "The folder cannot be made: " + failure.message() : error;
            ImGui::CloseCurrentPopup();
        }
        ImGui::EndPopup();
    }

    // Returns whether it was double-clicked.
    bool draw_entry(const Entry& entry) {
        if (list_row(entry.name,
                     {.icon = entry.is_folder ? Icon::folder : Icon::file,
                      .is_selected = entry.name == chosen_,
                      .icon_color = entry.is_folder ? colors::accent : colors::dim_text})) {
            chosen_ = entry.name;
            name_ = entry.is_folder && saves_ ? name_ : entry.name;
        }
        mark("file/" + entry.name);
        return ImGui::IsItemHovered() && ImGui::IsMouseDoubleClicked(0) && entry.name == chosen_;
    }

    // Returns whether a file was double-clicked.
    bool draw_entries() {
        if (std::exchange(is_at_top_, false)) {
            ImGui::SetScrollY(0.0F);
        }
        if (entries_.empty()) {
            show_placeholder(Icon::folder, "This folder has no such files.");
        }
        std::optional<Entry> opened;
        ImGuiListClipper clipper;
        clipper.Begin(static_cast<int>(entries_.size()));
        while (clipper.Step()) {
            for (int index = clipper.DisplayStart; index < clipper.DisplayEnd; ++index) {
                const Entry& entry = entries_[static_cast<std::size_t>(index)];
                if (draw_entry(entry)) {
                    opened = entry;
                }
            }
        }
        if (opened && opened->is_folder) {
            ImGui::ClearActiveID();
            name_ = saves_ ? name_ : "";
            enter(folder_ / xcore::path_from_utf8(opened->name));
        }
        return opened && !opened->is_folder;
    }

    // A path that was copied from a shell or a file manager may have blanks and quotes round it.
    [[nodiscard]] fs::path typed_path() const {
        std::string text = name_;
        text.erase(0, text.find_first_not_of(" \t\""));
        text.erase(text.find_last_not_of(" \t\r\n\"") + 1);
        fs::path path = text == "~" || text.starts_with("~/")
                            ? home_folder() / xcore::path_from_utf8("." + text.substr(1))
                            : folder_ / xcore::path_from_utf8(text);
        if (saves_ && !is_folder(path) && !path.has_extension() && !info_.extensions.empty()) {
            path += info_.extensions.front();
        }
        return path.lexically_normal();
    }

    void accept() {
        const fs::path path = typed_path();
        wants_focus_ = true;
        // An action whose option `folder` is ticked writes into a folder.
        const xcore::Value options = request_for(session_, info_.name, arguments_.ref()).arguments;
        const xcore::Value* folder = options.find("folder");
        if (is_folder(path) && (folder == nullptr || *folder != xcore::Value(true))) {
            name_.clear();
            enter(path);
            return;
        }
        std::error_code ignored;
        const bool asks_itself =
            std::ranges::count(arguments_.ref().type->fields, "replace", &xcore::Field::name) > 0;
        if (saves_ && !asks_itself && fs::exists(path, ignored) &&
            std::exchange(replaced_, path) != path) {
            error = "'" + xcore::to_utf8(path.filename()) + "' is there already.";
            return;
        }
        xcore::set_field(arguments_.ref(), "path", xcore::to_utf8(path));
        submitted = request_for(session_, info_.name, arguments_.ref());
    }

    Session& session_;
    ActionInfo info_;
    xcore::Any arguments_;
    bool saves_;
    std::vector<fs::path> places_;
    fs::path folder_;
    std::vector<Entry> entries_;
    std::string chosen_;  // The entry that was clicked last.
    std::string name_;
    std::string new_folder_;
    fs::path replaced_;  // The user has been told that this is there.
    bool wants_focus_ = true;
    bool is_at_top_ = true;
};

}  // namespace

std::unique_ptr<Dialog> file_dialog(Workspace& workspace, const Action& action,
                                    const xcore::Value& given) {
    return std::make_unique<FileDialog>(workspace, action, given);
}

}  // namespace xeditor

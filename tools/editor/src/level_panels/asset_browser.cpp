#include "level_panels/asset_browser.hpp"

#include <xcore/files/files.hpp>

#include "core/session.hpp"
#include "level/level_document.hpp"
#include "widgets/controls.hpp"
#include "widgets/fields.hpp"

#include <chrono>
#include <set>

namespace xeditor {
namespace {

// A mount may turn out to be a whole disk.
constexpr int max_searched_files = 20'000;
constexpr double seconds_between_listings = 1.0;

// Adds the assets and the folders that are in `folder` of one mount. A folder ends in a slash.
void list_mount(const std::filesystem::path& mount, const std::string& folder, bool is_deep,
                std::set<std::string>& found) {
    namespace fs = std::filesystem;
    std::error_code ignored;
    const auto add_file = [&](const std::string& path) {
        const std::size_t slash = is_deep ? std::string::npos : path.find('/', folder.size());
        if (!asset_kind_of(path).empty()) {
            found.insert(slash == std::string::npos ? path : path.substr(0, slash + 1));
        }
    };
    if (fs::is_regular_file(mount, ignored)) {
        xcore::Mounts archive;
        archive.mount(mount);
        std::ranges::for_each(archive.list(folder), add_file);
        return;
    }
    fs::recursive_directory_iterator entry(mount / xcore::path_from_utf8(folder),
                                           fs::directory_options::skip_permission_denied, ignored);
    for (int count = 0; entry != fs::end(entry) && count < max_searched_files;
         entry.increment(ignored), ++count) {
        std::string path = xcore::to_utf8(entry->path().lexically_relative(mount));
        std::ranges::replace(path, '\\', '/');
        const bool is_hidden = xcore::to_utf8(entry->path().filename()).starts_with('.');
        if (is_hidden || !is_deep) {
            entry.disable_recursion_pending();
        }
        if (!is_hidden && !entry->is_directory(ignored)) {
            add_file(path);
        } else if (!is_hidden && !is_deep) {
            found.insert(path + '/');
        }
    }
}

class AssetBrowser final : public Panel {
public:
    explicit AssetBrowser(LevelDocument& level) : level_(level) {}

    void draw(PanelContext& /*context*/) override {
        ImGui::SetNextItemWidth(-1.0F);
        const bool was_searching = !filter_.empty();
        const bool is_typed = search_box(filter_, "Search assets");
        const bool is_due = ImGui::GetTime() > next_listing_ && !ImGui::IsAnyMouseDown();
        if (is_due || was_searching == filter_.empty()) {
            list();
        } else if (is_typed) {
            filter();
        }
        if (ImGui::BeginChild("files")) {
            draw_rows();
        }
        ImGui::EndChild();
    }

private:
    // Searching a large mount is slow, so it gets at most a hundredth of the time.
    void list() {
        const auto start = std::chrono::steady_clock::now();
        std::set<std::string> found;
        for (const std::filesystem::path& mount : level_.mounts()) {
            try {
                list_mount(mount, filter_.empty() ? folder_ : "", !filter_.empty(), found);
            } catch (const xcore::Error&) {
                continue;  // An archive is being replaced.
            }
        }
        listed_.assign(found.begin(), found.end());
        std::ranges::sort(listed_, {}, [](const std::string& path) {
            return std::tuple(!path.ends_with('/'), xcore::to_lower(path), path);
        });
        const std::chrono::duration<double> took = std::chrono::steady_clock::now() - start;
        next_listing_ = ImGui::GetTime() + std::max(seconds_between_listings, 100.0 * took.count());
        filter();
    }

    void filter() {
        rows_ = listed_;
        std::erase_if(rows_,
                      [this](const std::string& path) { return !matches_filter(path, filter_); });
    }

    // Returns the folder that holds a file or a folder, with its slash.
    static std::string folder_of(const std::string& path) {
        return path.size() < 2 ? "" : path.substr(0, path.rfind('/', path.size() - 2) + 1);
    }

    void draw_rows() {
        std::optional<std::string> entered;
        if (filter_.empty() && !folder_.empty()) {
            if (list_row(folder_, {.icon = Icon::left})) {
                entered = folder_of(folder_);
            }
            mark("asset/..");
            ImGui::Separator();
        }
        if (rows_.empty()) {
            show_wrapped(filter_.empty() ? "Put models, prefabs, pictures and sounds in " +
                                               xcore::to_utf8(level_.mounts().back() /
                                                              xcore::path_from_utf8(folder_))
                                         : "No asset has that in its path.",
                         colors::dim_text);
        }
        ImGuiListClipper clipper;
        for (clipper.Begin(static_cast<int>(rows_.size())); clipper.Step();) {
            for (int row = clipper.DisplayStart; row < clipper.DisplayEnd; ++row) {
                const std::string& path = rows_[static_cast<std::size_t>(row)];
                ImGui::PushID(row);
                if (draw_row(path) && path.ends_with('/')) {
                    entered = path;
                }
                ImGui::PopID();
            }
        }
        if (entered) {
            folder_ = *entered;
            list();
            ImGui::SetScrollY(0.0F);
        }
    }

    // Returns whether it was clicked.
    bool draw_row(const std::string& path) {
        const std::string folder = folder_of(path);
        const bool is_folder = path.ends_with('/');
        const std::string name =
            path.substr(folder.size(), path.size() - folder.size() - (is_folder ? 1 : 0));
        const std::string_view kind = asset_kind_of(path);
        const Icon icon = is_folder ? Icon::folder : icon_of_asset(kind);
        const bool is_clicked =
            list_row(name, {.icon = icon,
                            .detail = filter_.empty() ? std::string_view() : folder,
                            .icon_color = kind == "prefab" ? colors::accent : colors::dim_text});
        mark("asset/" + path);
        if (is_folder) {
            return is_clicked;
        }
        const xcore::Value arguments = xcore::Value::Map{{"path", path}};
        if (ImGui::IsItemHovered() && ImGui::IsMouseDoubleClicked(0) && level_.is_editable()) {
            level_.session.request("add.asset", arguments);
        }
        if (ImGui::BeginDragDropSource()) {
            ImGui::SetDragDropPayload(asset_payload, path.data(), path.size());
            icon_item(icon);
            ImGui::SameLine();
            show_text(name);
            ImGui::EndDragDropSource();
        } else {
            tooltip(path, "Drag it into the view or onto a field, or double-click to add it.");
        }
        if (ImGui::BeginPopupContextItem("menu")) {
            if (ImGui::MenuItem("Add to level", nullptr, false, level_.is_editable())) {
                level_.session.request("add.asset", arguments);
            }
            const auto file = level_.world.assets.files().locate(path);
            if (ImGui::MenuItem("Open", nullptr, false,
                                file && (kind == "prefab" || kind == "model")) &&
                file) {
                level_.session.request("file.open",
                                       xcore::Value::Map{{"path", xcore::to_utf8(*file)}});
            }
            ImGui::EndPopup();
        }
        return is_clicked;
    }

    LevelDocument& level_;
    std::string folder_;
    std::string filter_;
    std::vector<std::string> listed_;  // What is in the folder, or everything during a search.
    std::vector<std::string> rows_;
    double next_listing_ = -DBL_MAX;
};

}  // namespace

PanelKind asset_browser_panel(LevelDocument& level) {
    return {"Assets", [&level] { return std::make_unique<AssetBrowser>(level); }};
}

}  // namespace xeditor

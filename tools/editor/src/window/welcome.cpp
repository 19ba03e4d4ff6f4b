// What the window shows while no file is open.

#include <xcore/files/files.hpp>

#include "widgets/controls.hpp"
#include "window/bars.hpp"
#include "window/screen_area.hpp"

namespace xeditor {
namespace {

std::string age_of(std::filesystem::file_time_type time) {
    const auto minutes = std::chrono::duration_cast<std::chrono::minutes>(
                             std::filesystem::file_time_type::clock::now() - time)
                             .count();
    if (minutes < 2) {
        return "a moment ago";
    }
    if (minutes < 120) {
        return xcore::concat(minutes, " minutes ago");
    }
    return minutes < 2880 ? xcore::concat(minutes / 60, " hours ago")
                          : xcore::concat(minutes / 1440, " days ago");
}

const char* purpose_of(std::string_view kind) {
    if (kind == "level") {
        return "Place models, lights and terrain, and play it at once.";
    }
    return kind == "character" ? "Model, rig and animate it, and save it as glTF."
                               : "Write its stages and dialogue, and export it as a mod.";
}

void draw_card(Session& session, const DocumentKind& kind, float width) {
    const std::string action = "file.new_" + kind.name;
    if (ImGui::InvisibleButton(action.c_str(), {width, em(9.2F)})) {
        session.request(action);
    }
    mark("welcome/" + kind.name);
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const glm::vec2 first = to_glm(ImGui::GetItemRectMin());
    const bool is_hovered = ImGui::IsItemHovered();
    list.AddRectFilled(to_imgui(first), ImGui::GetItemRectMax(),
                       is_hovered ? colors::header : colors::panel, em(0.5F));
    list.AddRect(to_imgui(first), ImGui::GetItemRectMax(),
                 is_hovered ? colors::accent : colors::header, em(0.5F));
    list.AddRectFilled(to_imgui(first + em(1.1F)), to_imgui(first + em(3.9F)),
                       faded(colors::accent, 0.16F), em(0.5F));
    draw_icon(list, icon_of_document(kind.name), first + em(2.5F), em(1.75F), colors::accent);
    list.AddText(nullptr, em(1.15F), to_imgui(first + glm::vec2(em(1.1F), em(4.6F))), colors::text,
                 session.action(action).label.c_str());
    list.AddText(nullptr, em(), to_imgui(first + glm::vec2(em(1.1F), em(6.2F))), colors::dim_text,
                 purpose_of(kind.name), nullptr, width - em(2));
}

void draw_heading(std::string_view text, ImU32 color = colors::dim_text) {
    ImGui::Dummy({0.0F, em(0.9F)});
    show_text(text, color);
}

void draw_recent_files(Workspace& workspace, float width) {
    const std::vector<std::string>& files = workspace.settings.recent_files;
    draw_heading("Recent files");
    ImGui::BeginChild("recent", {width, std::max(ImGui::GetContentRegionAvail().y, em(6))});
    for (const std::string& file : files) {
        const std::filesystem::path path = xcore::path_from_utf8(file);
        ImGui::PushID(&file);
        if (list_row(xcore::to_utf8(path.filename()),
                     {.icon = Icon::file, .detail = xcore::to_utf8(path.parent_path())})) {
            workspace.session.request("file.open", xcore::Value::Map{{"path", file}});
        }
        mark("recent/" + xcore::to_utf8(path.filename()));
        ImGui::PopID();
    }
    ImGui::EndChild();
}

}  // namespace

void draw_unsaved_work(Workspace& workspace, float width) {
    Session& session = workspace.session;
    for (const UnsavedWork& work : workspace.unsaved_work) {
        const xcore::Value journal = xcore::Value::Map{{"path", xcore::to_utf8(work.journal)}};
        const std::string name =
            work.file.empty() ? "An untitled " + work.kind : xcore::to_utf8(work.file.filename());
        const glm::vec2 first = to_glm(ImGui::GetCursorScreenPos());
        const float height = ImGui::GetFrameHeight() + em(0.8F);
        ImDrawList& list = *ImGui::GetWindowDrawList();
        list.AddRectFilled(to_imgui(first), {first.x + width, first.y + height},
                           faded(colors::warning, 0.1F), em(0.4F));
        draw_icon(list, icon_of_document(work.kind), first + height / 2.0F, em(), colors::warning);
        draw_fitted(list, first + glm::vec2(height, (height - em()) / 2.0F), width - em(15),
                    name + ", " + age_of(work.time));
        ImGui::PushID(&work);
        ImGui::SetCursorScreenPos({first.x + width - em(11.8F), first.y + em(0.4F)});
        if (button({.label = "Recover", .is_primary = true, .width = em(5.5F)})) {
            session.request("file.recover", journal);
        }
        ImGui::SameLine(0.0F, em(0.4F));
        if (button({.label = "Discard", .width = em(5.5F)})) {
            workspace.open(
                question_dialog({"The unsaved work on '" + name + "' will be gone for good.",
                                 "",
                                 {{"Delete it", "file.discard_recovered", journal, true}}}));
        }
        ImGui::PopID();
        ImGui::SetCursorScreenPos({first.x, first.y + height});
        ImGui::Dummy({width, 0.0F});
    }
}

void draw_welcome(Workspace& workspace, const mingl::Rect& rect) {
    Session& session = workspace.session;
    const float width = std::clamp(static_cast<float>(rect.size.x) - em(2), em(3), em(46));
    const bool has_lists =
        !workspace.unsaved_work.empty() || !workspace.settings.recent_files.empty();
    const float free_height = static_cast<float>(rect.size.y) - em(has_lists ? 34.0F : 22.0F);
    const AreaOptions options{
        .color = colors::canvas,
        .corners = ImDrawFlags_RoundCornersAll,
        .padding = {std::floor((static_cast<float>(rect.size.x) - width) / 2.0F), em()},
        .flags = 0};
    show_area("welcome", rect, options, [&] {
        ImGui::Dummy({0.0F, std::max(free_height * 0.4F, 0.0F)});
        ImGui::SetWindowFontScale(2.1F);
        show_text("xengine", colors::text);
        ImGui::SameLine(0.0F, em(0.25F));
        show_text("editor", colors::accent);
        ImGui::SetWindowFontScale(1.0F);
        show_text("Start something new, open a file, or drop one on this window.",
                  colors::dim_text);
        ImGui::Dummy({0.0F, em(0.9F)});
        const auto count = static_cast<float>(session.kinds().size());
        for (const DocumentKind& kind : session.kinds()) {
            draw_card(session, kind, std::floor((width + em(0.8F)) / count - em(0.8F)));
            ImGui::SameLine(0.0F, em(0.8F));
        }
        ImGui::NewLine();
        ImGui::Dummy({0.0F, em(0.3F)});
        action_button(session, "file.open", {.icon = Icon::folder, .label = "Open a file"});
        ImGui::SameLine();
        action_button(session, "window.shortcuts", {.icon = Icon::settings, .label = "Shortcuts"});
        if (!workspace.unsaved_work.empty()) {
            draw_heading("The editor ended before this work was saved", colors::warning);
            draw_unsaved_work(workspace, width);
        }
        if (!workspace.settings.recent_files.empty()) {
            draw_recent_files(workspace, width);
        }
    });
}

}  // namespace xeditor

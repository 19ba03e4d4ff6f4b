#include "window/workspace.hpp"

#include <mingl/color.hpp>
#include <mingl/pass.hpp>
#include <xcore/files/files.hpp>
#include <xcore/profile.hpp>
#include <xgfx/imgui.hpp>
#include <xgfx/renderer.hpp>

#include "window/bars.hpp"
#include "window/screen_area.hpp"
#include "window/window_actions.hpp"

#include <imgui_internal.h>

#include <algorithm>

namespace xeditor {
namespace {

// The built-in font has Latin-1. The first of each row that the system has supplies more: the other
// alphabets, and then Chinese, Japanese and Korean.
constexpr std::array<std::array<const char*, 6>, 2> system_fonts{{
    {"/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf", "/usr/share/fonts/TTF/DejaVuSans.ttf",
     "/usr/share/fonts/dejavu-sans-fonts/DejaVuSans.ttf",
     "/usr/share/fonts/truetype/noto/NotoSans-Regular.ttf", "C:/Windows/Fonts/segoeui.ttf",
     "/System/Library/Fonts/Helvetica.ttc"},
    {"/usr/share/fonts/truetype/droid/DroidSansFallbackFull.ttf",
     "/usr/share/fonts/opentype/noto/NotoSansCJK-Regular.ttc",
     "/usr/share/fonts/noto-cjk/NotoSansCJK-Regular.ttc",
     "/usr/share/fonts/google-noto-cjk/NotoSansCJK-Regular.ttc", "C:/Windows/Fonts/msyh.ttc",
     "/System/Library/Fonts/Hiragino Sans GB.ttc"},
}};

xgfx::Font editor_font(const Settings& settings, bool uses_system_fonts) {
    xgfx::Font font;
    const auto add = [&font](const std::filesystem::path& file) {
        try {
            font = font.with_fallback(xgfx::load_font(file));
        } catch (const xcore::Error& error) {
            xcore::log(xcore::LogLevel::warning, error.what());
        }
    };
    if (!settings.font.empty()) {
        add(xcore::path_from_utf8(settings.font));
    }
    for (const auto& row : system_fonts) {
        const auto found = std::ranges::find_if(row, [](const char* file) {
            std::error_code ignored;
            return std::filesystem::exists(file, ignored);
        });
        if (uses_system_fonts && found != row.end()) {
            add(*found);
        }
    }
    return font;
}

// The editor is still of use without a folder of its own.
std::filesystem::path settings_path(Session& session) {
    try {
        return session.files().user_folder() / "settings.json";
    } catch (const xcore::Error& error) {
        xcore::log(xcore::LogLevel::warning,
                   xcore::concat("Settings are not kept: ", error.what()));
        return {};
    }
}

bool has_popup() {
    return ImGui::GetCurrentContext()->OpenPopupStack.Size > 0;
}

// The libraries' messages start in lower case, to follow a context.
std::string as_sentence(std::string text) {
    if (!text.empty() && text[0] >= 'a' && text[0] <= 'z' &&
        text.find_first_of("./_:") > text.find(' ')) {
        text[0] = static_cast<char>(text[0] - 'a' + 'A');
    }
    return text;
}

}  // namespace

Workspace::Workspace(Session& its_session, mingl::Window& window, const WorkspaceOptions& options)
    : session(its_session),
      settings(options.keeps_settings ? settings_path(session) : ""),
      window_(window),
      finds_unsaved_work_(options.keeps_settings),
      renderer_(std::make_unique<xgfx::Renderer>(window.device())),
      gui_(std::make_unique<xgfx::ImGuiLayer>(
          window, xgfx::ImGuiOptions{.font = editor_font(settings, options.uses_system_fonts),
                                     .claims_mouse = false})) {
    ImGui::GetIO().MouseDoubleClickTime = 0.4F;
    session.input = &window.input();
    add_window_actions(session, this);
    keys.apply();
    find_unsaved_work();
}

Workspace::~Workspace() {
    settings.save();
    session.input = nullptr;
    add_window_actions(session);
}

PanelLayout& Workspace::layout() {
    Document& front = *session.document();
    for (const std::unique_ptr<PanelLayout>& each : layouts_) {
        if (&each->document() == &front) {
            return *each;
        }
    }
    const auto stored =
        std::ranges::find(settings.layouts, front.kind->name, &Settings::Layout::document);
    return *layouts_.emplace_back(std::make_unique<PanelLayout>(
        *std::ranges::find(session.documents(), &front, &std::shared_ptr<Document>::get),
        common_panels(*this, front),
        stored != settings.layouts.end() ? stored->panels : std::vector<Settings::Place>()));
}

bool Workspace::run_frame(const mingl::Frame& frame, bool is_shown) {
    const xcore::ProfileScope scope("Editor");
    is_shown = is_shown && frame.size.x > 0;
    catch_up();
    begin_frame(frame);
    const ImGuiContext& gui = *ImGui::GetCurrentContext();
    const bool had_popup = has_popup() || !dialogs_.empty();
    if (!had_popup && typed_field_ != 0) {
        attempt([this] { take_shortcuts_from_field(); });
    }
    if (typed_field_ != 0 && ImGui::IsMouseClicked(ImGuiMouseButton_Left)) {
        commit_edit();  // What the click starts is another step.
    }
    const int popups = gui.OpenPopupStack.Size;
    if (is_shown) {
        const ImVec4 color = ImGui::ColorConvertU32ToFloat4(colors::backdrop);
        const mingl::Pass clear(window_.device(),
                                {.clear_color = glm::vec4(mingl::srgb_to_linear(color.x),
                                                          mingl::srgb_to_linear(color.y),
                                                          mingl::srgb_to_linear(color.z), 1.0F)});
    }
    PanelContext context{window_, *renderer_, *gui_, std::min(frame.seconds, 0.1F), is_shown};
    draw(context, frame.size);
    if (gui_->pressed(mingl::Key::escape) && popups > (dialogs_.empty() ? 0 : 1) &&
        gui.OpenPopupStack.Size == popups) {
        ImGui::ClosePopupToLevel(popups - 1, true);
    }
    if (!had_popup && typed_field_ == 0 && !context.takes_keys && !ImGui::IsAnyMouseDown()) {
        attempt([this] { take_shortcuts(); });
    }
    const unsigned field = gui.WantTextInputNextFrame == 1 ? gui.ActiveId : 0;
    const bool is_escaped = typed_field_ != 0 && gui_->pressed(mingl::Key::escape);
    if (is_shown) {
        gui_->draw();
    } else {
        gui_->end_frame();
    }

    follow_edit(field, is_escaped);
    if (frame.close_requested) {
        dialogs_.clear();
        session.request("file.quit");
    }
    const bool is_busy =
        frame.has_events || context.wants_next_frame || gui_->is_busy() || ImGui::IsAnyMouseDown();
    quiet_frames_ = is_busy ? 0 : quiet_frames_ + 1;
    quiet_seconds_ = is_busy ? 0.0F : quiet_seconds_ + frame.seconds;
    const bool has_performed = perform_requests();
    catch_up();
    return has_performed;
}

// ImGui needs a few frames to settle. After those, only tooltips, toasts and the caret change.
float Workspace::seconds_to_rest() const {
    if (quiet_frames_ < 3) {
        return 0.0F;
    }
    if (quiet_seconds_ < 1.0F) {
        return 0.1F;
    }
    return typed_field_ != 0 || messages.has_toasts() ? 0.4F : 2.0F;
}

void Workspace::begin_frame(const mingl::Frame& frame) {
    gui_->set_font_size(static_cast<float>(settings.text_size));
    gui_->begin_frame(frame);
    if (std::exchange(themed_size_, em()) != em()) {
        apply_theme(em());
    }
    messages.update(frame.seconds);
    if (std::exchange(shown_dialog_, dialog()) != dialog() && has_popup()) {
        ImGui::ClosePopupToLevel(0, true);
    }
}

void Workspace::draw(PanelContext& context, glm::ivec2 size) {
    Document* document = session.document();
    if (document != nullptr) {
        attempt([&] { document->update(context); });
    }
    Dialog* shown = dialog();
    mingl::Rect rest{.size = size};
    draw_menu_bar(*this, rest);
    if (document != nullptr) {
        draw_tabs(*this, rest);
        draw_toolbar(*document, context, rest);
    }
    draw_status_bar(*this, rest);
    const int gap = em_pixels(0.3F);
    const mingl::Rect area{rest.position + gap, rest.size - glm::ivec2(2 * gap, gap)};
    if (document != nullptr) {
        attempt([&] { layout().draw(context, area); });
    } else {
        draw_welcome(*this, area);
    }
    messages.draw_toasts(static_cast<float>(area.position.y + area.size.y) - em(0.7F));
    if (shown != nullptr && shown == shown_dialog_) {
        shown->show(context);
    }
}

// Undo, redo and the arrows repeat while they are held.
void Workspace::take_shortcuts() {
    using mingl::Key;
    std::vector<Key> strokes(gui_->pressed_keys().begin(), gui_->pressed_keys().end());
    for (const Key key : {Key::left, Key::right, Key::up, Key::down, Key::y, Key::z}) {
        if (strokes.empty() && gui_->pressed(key, true) &&
            (key > Key::z || with_modifiers(key).control)) {
            strokes.push_back(key);
        }
    }
    for (const Key key : strokes) {
        if (const Action* action = keys.find(with_modifiers(key))) {
            session.request(action->name);
        }
    }
}

// Saving and the like end the typing in a field, so that its text is part of what is saved.
void Workspace::take_shortcuts_from_field() {
    for (const mingl::Key key : gui_->pressed_keys()) {
        const Shortcut shortcut = with_modifiers(key);
        const Action* action = shortcut.control && !shortcut.alt ? keys.find(shortcut) : nullptr;
        if (action != nullptr &&
            (action->name.starts_with("file.") || action->name.starts_with("window.") ||
             action->asks == Asks::file_to_save)) {
            ImGui::ClearActiveID();
            session.request(action->name);
        }
    }
}

// An edit lasts while the mouse is down or one field is typed in. The journal keeps up with typing.
void Workspace::follow_edit(unsigned field, bool is_escaped) {
    const bool is_typing_on = field != 0 && (typed_field_ == 0 || field == typed_field_);
    typed_field_ = field;
    Document* document = session.document();
    if (document == nullptr || !document->is_editing()) {
        return;
    }
    if (is_escaped) {
        document->cancel();  // The field's old text is not enough, if it stood for several objects.
    } else if (is_typing_on) {
        attempt([document] { document->history().report_unfinished(); });
    } else if (!ImGui::IsAnyMouseDown()) {
        commit_edit();
    }
}

void Workspace::commit_edit() {
    Document* document = session.document();
    if (document != nullptr && document->is_editing() &&
        !attempt([document] { document->commit(); })) {
        document->cancel();
    }
}

bool Workspace::attempt(const std::function<void()>& work) {
    try {
        work();
    } catch (const Question& question) {
        open(question_dialog(question));
    } catch (const std::exception& error) {
        messages.add(xcore::LogLevel::error, as_sentence(error.what()));
        return false;
    }
    return true;
}

bool Workspace::perform_requests() {
    if (Dialog* shown = dialog(); shown != nullptr && shown->submitted) {
        const Request request = std::move(*shown->submitted);
        shown->submitted.reset();
        submit(*shown, request);
    }
    bool has_performed =
        std::erase_if(dialogs_, [](const auto& each) { return each->is_done; }) > 0;
    if (has_performed) {
        shown_dialog_ = nullptr;
        if (has_popup()) {
            ImGui::ClosePopupToLevel(0, true);
        }
    }
    // What these request in turn waits for the next frame.
    for (const Request& request : session.take_requests()) {
        attempt([&] { perform(request); });
        has_performed = true;
    }
    if (has_performed) {
        quiet_frames_ = 0;
        keys.apply();
        settings.save();
    }
    return has_performed;
}

void Workspace::submit(Dialog& dialog, const Request& request) {
    try {
        perform(request);
    } catch (const Question& question) {
        open(question_dialog(question));
    } catch (const std::exception& error) {
        dialog.error = as_sentence(error.what());
        return;
    }
    dialog.is_done = true;
}

void Workspace::perform(const Request& request) {
    const Action& action = session.action(request.action);
    if (session.is_enabled(action)) {
        if (action.asks == Asks::parameters && request.arguments.is_null()) {
            open(parameter_dialog(session, action));
            return;
        }
        if ((action.asks == Asks::file_to_open || action.asks == Asks::file_to_save) &&
            request.arguments.find("path") == nullptr) {
            open(file_dialog(*this, action, request.arguments));
            return;
        }
    }
    session.perform(request.action, request.arguments);
    const Document* document = session.document();
    if (request.action.starts_with("file.save") && document != nullptr &&
        Files::can_save_as(*document, document->file)) {
        messages.add(xcore::LogLevel::info, "Saved " + xcore::to_utf8(document->file.filename()));
    }
    if (request.action.starts_with("file.")) {
        find_unsaved_work();
    }
}

void Workspace::find_unsaved_work() {
    if (finds_unsaved_work_) {
        finds_unsaved_work_ = attempt([this] { unsaved_work = session.files().unsaved_work(); });
    }
}

// Follows what actions have done to the session, whoever performed them.
void Workspace::catch_up() {
    bool is_changed = false;
    for (const std::unique_ptr<PanelLayout>& each : layouts_) {
        if (auto places = each->take_change()) {
            const std::string& kind = each->document().kind->name;
            std::erase_if(settings.layouts,
                          [&kind](const auto& old) { return old.document == kind; });
            if (!places->empty()) {
                settings.layouts.push_back({kind, std::move(*places)});
            }
            is_changed = true;
        }
    }
    std::erase_if(layouts_, [this](const std::unique_ptr<PanelLayout>& each) {
        return std::ranges::count(session.documents(), &each->document(),
                                  &std::shared_ptr<Document>::get) == 0;
    });
    const Document* document = session.document();
    if (document != nullptr && !document->file.empty() && document->file != front_file_) {
        front_file_ = document->file;
        settings.note_recent(front_file_);
        is_changed = true;
    }
    if (is_changed) {
        settings.save();
    }
    std::string title = "xengine editor";
    if (document != nullptr) {
        title = xcore::concat(session.files().title(*document),
                              session.files().is_modified(*document) ? "* - " : " - ", title);
    }
    if (title != title_) {
        title_ = title;
        window_.set_title(title_);
    }
}

}  // namespace xeditor

#include "imgui_input.hpp"

#include <imgui_internal.h>

#include <algorithm>
#include <utility>

namespace xgfx::detail {
namespace {

using mingl::Key;

struct KeyPair {
    Key ours;
    int theirs;
};

// These are the keys that ImGui's own controls use.
constexpr auto key_pairs = std::to_array<KeyPair>({
    {Key::tab, ImGuiKey_Tab},
    {Key::left, ImGuiKey_LeftArrow},
    {Key::right, ImGuiKey_RightArrow},
    {Key::up, ImGuiKey_UpArrow},
    {Key::down, ImGuiKey_DownArrow},
    {Key::page_up, ImGuiKey_PageUp},
    {Key::page_down, ImGuiKey_PageDown},
    {Key::home, ImGuiKey_Home},
    {Key::end, ImGuiKey_End},
    {Key::insert, ImGuiKey_Insert},
    {Key::del, ImGuiKey_Delete},
    {Key::backspace, ImGuiKey_Backspace},
    {Key::space, ImGuiKey_Space},
    {Key::enter, ImGuiKey_Enter},
    {Key::keypad_enter, ImGuiKey_Enter},
    {Key::escape, ImGuiKey_Escape},
    {Key::a, ImGuiKey_A},
    {Key::c, ImGuiKey_C},
    {Key::v, ImGuiKey_V},
    {Key::x, ImGuiKey_X},
    {Key::y, ImGuiKey_Y},
    {Key::z, ImGuiKey_Z},
});

// ImGui 1.87 replaced the arrays of `ImGuiIO` by events.
#if IMGUI_VERSION_NUM >= 18700
void prepare_keys(ImGuiIO& io) {
    io.ConfigInputTrickleEventQueue = false;
}
void set_key(ImGuiIO& io, int key, bool down) {
    io.AddKeyEvent(static_cast<ImGuiKey>(key), down);
}
void set_modifiers(ImGuiIO& io, bool control, bool shift, bool alt, bool super) {
    io.AddKeyEvent(ImGuiMod_Ctrl, control);
    io.AddKeyEvent(ImGuiMod_Shift, shift);
    io.AddKeyEvent(ImGuiMod_Alt, alt);
    io.AddKeyEvent(ImGuiMod_Super, super);
}
void set_mouse_button(ImGuiIO& io, int button, bool down) {
    io.AddMouseButtonEvent(button, down);
}
void set_cursor(ImGuiIO& io, glm::vec2 position) {
    io.AddMousePosEvent(position.x, position.y);
}
void turn_wheel(ImGuiIO& io, glm::vec2 notches) {
    io.AddMouseWheelEvent(notches.x, notches.y);
}
#else
void prepare_keys(ImGuiIO& io) {
    for (const KeyPair& pair : key_pairs) {
        io.KeyMap[pair.theirs] = pair.theirs;
    }
}
void set_key(ImGuiIO& io, int key, bool down) {
    io.KeysDown[key] = down;
}
void set_modifiers(ImGuiIO& io, bool control, bool shift, bool alt, bool super) {
    io.KeyCtrl = control;
    io.KeyShift = shift;
    io.KeyAlt = alt;
    io.KeySuper = super;
}
void set_mouse_button(ImGuiIO& io, int button, bool down) {
    io.MouseDown[button] = down;
}
void set_cursor(ImGuiIO& io, glm::vec2 position) {
    io.MousePos = {position.x, position.y};
}
void turn_wheel(ImGuiIO& io, glm::vec2 notches) {
    io.MouseWheelH += notches.x;
    io.MouseWheel += notches.y;
}
#endif

bool is_modifier(Key key) {
    return key >= Key::left_shift && key <= Key::right_super;
}

// Returns the key that has this one's letter on a US keyboard.
Key in_layout(const mingl::Input& input, Key key) {
    const std::string_view name = input.name_of(key);
    if (name.size() == 1 && name[0] >= 'A' && name[0] <= 'Z') {
        return static_cast<Key>(name[0] - 'A');
    }
    return name == "," ? Key::comma : key;
}

}  // namespace

ImGuiInput::ImGuiInput(mingl::Input& input, bool claims_mouse)
    : input_(&input), claims_mouse_(claims_mouse) {
    ImGuiIO& io = ImGui::GetIO();
    prepare_keys(io);
    io.ClipboardUserData = this;
    io.GetClipboardTextFn = [](void* data) {
        auto& self = *static_cast<ImGuiInput*>(data);
        self.clipboard_ = self.input_->clipboard();
        return self.clipboard_.c_str();
    };
    io.SetClipboardTextFn = [](void* data, const char* text) {
        static_cast<ImGuiInput*>(data)->input_->set_clipboard(text);
    };
}

mingl::Button ImGuiInput::button_at(std::size_t index) {
    if (index < key_count) {
        return static_cast<Key>(index);
    }
    return static_cast<mingl::MouseButton>(index - key_count);
}

// It is `button_count` for what is neither a key nor a button of the mouse.
std::size_t ImGuiInput::index_of(mingl::Button button) {
    std::size_t index = 0;
    while (index < button_count && button_at(index) != button) {
        ++index;
    }
    return index;
}

void ImGuiInput::feed(float seconds) {
    pressed_.clear();
    seconds_to_repeat_ -= seconds;
    gather();
    play();
    repeats_ = held_key_ && seconds_to_repeat_ <= 0.0F;
    if (repeats_) {
        seconds_to_repeat_ = ImGui::GetIO().KeyRepeatRate;
    }
    const auto either = [this](Key left, Key right) {
        return down_[static_cast<std::size_t>(left)] || down_[static_cast<std::size_t>(right)];
    };
    set_modifiers(ImGui::GetIO(), either(Key::left_control, Key::right_control),
                  either(Key::left_shift, Key::right_shift), either(Key::left_alt, Key::right_alt),
                  either(Key::left_super, Key::right_super));
}

// What was claimed comes in its order. Of the rest only the sum is known, so the modifiers are
// taken to have gone down first, and everything to have come up last.
void ImGuiInput::gather() {
    const glm::vec2 cursor = input_->cursor();
    if (has_claim_) {
        for (const Event& event : input_->claimed_events()) {
            if (event.kind == Event::Kind::text || event.kind == Event::Kind::wheel) {
                queue_.push_back(event);
            } else if (const std::size_t index = index_of(event.button); index < button_count) {
                queue_change(index, event.kind == Event::Kind::press, event.cursor);
            }
        }
        input_->drop_claimed_events(input_->claimed_events().size());
    }
    for (std::size_t step = 0; step < button_count; ++step) {
        const std::size_t index = (step + static_cast<std::size_t>(Key::left_shift)) % button_count;
        if (input_->pressed(button_at(index))) {
            queue_change(index, false, cursor);
            queue_change(index, true, cursor);
        }
    }
    if (!input_->text().empty()) {
        queue_.push_back({.kind = Event::Kind::text, .text = std::string(input_->text())});
    }
    if (input_->wheel() != glm::vec2(0.0F)) {
        queue_.push_back({.kind = Event::Kind::wheel, .wheel = input_->wheel()});
    }
    for (std::size_t index = 0; index < button_count; ++index) {
        queue_change(index, input_->is_down(button_at(index)), cursor);
    }
}

void ImGuiInput::queue_change(std::size_t index, bool down, glm::vec2 cursor) {
    if (queued_[index] != down) {
        queued_[index] = down;
        queue_.push_back({.kind = down ? Event::Kind::press : Event::Kind::release,
                          .button = button_at(index),
                          .cursor = cursor});
    }
}

// In one frame no button changes twice, and nothing changes after a click or a key's stroke, except
// that a field takes any amount of plain typing. A field takes text before keys, whatever their
// order was.
void ImGuiInput::play() {
    ImGuiIO& io = ImGui::GetIO();
    glm::vec2 cursor = input_->cursor();
    Buttons changed;
    bool has_stroke = false;
    bool has_text = false;
    auto next = queue_.begin();
    for (; next != queue_.end(); ++next) {
        if (next->kind == Event::Kind::wheel) {
            turn_wheel(io, next->wheel);
            continue;
        }
        if (next->kind == Event::Kind::text) {
            io.AddInputCharactersUTF8(next->text.c_str());
            has_text = true;
            continue;
        }
        const std::size_t index = index_of(next->button);
        const bool down = next->kind == Event::Kind::press;
        const bool is_click = index >= key_count;
        const bool is_typing = !is_click && types_into_field(static_cast<Key>(index));
        if (has_stroke || (!is_typing && (changed[index] || (has_text && (down || is_click))))) {
            break;
        }
        changed[index] = true;
        has_stroke = is_click || (down && !is_typing && !is_modifier(static_cast<Key>(index)));
        cursor = is_click ? next->cursor : cursor;
        play_button(index, down);
    }
    queue_.erase(queue_.begin(), next);
    move_cursor(cursor);
}

bool ImGuiInput::types_into_field(Key key) const {
    for (const Key modifier :
         {Key::left_control, Key::right_control, Key::left_super, Key::right_super}) {
        if (down_[static_cast<std::size_t>(modifier)]) {
            return false;
        }
    }
    return is_in_field_ && (key <= Key::digit9 || key >= Key::space);
}

void ImGuiInput::play_button(std::size_t index, bool down) {
    ImGuiIO& io = ImGui::GetIO();
    down_[index] = down;
    if (index >= key_count) {
        set_mouse_button(io, static_cast<int>(index - key_count), down);
        return;
    }
    const Key key = in_layout(*input_, static_cast<Key>(index));
    if (const auto pair = std::ranges::find(key_pairs, key, &KeyPair::ours);
        pair != key_pairs.end()) {
        // Ctrl+Tab would make ImGui go through its windows, and tools want it for their tabs.
        set_key(io, pair->theirs, down && !(key == Key::tab && io.KeyCtrl));
    }
    if (down && !is_modifier(key)) {
        pressed_.push_back(key);
        held_key_ = key;
        seconds_to_repeat_ = 2.0F * io.KeyRepeatDelay;
    } else if (held_key_ == key) {
        held_key_.reset();
    }
}

// A captured cursor points at nothing in a game. In a tool it stays on the view that captured it.
void ImGuiInput::move_cursor(glm::vec2 position) const {
    if (!input_->cursor_captured()) {
        set_cursor(ImGui::GetIO(), position);
    } else if (claims_mouse_) {
        set_cursor(ImGui::GetIO(), glm::vec2(-FLT_MAX));
    }
}

// While ImGui wants nothing, the claim is left to the game's own menus.
void ImGuiInput::claim() {
    const ImGuiContext& context = *ImGui::GetCurrentContext();
    is_in_field_ = context.WantTextInputNextFrame == 1 && context.ActiveId != 0;
    const bool mouse = claims_mouse_ && context.IO.WantCaptureMouse && !input_->cursor_captured();
    if (std::exchange(has_claim_, is_in_field_ || mouse) || has_claim_) {
        input_->claim({.keyboard = is_in_field_, .mouse = mouse});
    }
}

}  // namespace xgfx::detail

#include <xscript/console.hpp>

#include <xcore/profile.hpp>
#include <xcore/text.hpp>
#include <xscript/printing.hpp>
#include <xscript/scripts.hpp>

#include "completion.hpp"
#include "console_painter.hpp"

#include <algorithm>

namespace xscript {
namespace {

using detail::LineKind;
using xcore::InputEvent;
using xcore::Key;

constexpr int longest_typed_line = 4096;
constexpr std::size_t longest_printed_line = 32'000;
constexpr std::size_t longest_history = 200;
constexpr float mod_fault_seconds = 10.0F;
constexpr float first_key_repeat = 0.4F;
constexpr float next_key_repeat = 0.04F;

bool is_same_fault(const Fault& one, const Fault& other) {
    return one.line == other.line && one.script == other.script && one.file == other.file &&
           one.message == other.message;
}

// Returns the mod that a line names with "@NAME ", and takes that off the line.
std::string_view take_mod_name(std::string_view& line) {
    const std::size_t end = line.find(' ');
    if (!line.starts_with('@') || end == std::string_view::npos) {
        return {};
    }
    return std::exchange(line, line.substr(end + 1)).substr(1, end - 1);
}

}  // namespace

struct Console::State {
    State(Scripts& its_scripts, const ConsoleOptions& its_options)
        : scripts(its_scripts), options(its_options), painter(options.font) {
        editor.load({}, longest_typed_line);
        transcript.add(LineKind::hint,
                       "Type Lua. Tab completes a name, Up and Down bring back "
                       "earlier lines, and Escape closes the console.");
        next_printer = set_print_sink(scripts, [this](std::string_view line) {
            transcript.add(LineKind::printed, detail::first_bytes(line, longest_printed_line));
            next_printer(line);
        });
    }
    State(const State&) = delete;
    State& operator=(const State&) = delete;
    ~State() { set_print_sink(scripts, next_printer); }

    void enter(std::string_view line) {
        if (line.find_first_not_of(' ') == std::string_view::npos) {
            return;
        }
        gather();
        transcript.add(LineKind::typed, line);
        std::erase(history, line);
        history.emplace_back(line);
        if (history.size() > longest_history) {
            history.erase(history.begin());
        }
        recalled = history.size();
        hidden_lines = 0;

        const std::string_view mod = take_mod_name(line);
        const Evaluation result = scripts.evaluate(line, mod);
        gather();
        if (!result.text.empty()) {
            transcript.add(result.ok ? LineKind::result : LineKind::error, result.text);
        }
    }

    // A fault is also logged, unless the game has an `on_fault`.
    void gather() {
        const std::vector<detail::TranscriptLine> logged = transcript.take_logged();
        const std::span<const Fault> faults = scripts.faults();
        if (std::ranges::equal(faults, known_faults, is_same_fault)) {
            return;
        }
        for (const Fault& fault : faults) {
            if (std::ranges::any_of(known_faults, std::bind_front(is_same_fault, fault))) {
                continue;
            }
            const std::string text = to_string(fault);
            if (std::ranges::none_of(logged, [&](const detail::TranscriptLine& line) {
                    return line.kind == LineKind::error && text.starts_with(line.text);
                })) {
                transcript.add(LineKind::error, text);
            }
            if (!banner || banner->script != "game") {
                banner = fault;
                banner_seconds = 0.0F;
            }
        }
        known_faults.assign(faults.begin(), faults.end());
        if (banner && std::ranges::none_of(faults, std::bind_front(is_same_fault, *banner))) {
            banner.reset();
        }
    }

    void recall(int way) {
        if (way < 0 ? recalled == 0 : recalled == history.size()) {
            return;
        }
        if (recalled == history.size()) {
            draft = editor.text();
        }
        recalled += way;
        editor.replace_all(recalled < history.size() ? history[recalled] : draft);
    }

    void complete() {
        std::string_view line = editor.text();
        const std::string_view mod = take_mod_name(line);
        const detail::Completion found = detail::complete(scripts, line, mod);
        if (found.addition.empty() && found.names.size() > 1) {
            std::string list;
            for (const std::string& name : found.names) {
                list += name + "    ";
            }
            transcript.add(LineKind::hint, list);
            hidden_lines = 0;
        }
        editor.replace_all(editor.text() + found.addition);
    }

    void scroll(float lines) {
        const float wanted = static_cast<float>(hidden_lines) + std::round(lines);
        hidden_lines = static_cast<std::size_t>(std::clamp(wanted, 0.0F, 1e6F));
    }

    void press(const InputEvent& event, xcore::Input& input) {
        const std::optional<Key> key = event.button.key();
        if (key == Key::escape || (key == options.key && !event.shift)) {
            is_open = false;
        } else if (key == Key::enter || key == Key::keypad_enter) {
            const std::string line = editor.text();
            editor.replace_all({});
            enter(line);
        } else if (key == Key::tab) {
            complete();
        } else if (key == Key::l && event.control) {
            transcript.clear();
        } else {
            repeating = event;
            until_repeat = first_key_repeat;
            press_repeatable(event, input);
        }
    }

    void press_repeatable(const InputEvent& event, xcore::Input& input) {
        const std::optional<Key> key = event.button.key();
        if (key == Key::up || key == Key::down) {
            recall(key == Key::up ? -1 : 1);
        } else if (key == Key::page_up || key == Key::page_down) {
            scroll(key == Key::page_up ? 10.0F : -10.0F);
        } else {
            editor.press(event, input);
        }
    }

    void read(xcore::Input& input) {
        for (const InputEvent& event : input.claimed_events()) {
            blink = 0.0F;
            if (event.kind == InputEvent::Kind::text) {
                editor.insert(event.text);
            } else if (event.kind == InputEvent::Kind::wheel) {
                scroll(3.0F * event.wheel.y);
            } else if (event.kind == InputEvent::Kind::press) {
                press(event, input);
            }
            if (!is_open) {
                break;
            }
        }
        input.drop_claimed_events(input.claimed_events().size());
        until_repeat -= frame.seconds;
        if (repeating && !input.is_down(repeating->button)) {
            repeating.reset();
        } else if (repeating && until_repeat <= 0.0F) {
            until_repeat = next_key_repeat;
            blink = 0.0F;
            press_repeatable(*repeating, input);
        }
    }

    void paint(xgfx::Overlay& onto, const xcore::Input& input) {
        painter.begin(onto, frame);
        if (is_open) {
            const std::size_t count = transcript.lines().size();
            hidden_lines = std::min(hidden_lines, count - std::min<std::size_t>(count, 1));
            painter.panel(transcript, hidden_lines, editor, blink < 0.6F);
        } else if (banner && options.shows_faults) {
            const std::string place =
                banner->file.empty() ? "" : xcore::concat(", ", banner->file, ":", banner->line);
            const std::string who = banner->script == "game" ? "" : "the mod ";
            painter.banner(
                detail::first_bytes("Error in " + who + banner->script + place, 80),
                detail::first_bytes(banner->message.substr(0, banner->message.find('\n')), 400),
                xcore::concat("Press ", input.name_of(options.key), " for more"));
        }
    }

    Scripts& scripts;
    ConsoleOptions options;
    detail::Transcript transcript;
    PrintSink next_printer;
    detail::ConsolePainter painter;
    std::optional<xgfx::Overlay> overlay;  // For `next_frame`.
    mingl::Frame frame;
    bool is_open = false;
    bool is_in_frame = false;

    xgfx::detail::TextEditor editor;
    std::vector<std::string> history;
    std::size_t recalled = 0;  // It is past the history's end while a new line is typed.
    std::string draft;
    std::size_t hidden_lines = 0;
    std::optional<InputEvent> repeating;
    float until_repeat = 0.0F;
    float blink = 0.0F;

    std::vector<Fault> known_faults;
    std::optional<Fault> banner;
    float banner_seconds = 0.0F;
};

Console::Console(Scripts& scripts, const ConsoleOptions& options)
    : state_(std::make_unique<State>(scripts, options)) {}

Console::~Console() = default;

std::optional<mingl::Frame> Console::next_frame(mingl::Window& window) {
    State& state = *state_;
    if (state.is_in_frame) {
        xgfx::Overlay& overlay =
            state.overlay ? *state.overlay : state.overlay.emplace(window.device());
        end(window.input(), &overlay);
        if (state.is_open || state.banner) {
            overlay.draw();
        }
    }
    const std::optional<mingl::Frame> frame = window.next_frame();
    if (frame) {
        update(window.input(), *frame);
    }
    return frame;
}

void Console::update(xcore::Input& input, const mingl::Frame& frame) {
    const xcore::ProfileScope scope("Console");
    State& state = *state_;
    state.frame = frame;
    state.is_in_frame = true;
    state.blink = std::fmod(state.blink + frame.seconds, 1.0F);
    state.banner_seconds += frame.seconds;
    if (state.is_open) {
        state.read(input);
        if (!state.is_open) {
            input.claim({});
        }
    } else if (input.pressed(state.options.key)) {
        set_open(true);
    }
}

void Console::end(xcore::Input& input, xgfx::Overlay* overlay) {
    State& state = *state_;
    state.is_in_frame = false;
    state.gather();
    if (state.is_open) {
        input.claim({.keyboard = true, .mouse = true, .gamepads = true});
    }
    // A game's fault shows until it has been mended or read.
    if (state.is_open || (state.banner && state.banner->script != "game" &&
                          state.banner_seconds > mod_fault_seconds)) {
        state.banner.reset();
    }
    if (overlay != nullptr && state.frame.size.x > 0 && state.frame.size.y > 0) {
        state.paint(*overlay, input);
    }
}

bool Console::is_open() const {
    return state_->is_open;
}

void Console::set_open(bool open) {
    state_->is_open = open;
    state_->repeating.reset();
}

void Console::enter(std::string_view line) {
    state_->enter(line);
}

std::string_view Console::line() const {
    return state_->editor.text();
}

std::string Console::transcript() const {
    std::string text;
    for (const detail::TranscriptLine& line : state_->transcript.lines()) {
        text += (line.kind == LineKind::typed ? "> " : "") + line.text + '\n';
    }
    return text;
}

}  // namespace xscript

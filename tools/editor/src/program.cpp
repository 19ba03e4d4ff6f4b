// The command line of the program `editor`.

#include <mingl/window.hpp>
#include <xcore/fields/fields.hpp>
#include <xcore/files/files.hpp>

#include "core/files.hpp"
#include "core/reference.hpp"
#include "core/scripting.hpp"
#include "core/session.hpp"
#include "window/run_window.hpp"

#include <cstdio>

namespace xeditor {
namespace {

constexpr const char* usage = R"(usage: editor [FILE...] [FLAGS]

Edits levels (.json), characters (.glb, .gltf and other models) and quests (.json).

  --new KIND             Start a new level, character or quest.
  --assets FOLDER        Take assets from that folder. It may be given several times.
  --run SCRIPT.lua       Perform the script's actions. It may be given several times.
  --save-as OUT          Then save the file in front as OUT, which it replaces.
  --lossy                Let OUT be the opened file, even if something in that would be lost.
  --headless             No window. Without --screenshot, it needs no OpenGL either.
  --screenshot FILE.png  Save the last frame.
  --frames N             Stop after N frames.
  --size WxH, --tier fixed|gl2|gl3
  --user-folder FOLDER   Keep settings and unsaved work there, and not in the system's folder.
  --list-actions         Only print all actions with their parameters.
  --annotations FILE     Only write the LuaLS annotations for scripts.
  --help
)";

struct UsageError : std::runtime_error {
    using std::runtime_error::runtime_error;
};

// The words of a command line, by their flags. Those that follow no flag are under "".
class CommandLine {
public:
    CommandLine(int argc, char** argv) {
        constexpr std::string_view switches = " --lossy --headless --list-actions --help ";
        constexpr std::string_view with_value =
            " --new --assets --run --save-as --screenshot --frames --size --tier --user-folder"
            " --annotations ";
        for (int index = 1; index < argc; ++index) {
            const std::string word = argv[index] == std::string_view("-h") ? "--help" : argv[index];
            const std::string flag = word.substr(0, word.find('='));
            if (!word.starts_with("--")) {
                words_.emplace_back("", word);
            } else if (switches.find(" " + word + " ") != std::string_view::npos) {
                words_.emplace_back(word, "");
            } else if (with_value.find(" " + flag + " ") == std::string_view::npos) {
                throw UsageError("there is no flag " + word);
            } else if (flag != word) {
                words_.emplace_back(flag, word.substr(flag.size() + 1));
            } else if (++index < argc) {
                words_.emplace_back(flag, argv[index]);
            } else {
                throw UsageError(flag + " needs a value");
            }
        }
    }

    [[nodiscard]] std::vector<std::string> all(std::string_view flag) const {
        std::vector<std::string> values;
        for (const auto& [its_flag, value] : words_) {
            if (its_flag == flag) {
                values.push_back(value);
            }
        }
        return values;
    }
    [[nodiscard]] bool has(std::string_view flag) const { return !all(flag).empty(); }
    [[nodiscard]] std::string last(std::string_view flag) const {
        return has(flag) ? all(flag).back() : "";
    }

private:
    std::vector<std::pair<std::string, std::string>> words_;
};

// Opens the files, runs the scripts and saves, as the command line says.
void carry_out(const CommandLine& line, Session& session) {
    for (const std::string& file : line.all("")) {
        session.perform("file.open", xcore::Value::Map{{"path", file}});
    }
    for (const std::string& kind : line.all("--new")) {
        session.perform("file.new_" + kind);
    }
    for (const std::string& script : line.all("--run")) {
        session.scripting().run(xcore::path_from_utf8(script));
    }
    if (line.has("--save-as")) {
        try {
            session.perform("file.save_as", xcore::Value::Map{{"path", line.last("--save-as")},
                                                              {"replace", true},
                                                              {"lossy", line.has("--lossy")}});
        } catch (const Question& question) {
            xcore::reject(question.text, "\nNothing was saved. Give another name, or see --help.");
        }
    }
}

mingl::WindowOptions window_options(const CommandLine& line) {
    const auto positive = [&line](const char* flag, std::string_view text, const char* example) {
        const int number = xcore::parse_int(text).value_or(0);
        if (number <= 0) {
            throw UsageError(xcore::concat(flag, " needs a value such as ", example, ", not '",
                                           line.last(flag), "'"));
        }
        return number;
    };
    mingl::WindowOptions window{.size = {1600, 900},
                                .headless = line.has("--headless"),
                                .screenshot = xcore::path_from_utf8(line.last("--screenshot"))};
    if (line.has("--frames")) {
        window.frames =
            static_cast<std::uint64_t>(positive("--frames", line.last("--frames"), "10"));
    }
    if (line.has("--size")) {
        const std::string size = line.last("--size");
        const std::size_t cross = size.find('x');
        window.size = {
            positive("--size", size.substr(0, cross), "1280x720"),
            positive("--size", cross < size.size() ? size.substr(cross + 1) : "", "1280x720")};
    }
    if (line.has("--tier")) {
        window.device.tier = mingl::parse_tier(line.last("--tier"));
        if (!window.device.tier) {
            throw UsageError("--tier needs fixed, gl2 or gl3, not '" + line.last("--tier") + "'");
        }
    }
    return window;
}

void run_program(const CommandLine& line, EditorOptions options) {
    if (line.has("--help")) {
        std::fputs(usage, stdout);
        return;
    }
    for (const std::string& folder : line.all("--assets")) {
        options.mounts.push_back(std::filesystem::absolute(xcore::path_from_utf8(folder)));
    }
    if (line.has("--user-folder")) {
        options.user_folder = xcore::path_from_utf8(line.last("--user-folder"));
    }
    const bool only_prints = line.has("--list-actions") || line.has("--annotations");
    const bool draws = !line.has("--headless") || line.has("--screenshot") || line.has("--frames");
    const mingl::WindowOptions window = window_options(line);
    if (draws && !only_prints) {
        run_window(window, std::move(options),
                   [&line](Editor& editor) { carry_out(line, editor.session()); });
        return;
    }
    Editor editor(std::move(options));
    Session& session = editor.session();
    if (line.has("--list-actions")) {
        std::fputs(action_reference(session).c_str(), stdout);
    } else if (line.has("--annotations")) {
        xcore::write_file(xcore::path_from_utf8(line.last("--annotations")),
                          xcore::bytes_of(session.scripting().annotations()));
    } else {
        carry_out(line, session);
    }
}

}  // namespace

int run(int argc, char** argv, EditorOptions options) {
    try {
        run_program(CommandLine(argc, argv), std::move(options));
        return 0;
    } catch (const UsageError& error) {
        std::fprintf(stderr, "%s; see --help\n", error.what());
        return 2;
    } catch (const std::exception& error) {
        std::fprintf(stderr, "error: %s\n", error.what());
        return 1;
    }
}

}  // namespace xeditor

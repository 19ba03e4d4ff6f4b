#include "core/scripting.hpp"

#include <xcore/files/files.hpp>
#include <xcore/log.hpp>
#include <xscript/scripts.hpp>

#include "core/built_in.hpp"
#include "core/files.hpp"
#include "core/session.hpp"

namespace xeditor {
namespace {

struct LuaAction {
    std::string name{};
    std::string label{};
    std::string menu = "Tools";
    std::string shortcut{};
    std::string summary{};
    std::optional<xscript::Function> enabled{};
    std::optional<xscript::Function> run{};
};

void describe(xcore::FieldTable<LuaAction>& table) {
    table.name("editor_action")
        .field("name", &LuaAction::name)
        .field("label", &LuaAction::label)
        .field("menu", &LuaAction::menu)
        .field("shortcut", &LuaAction::shortcut)
        .field("summary", &LuaAction::summary)
        .field("enabled", &LuaAction::enabled)
        .field("run", &LuaAction::run);
}

struct ScriptArguments {
    std::string path{};
};

void describe(xcore::FieldTable<ScriptArguments>& table) {
    table.field("path", &ScriptArguments::path);
}

// Sets a flag for as long as it lives.
class Setting {
public:
    Setting(bool& flag, bool value) : flag_(flag), old_(std::exchange(flag, value)) {}
    Setting(const Setting&) = delete;
    Setting& operator=(const Setting&) = delete;
    ~Setting() { flag_ = old_; }

private:
    bool& flag_;
    bool old_;
};

// A window is frozen while a script runs, but a batch of files may rightly take long.
xscript::Budget budget_in(const Session& session) {
    xscript::Budget budget = xscript::game_budget;
    budget.uncounted_seconds = session.input != nullptr ? 60.0 : 900.0;
    return budget;
}

}  // namespace

// One file, in a Lua state of its own. Its world only serves to find the files that it requires.
class Scripting::Script : public std::enable_shared_from_this<Script> {
public:
    Script(Scripting& owner, const std::filesystem::path& folder)
        : owner_(owner),
          world_({.mounts = {folder}}),
          scripts_(world_, {.budget = budget_in(owner.session_),
                            .on_fault = [this](const xscript::Fault& fault) {
                                fault_ =
                                    xcore::concat(fault.file, ":", fault.line, ": ", fault.message);
                            }}) {
        scripts_.expose(
            "editor.run",
            [this](const std::string& name, const std::optional<xcore::Value>& arguments) {
                return perform(name, arguments.value_or(xcore::Value()));
            },
            {.parameters = "action, arguments",
             .summary = "Performs an action, and returns what it made or found."});
        scripts_.expose(
            "editor.enabled",
            [this](const std::string& name) {
                return session().is_enabled(session().action(name));
            },
            {.parameters = "action", .summary = "Says whether an action can be performed now."});
        scripts_.expose("editor.action", [this](const LuaAction& action) { define(action); },
                        {.parameters = "action", .summary = "Adds an action to the menus."});
        // They would reach this empty world, and not the open file.
        scripts_.evaluate("world, component, message, on = nil");
    }

    void run(const std::string& name) {
        scripts_.expose("_callee", [this] { return callee_; });
        const Setting allowing(may_change_, true);
        if (!scripts_.run(name)) {
            xcore::reject(fault_);
        }
    }

    [[nodiscard]] std::string annotations() const { return scripts_.annotations(); }

private:
    Session& session() { return owner_.session_; }

    xcore::Value perform(const std::string& name, const xcore::Value& arguments) {
        const Action& action = session().action(name);
        if (action.is_query) {
            return session().perform(name, arguments);
        }
        if (!may_change_) {
            xcore::reject("'enabled' may only read, and cannot perform '", name, "'");
        }
        const bool is_empty = arguments.is_list() && arguments.as_list().empty();
        return session().perform(name, is_empty ? xcore::Value() : arguments);
    }

    // Unlike a plain call, an evaluation renews the budget, and gives an error each time it occurs.
    bool call(const xscript::Function& function, bool may_change) {
        const Setting allowing(may_change_, may_change);
        callee_ = function;
        const xscript::Evaluation result = scripts_.evaluate("not not _callee()()");
        if (!result.ok) {
            xcore::reject(result.text);
        }
        return result.text == "true";
    }

    // An error is told once. What has overrun its budget is not asked again, since it takes long.
    bool ask(const xscript::Function& enabled, std::string& last_error) {
        try {
            return last_error.find("it overran its") == std::string::npos && call(enabled, false);
        } catch (const xcore::Error& error) {
            if (std::exchange(last_error, error.what()).empty()) {
                xcore::log(xcore::LogLevel::error, last_error);
            }
            return false;
        }
    }

    void define(const LuaAction& wanted) {
        if (!may_change_) {
            xcore::reject("'enabled' may only read");
        }
        if (wanted.name.empty() || !wanted.run) {
            xcore::reject("an action needs a name and a function called run");
        }
        if (session().find_action(wanted.name) != nullptr &&
            !owner_.authors_.contains(wanted.name)) {
            xcore::reject("there is already an action called '", wanted.name, "'");
        }
        Action action{
            {.name = wanted.name,
             .label = wanted.label.empty() ? label_from_action(wanted.name) : wanted.label,
             .menu = wanted.menu,
             .shortcut = wanted.shortcut,
             .summary = wanted.summary}};
        if (wanted.enabled) {
            action.enabled = [this, enabled = *wanted.enabled,
                              last_error = std::string()](Document* front) mutable {
                return front != nullptr && ask(enabled, last_error);
            };
        }
        action.run = [this, function = *wanted.run, label = action.label](
                         Document* /*front*/, xcore::ConstAnyRef /*arguments*/) {
            const std::shared_ptr<Script> self = shared_from_this();
            self->session().perform_as_one(label, [&] { self->call(function, true); });
            return xcore::Value();
        };
        session().replace_action(std::move(action));
        owner_.authors_[wanted.name] = shared_from_this();
    }

    Scripting& owner_;
    xworld::World world_;
    xscript::Scripts scripts_;
    xscript::Function callee_;
    std::string fault_;
    bool may_change_ = false;
};

Scripting::Scripting(Session& session) : session_(session) {}

Scripting::~Scripting() = default;

void Scripting::run(const std::filesystem::path& file) {
    static_cast<void>(xcore::read_file(file));  // Its error has the whole path.
    const std::filesystem::path whole = std::filesystem::absolute(file);
    const std::string name = xcore::to_utf8(whole.filename());
    const auto script = std::make_shared<Script>(*this, whole.parent_path());
    session_.perform_as_one(name, [&] { script->run(name); });
}

void Scripting::run_user_scripts() {
    const std::filesystem::path folder = session_.files().user_folder() / "scripts";
    if (std::error_code ignored; !std::filesystem::is_directory(folder, ignored)) {
        return;
    }
    for (const std::filesystem::path& file : xcore::list_folder(folder)) {
        try {
            if (xcore::to_lower(xcore::to_utf8(file.extension())) == ".lua") {
                run(file);
            }
        } catch (const xcore::Error& error) {
            xcore::log(xcore::LogLevel::error, error.what());
        }
    }
}

std::string Scripting::annotations() {
    return Script(*this, ".").annotations();
}

std::string label_from_action(std::string_view name) {
    std::string label(name.substr(name.rfind('.') + 1));
    std::ranges::replace(label, '_', ' ');
    if (!label.empty() && label[0] >= 'a' && label[0] <= 'z') {
        label[0] = static_cast<char>(label[0] - 'a' + 'A');
    }
    return label;
}

void add_script_actions(Session& session) {
    add_session_action<ScriptArguments>(
        session,
        {.name = "script.run",
         .label = "Run script",
         .menu = "Tools",
         .summary = "Runs a Lua file as one step.",
         .asks = Asks::file_to_open,
         .extensions = {".lua"},
         .has_side_effects = true},
        [](Session& its, const ScriptArguments& arguments) {
            its.scripting().run(xcore::path_from_utf8(arguments.path));
        });
}

}  // namespace xeditor

// `component`, `message` and `on`, and sending.

#include "bindings/messages.hpp"
#include "bindings/parts.hpp"
#include "handlers.hpp"
#include "holdings.hpp"
#include "loader.hpp"
#include "runtime.hpp"

#include <algorithm>

namespace xscript::detail {
namespace {

// How many messages a script may send inside each other. A mod's limit comes first, so that it is
// the mod that fails when the two answer each other for ever.
constexpr int max_sends_of_mod = 16;
constexpr int max_sends_of_game = 48;
constexpr std::size_t max_listeners = 4096;
// Each type of component makes every `kill` slower, and each replacement leaves a store behind.
constexpr std::size_t component_cost = std::size_t{128} << 10U;

void check_owner(Script& script, lua_State* lua, const std::string& name) {
    const Runtime& runtime = script.runtime;
    const auto owner = runtime.component_owners.find(name);
    if (owner == runtime.component_owners.end() ? script.objects.find_type(name) != nullptr
                                                : owner->second != script.name) {
        xcore::reject(
            "the component '", name, "' belongs to ",
            owner != runtime.component_owners.end() ? "'" + owner->second + "'" : "the program",
            "; to add handlers to it, call component(\"", name, "\") without fields");
    }
    lua_rawgeti(lua, LUA_REGISTRYINDEX, script.object_methods);
    if (lua_getfield(lua, -1, name.c_str()) != LUA_TNIL || name == "alive" || name == "id") {
        xcore::reject("a component cannot be called '", name, "', since all objects have that");
    }
    lua_pop(lua, 2);
}

void define_component(Script& script, lua_State* lua) {
    const std::string name(check_name(lua, 1, "component"));
    check_owner(script, lua, name);
    const xcore::Type& type = declare_type(lua, name, 2, 3);
    if (std::ranges::count(type.fields, "object", &xcore::Field::name) > 0) {
        xcore::reject("a field cannot be called 'object', since `self.object` is its owner");
    }
    const xcore::Type* old = script.objects.find_type(name);
    if (old == &type) {
        return;
    }
    const std::vector<Component*>& classes = script.handlers->declared.classes;
    if (old != nullptr && std::ranges::count(classes, name, &Component::name) > 0) {
        xcore::reject("the component '", name, "' has already been declared with other fields");
    }
    script.vm.charge_memory(lua, script.is_mod ? component_cost : 0);
    script.loader->define(type);
    script.runtime.component_owners[name] = script.name;
}

int declare_component(lua_State* lua) {
    Script& script = Script::of(lua);
    lua_settop(lua, 3);
    if (!lua_isnil(lua, 2)) {
        define_component(script, lua);
    }
    script.components->refresh(lua);
    script.handlers->push_class(lua, script.components->get(lua, 1));
    return 1;
}

// Returns the type that is binding for this script: the program's, the game's or its own. What one
// mod declares does not bind another, so it cannot make that one's messages fail.
const xcore::Type* declared_message(const Script& script, std::string_view name) {
    const xcore::Type* known = script.objects.find_message(name);
    if (known != nullptr && !script.runtime.defined_types.contains(known)) {
        if (known->is_internal && script.is_mod) {
            xcore::reject("the message '", name, "' is not for mods");
        }
        return known;
    }
    for (const Script* declarer : {static_cast<const Script*>(&script.runtime.game()), &script}) {
        const auto& messages = declarer->handlers->declared.messages;
        if (const auto found = messages.find(name); found != messages.end()) {
            return found->second;
        }
    }
    return nullptr;
}

std::string_view message_name(lua_State* lua, int index) {
    const std::string_view name = check_name(lua, index, "message");
    if (name == "tick") {
        xcore::reject("a message cannot be called 'tick'");
    }
    return name;
}

int declare_message(lua_State* lua) {
    Script& script = Script::of(lua);
    lua_settop(lua, 2);
    lua_pushnil(lua);
    const std::string_view name = message_name(lua, 1);
    const xcore::Type& type = declare_type(lua, name, 2, 3);
    if (const xcore::Type* old = declared_message(script, name); old != nullptr && old != &type) {
        xcore::reject("the message '", name, "' has already been declared with other fields");
    }
    script.objects.add_defined_message(type);
    script.handlers->declared.messages.emplace(name, &type);
    return 0;
}

struct ListenerOptions {
    bool everywhere = false;
};

void describe(xcore::FieldTable<ListenerOptions>& table) {
    table.field("everywhere", &ListenerOptions::everywhere);
}

int add_listener(lua_State* lua) {
    const std::string_view name = check_name(lua, 1, "message");
    luaL_checktype(lua, 2, LUA_TFUNCTION);
    const auto options = read_as<std::optional<ListenerOptions>>(lua, 3);
    auto& listeners = Script::of(lua).handlers->declared.listeners;
    if (listeners.size() == max_listeners) {
        xcore::reject("a script may call `on` at most ", max_listeners, " times");
    }
    lua_settop(lua, 2);
    listeners.push_back({std::string(name), luaL_ref(lua, LUA_REGISTRYINDEX),
                         options.value_or(ListenerOptions()).everywhere});
    return 0;
}

constexpr auto declaration_natives = std::to_array<Native>({
    {"component", guarded<declare_component>,
     "name: string, fields?: table<string, any>, options?: FieldOptions", "any",
     "Declares a component, and returns the table for its methods. Without fields, it gives this "
     "script's table for a component that exists."},
    {"message", guarded<declare_message>, "name: string, fields?: table<string, any>", "",
     "Declares a message, so that its fields have defaults and are checked."},
    {"on", guarded<add_listener>,
     "name: string, handler: fun(message: any, receiver: Object?), options?: {everywhere: boolean}",
     "",
     "Calls the handler for each message of that name, or with \"tick\" for each tick. With "
     "`everywhere`, it also hears messages on a network client."},
});

}  // namespace

std::string_view check_name(lua_State* lua, int index, std::string_view kind) {
    const std::string_view name = to_text(lua, index);
    const auto is_plain = [](char letter) {
        return letter == '_' || (letter >= '0' && letter <= '9') ||
               ((letter | 0x20) >= 'a' && (letter | 0x20) <= 'z');
    };
    if (name.empty() || name.size() > 64 || !std::ranges::all_of(name, is_plain)) {
        xcore::reject("the name of a ", kind, " must be 1 to 64 letters, digits and underscores, ",
                      "but it is ", summary_of(lua, index));
    }
    return name;
}

void send_message(lua_State* lua, Object receiver, int index) {
    static const xcore::FieldOptions options;
    Script& script = Script::of(lua);
    lua_settop(lua, index + 1);
    const std::string_view name = message_name(lua, index);
    const int most = script.is_mod ? max_sends_of_mod : max_sends_of_game;
    if (script.handlers->sends_under_way == most) {
        xcore::reject("messages were sent inside each other more than ", most, " deep");
    }
    spend(lua, 200 + (receiver ? 0 : script.objects.size()));
    xcore::Any message;
    xcore::with_context(xcore::concat("the message '", name, "'"), [&] {
        const xcore::Type* declared = declared_message(script, name);
        message = xcore::Any(declared != nullptr ? *declared : infer_type(lua, name, index + 1));
        if (!lua_isnil(lua, index + 1)) {
            read_into(lua, index + 1, message.ref(), {.options = &options, .is_stored = true});
        }
    });
    script.objects.add_defined_message(*message.ref().type);

    const xgame::ObjectId first = script.objects.next_id();
    const Meter& game = script.runtime.game().vm.meter();
    const std::int64_t steps = game.steps_spent();
    const auto end_send = [](int* count) { --*count; };
    const std::unique_ptr<int, decltype(end_send)> sending(&++script.handlers->sends_under_way,
                                                           end_send);
    // A mod pays for what its message makes the game do, even if a handler throws.
    const auto pay = [&] {
        script.holdings->adopt(lua, first, false);
        script.vm.charge(lua, script.is_mod ? game.steps_spent() - steps : 0);
    };
    try {
        script.objects.send_any(receiver, message.ref());
    } catch (const std::exception& error) {
        pay();
        xcore::reject("a handler of the message '", name, "' failed: ", error.what());
    }
    pay();
}

void add_declarations(Runtime& runtime) {
    runtime.add(declaration_natives);
}

}  // namespace xscript::detail

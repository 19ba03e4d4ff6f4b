#include <xscript/detail/network_messages.hpp>

#include "bindings/messages.hpp"
#include "bindings/parts.hpp"
#include "bindings/values.hpp"
#include "runtime.hpp"

#include <algorithm>

namespace xscript::detail {
namespace {

constexpr std::ptrdiff_t max_network_handlers = 1024;
constexpr int steps_of_a_send = 2000;

class NetworkMessages final : public Feature {
public:
    explicit NetworkMessages(SendMessage its_send) : send(std::move(its_send)) {}

    static NetworkMessages& of(lua_State* lua) {
        lua_rawgetp(lua, LUA_REGISTRYINDEX, &key);
        auto* found = static_cast<NetworkMessages*>(lua_touserdata(lua, -1));
        lua_pop(lua, 1);
        return *found;
    }

    void open(Script& /*script*/, lua_State* lua) override {
        lua_pushlightuserdata(lua, this);
        lua_rawsetp(lua, LUA_REGISTRYINDEX, &key);
    }

    void before_reload(Script& script, lua_State* /*lua*/) override {
        for (Handler& handler : handlers_) {
            handler.is_old = handler.script == &script;
        }
    }

    void after_reload(Script& script, lua_State* /*lua*/, bool succeeded) override {
        std::erase_if(handlers_, [&](const Handler& handler) {
            return handler.script == &script && handler.is_old == succeeded;
        });
    }

    void add(const Script& script, std::string name, Function function) {
        if (std::ranges::count(handlers_, &script, &Handler::script) >= max_network_handlers) {
            xcore::reject("a script may call `network.on` at most ", max_network_handlers,
                          " times");
        }
        handlers_.push_back({&script, std::move(name), std::move(function)});
    }

    void arrive(std::optional<std::uint32_t> sender, Object receiver, xcore::ConstAnyRef message) {
        const std::array<xcore::ConstAnyRef, 3> arguments{message, sender, receiver};
        // A handler can add another.
        for (std::size_t index = 0, count = handlers_.size();
             index < std::min(count, handlers_.size()); ++index) {
            if (handlers_[index].name == message.type->name) {
                const Function function = handlers_[index].function;
                std::ignore = function.call_any(arguments);
            }
        }
    }

    SendMessage send;

private:
    struct Handler {
        const Script* script = nullptr;
        std::string name{};
        Function function{};
        bool is_old = false;  // A reload is under way, and it was added before that.
    };

    static constexpr char key = 0;
    std::vector<Handler> handlers_;
};

const xcore::Type& message_at(lua_State* lua, int index) {
    return network_message(Script::of(lua).runtime.scripts, check_name(lua, index, "message"));
}

// The arguments from `first` on are the message's name, its fields and its object.
int send_over_network(lua_State* lua, int first, MessageRoute destination) {
    lua_settop(lua, first + 2);
    spend(lua, steps_of_a_send);
    xcore::Any message(message_at(lua, first));
    if (!lua_isnil(lua, first + 1)) {
        xcore::with_context("the message '" + message.ref().type->name + "'",
                            [&] { read_value(lua, first + 1, message.ref()); });
    }
    if (!lua_isnil(lua, first + 2)) {
        destination.object = check_object(lua, first + 2);
    }
    NetworkMessages::of(lua).send(destination, message.ref());
    return 0;
}

int send_to_server(lua_State* lua) {
    return send_over_network(lua, 1, {.is_server = true});
}

int send_to_all(lua_State* lua) {
    return send_over_network(lua, 1, {});
}

int send_to_player(lua_State* lua) {
    lua_settop(lua, 4);
    return send_over_network(lua, 2, {.player = read_as<std::uint32_t>(lua, 1)});
}

int add_network_handler(lua_State* lua) {
    const std::string& name = message_at(lua, 1).name;
    luaL_checktype(lua, 2, LUA_TFUNCTION);
    NetworkMessages::of(lua).add(Script::of(lua), name, read_as<Function>(lua, 2));
    return 0;
}

constexpr auto network_natives = std::to_array<Native>({
    {"network.send_to_server", guarded<send_to_server>,
     "message: string, fields?: table, object?: Object", "",
     "Sends a declared message from this machine's player to the server, and there to an object "
     "that the player owns."},
    {"network.send_to_all", guarded<send_to_all>,
     "message: string, fields?: table, object?: Object", "",
     "Sends a declared message from the server to all players."},
    {"network.send_to", guarded<send_to_player>,
     "player: integer, message: string, fields?: table, object?: Object", "",
     "Sends a declared message from the server to one player."},
    {"network.on", guarded<add_network_handler>,
     "message: string, handler: fun(message: any, sender: integer?, receiver: Object?)", "",
     "Calls the handler for each such message that arrives. The sender is a player, or nil for the "
     "server."},
});

}  // namespace

const xcore::Type& network_message(Scripts& scripts, std::string_view name) {
    const xcore::Type& type = scripts.world().objects.message(name);
    if (type.is_internal && scripts.caller().is_mod) {
        xcore::reject("the message '", name, "' is not for mods");
    }
    return type;
}

HearMessage add_network_messages(Scripts& scripts, SendMessage send) {
    const auto feature = std::make_shared<NetworkMessages>(std::move(send));
    scripts.runtime().add(feature);
    scripts.runtime().add(network_natives);
    return [weak = std::weak_ptr(feature)](std::optional<std::uint32_t> sender, Object receiver,
                                           xcore::ConstAnyRef message) {
        if (const auto alive = weak.lock()) {
            alive->arrive(sender, receiver, message);
        }
    };
}

}  // namespace xscript::detail

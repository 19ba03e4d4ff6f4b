#include <xscript/detail/network_messages.hpp>

#include "bindings/messages.hpp"
#include "bindings/parts.hpp"
#include "bindings/values.hpp"
#include "runtime.hpp"

#include <algorithm>
#include <map>

namespace xscript::detail {
namespace {

constexpr std::ptrdiff_t max_network_handlers = 1024;
constexpr int steps_of_a_send = 2000;
// What a mod sends must fit the link and a player's rate, or else the players would be dropped.
constexpr std::size_t mod_bytes_at_once = std::size_t{256} << 10U;
constexpr std::size_t mod_bytes_per_second = std::size_t{60} << 10U;
constexpr std::size_t bytes_of_a_send = 1024;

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

    void count_send(const Script& mod, std::size_t bytes) {
        Traffic& traffic = traffic_[&mod];
        const double now = mod.runtime.world.seconds();
        const double passed = std::max(now - std::exchange(traffic.counted_at, now), 0.0);
        traffic.bytes = std::max(traffic.bytes - passed * mod_bytes_per_second, 0.0);
        const auto more = static_cast<double>(std::max(bytes, bytes_of_a_send));
        if (traffic.bytes + more > mod_bytes_at_once) {
            xcore::reject("a mod may send ", mod_bytes_at_once >> 10U, " KiB at once and ",
                          mod_bytes_per_second >> 10U,
                          " KiB a second, and each message counts as at least 1 KiB");
        }
        traffic.bytes += more;
    }

    SendMessage send;

private:
    struct Handler {
        const Script* script = nullptr;
        std::string name{};
        Function function{};
        bool is_old = false;  // A reload is under way, and it was added before that.
    };

    struct Traffic {
        double bytes = 0.0;
        double counted_at = 0.0;
    };

    static constexpr char key = 0;
    std::map<const Script*, Traffic> traffic_;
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
    std::size_t bytes = 0;
    if (!lua_isnil(lua, first + 1)) {
        xcore::with_context("the message '" + message.ref().type->name + "'", [&] {
            const xcore::FieldOptions options;
            bytes = read_into(lua, first + 1, message.ref(), {.options = &options});
        });
    }
    if (!lua_isnil(lua, first + 2)) {
        destination.object = check_object(lua, first + 2);
    }
    if (const Script& script = Script::of(lua); script.is_mod) {
        NetworkMessages::of(lua).count_send(script, bytes + message.ref().type->size);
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

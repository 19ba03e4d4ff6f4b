#include <xscript/network.hpp>

#include <xworld/network.hpp>

#include "xscript/kit.hpp"

namespace {

constexpr std::string_view chat_script = R"(
    message("say", {text = "", at = vec3(0), to = field.object()})
    message("said", {line = ""})
    network.declare("say", "players")
    network.declare("said", "server")
    heard = heard or {}
    network.on("say", function(message, sender, receiver)
        assert(receiver == network.object_of(sender))
        local to = message.to and message.to.id or "all"
        network.send_to_all("said", {line = sender .. ">" .. to .. " " .. message.text .. message.at.y})
        network.send_to(sender, "said", {line = "sent"})
    end)
    network.on("said", function(message, sender) heard[#heard + 1] = sender or message.line end)
    network.on("player_joined", function(message) last = message.name end)
)";

struct ChatGame : test::ScriptGame {
    ChatGame() { REQUIRE(run(chat_script)); }

    xscript::Network network{scripts};
};

}  // namespace

TEST_CASE("Scripts at a server and at a client send each other declared messages") {
    xnet::LocalLink link({.lag = 0.05, .loss = 0.1});
    ChatGame here;
    ChatGame there;
    xworld::Server server(here.world, xnet::Host(link), {},
                          {.spawn = [&](const xworld::Player& /*player*/) {
                              return here.objects.spawn(xworld::Transform{});
                          }});
    xworld::Client client(there.world, xnet::Guest(link), {}, {.name = "Ada"});
    const auto at_server = here.network.attach(server);
    const auto at_client = there.network.attach(client);
    const auto play = [&] {
        for (int tick = 0; tick < 64; ++tick) {
            link.advance(1.0 / 32);
            here.tick(1, 1.0F / 32);
            there.tick(1, 1.0F / 32);
        }
    };
    play();
    there.expect(
        {{"network.player(), network.is_server(), network.players()[2].name", "1, false, Ada"},
         {"network.send_to_server('say', {text = 'hi', at = vec3(2), to = network.object_of(0)})",
          ""},
         {"network.send_to_server('said')", "error: not been declared as sent by players"},
         {"network.send_to_server('sya')", "error: 'say'"},
         {"network.send_to_server('say', {txet = ''})", "error: 'text'"},
         {"network.send_to_server('say', {at = vec3(0 / 0)})", "error: 'at'"},
         {"network.send_to_all('said')", "error: only the server"},
         {"network.declare('say', 'guests')", "error: 'players'"}});
    play();
    here.expect({{"heard, last", R"({"1>1 hi2.0"}, Ada)"}});
    there.expect({{"heard", R"({"1>1 hi2.0", "sent"})"}});
    CHECK(here.faults() + there.faults() == "");
    CHECK_ERROR(here.network.attach(server), invalid_argument, "attached");
}

TEST_CASE("The same script plays alone, and a reload replaces its handlers unless it fails") {
    ChatGame game;
    game.edit(std::string(chat_script) + "reloaded = true");
    game.edit(std::string(chat_script) + "error('typo')");
    game.expect({{"network.send_to_server('say', {text = 'hi'})", ""},
                 {"network.send_to(1, 'said')", ""},
                 {"reloaded, heard", R"(true, {"0>all hi0.0", "sent"})"},
                 {"network.player(), network.is_server(), #network.players()", "0, true, 1"},
                 {"network.on('said', function() network.send_to_all('said') end)", ""},
                 {"network.send_to_all('said')", ""}});
    CHECK(game.scripts.faults().size() == 2);  // The typo, and the answers without end.
}

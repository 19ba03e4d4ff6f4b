// Declared messages, and the players' comings and goings.

#include <xcore/fields/defined_type.hpp>

#include "network/party.hpp"
#include "support/catch.hpp"

namespace party {
namespace {

void record_chat(Multiplayer& multiplayer, std::string& log) {
    multiplayer.on<Chat>([&log](PlayerId from, const Chat& chat) {
        log += xcore::concat(from == the_server ? "server" : std::to_string(from), ": ", chat.text,
                             "|");
    });
}

TEST_CASE("A player's messages reach only objects that they own, in order and as text") {
    Party party(poor(9));
    Guest& first = party.join({.name = "Bad\nname\x1b"});
    Guest& second = party.join();
    std::string heard;
    std::vector<Object> receivers;
    record_chat(party.server, heard);
    party.world.objects.on<Transform, Chat>([&](Object self, Transform&, const Chat& chat) {
        receivers.push_back(chat.volume == 1.0F ? self : Object());
    });
    first.client.send_to_server(Chat{"one\nline", 7.0F});
    first.client.send_to_server(Chat{"other's"}, party.copy_of(party.hero_of(second), first));
    first.client.send_to_server(Chat{"nobody's"}, party.copy_of(party.floor, first));
    first.client.send_to_server(Chat{"own"}, first.client.own_object());
    party.run(40);
    CHECK(heard == "1: one line|1: own|");
    CHECK(receivers == std::vector(2, party.hero_of(first)));
    CHECK(second.client.players()[0].name == "Bad name\xEF\xBF\xBD");

    CHECK_ERROR(first.client.send_to_server(Tally{}), invalid_argument,
                "'tally' has not been declared");
    CHECK_ERROR(first.client.send_to_server(Chat{.volume = NAN}), invalid_argument, "not finite");
    CHECK_ERROR(first.client.send_to_server(Chat{std::string(7000, 'x')}), too_large,
                "bytes of text");
}

TEST_CASE("The server's messages go to one or to all, when their objects are there") {
    Party party(poor(10), {.name = "Ada"});
    Guest& first = party.join();
    Guest& second = party.join();
    std::array<std::string, 3> heard;
    record_chat(party.server, heard[0]);
    record_chat(first.client, heard[1]);
    record_chat(second.client, heard[2]);
    first.world.objects.on<Name, Chat>([&](Object, Name& name, const Chat& chat) {
        if (const auto* other = first.world.objects.find<const Name>(chat.about)) {
            heard[1] += name.text + " of " + other->text + "|";
        }
    });
    xgame::Objects& objects = party.world.objects;
    const Object doomed = objects.spawn(Name{"doomed"});
    party.run(30);

    party.server.send_to_all(Chat{"a"});
    party.server.send_to(2, Chat{"b"});
    party.server.send_to(1, Chat{"c", 1, objects.spawn(Name{"news"})},
                         objects.spawn(Name{"bearer"}));
    party.server.send_to_all(Chat{"d"}, objects.spawn(Name{"hidden"}, Relevance{Audience::nobody}));
    party.run(45);
    party.server.send_to(1, Chat{"e", 1, doomed}, doomed);
    party.run(1);
    objects.kill(doomed);
    party.run(45);
    CHECK(heard[0] == "server: a|server: d|");
    CHECK(heard[1] == "server: a|server: c|bearer of news|server: e|doomed of doomed|");
    CHECK(heard[2] == "server: a|server: b|");
}

TEST_CASE("The server's texts keep their lines, but bring no control characters to a client") {
    Party party;
    Guest& guest = party.join();
    std::string heard;
    record_chat(guest.client, heard);
    const Object sign = party.world.objects.spawn(Name{"a\x1B[2J"}, Sack{"two\nlines\a"});
    party.server.send_to_all(Chat{"two\nlines\a"});
    party.run(30);
    const Object copy = party.copy_of(sign, guest);
    CHECK(guest.world.objects.get<Name>(copy).text == "a\uFFFD[2J");
    CHECK(guest.world.objects.get<Sack>(copy).label == "two\nlines\uFFFD");
    CHECK(heard == "server: two\nlines\uFFFD|");
}

TEST_CASE("A message that is defined at run time crosses the network") {
    const std::array fields{xcore::FieldDefinition{"count", &xcore::type_of<int>(), 4}};
    const xcore::Type& type = xcore::define_type("cheer", fields);
    Party party;
    Guest& guest = party.invite();
    party.world.objects.add_defined_message(type);
    guest.world.objects.add_defined_message(type);
    party.server.declare("cheer", SentBy::players);
    guest.client.declare("cheer", SentBy::players);
    party.run(60);
    std::int64_t count = 0;
    const xgame::Subscription listening =
        party.world.objects.listen([&](Object to, xcore::ConstAnyRef message) {
            count += to == party.hero_of(guest) ? get_field(message, "count").as_integer() : 0;
        });
    guest.client.send_to_server(xcore::Any(type).ref());
    party.run(10);
    CHECK(count == 4);
    CHECK_ERROR(party.server.send_to_all(xcore::Any(type).ref()), invalid_argument,
                "as sent by the server");
}

TEST_CASE("Players gather and chat in a lobby without ticks, and a leaver's hero can be kept") {
    Party party(clean, {.keeps_leavers = true});
    Guest& guest = party.invite({.name = "Bo"});
    std::string heard;
    record_chat(guest.client, heard);
    party.server.on<Chat>([&](PlayerId, const Chat& chat) { party.server.send_to_all(chat); });
    party.server.on<PlayerLeft>(
        [&](PlayerId, const PlayerLeft& left) { heard += left.name + " left"; });
    guest.client.send_to_server(Chat{"ready?"});
    for (int frame = 0; frame < 300; ++frame) {
        party.link.advance(step);
        guest.client.idle();
        party.server.idle();
    }
    CHECK(guest.client.status() == ClientStatus::loading);
    CHECK(heard == "server: ready?|");

    party.run(40);
    const Object hero = party.hero_of(guest);
    CHECK(guest.client.status() == ClientStatus::playing);
    party.server.kick(1, "no reason");
    party.run(30);
    CHECK_THAT(guest.client.reason(), CONTAINS_TEXT("no reason"));
    CHECK(heard == "server: ready?|Bo left");
    CHECK(party.hero_of(party.join()) == hero);
}

}  // namespace
}  // namespace party

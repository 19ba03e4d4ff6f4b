// Machines that stall, pause, or run at different speeds, and games that end.

#include "network/party.hpp"
#include "support/catch.hpp"

#include <chrono>
#include <thread>

namespace party {
namespace {

// Returns the ticks that a press takes to reach the server.
int ticks_for_a_press(Party& party, Guest& guest) {
    const int& shots = party.world.objects.get<const Tally>(party.hero_of(guest)).shots;
    const int before = shots;
    guest.client.set_input(Orders{.fire = true});
    int ticks = 0;
    for (; shots == before && ticks < 600; ++ticks) {
        party.run(1);
    }
    return ticks;
}

// That is the lag of 75 ms, and the most inputs that the server keeps in hand.
constexpr int prompt_ticks = 5 + 6;

TEST_CASE("After a stall of two seconds a client shows the present, with its usual delay") {
    Party party;
    Guest& guest = party.join();
    const Object watch = party.world.objects.spawn(Tally{});
    const auto count = [&](int /*tick*/) { ++party.world.objects.get<Tally>(watch).shots; };
    party.run(60, count);
    const float usual = guest.client.stats().delay;
    guest.is_running = false;
    party.run(120, count);
    guest.is_running = true;
    party.run(30, count);
    const int behind = party.world.objects.get<Tally>(watch).shots -
                       guest.world.objects.get<Tally>(party.copy_of(watch, guest)).shots;
    CHECK(guest.client.stats().delay == Approx(usual).margin(step));
    CHECK(static_cast<float>(behind) * step == Approx(0.075 + usual).margin(4 * step));
    CHECK(ticks_for_a_press(party, guest) <= prompt_ticks);
}

TEST_CASE("What a player does while the server is paused is dropped, and holds nothing up") {
    Party party;
    Guest& guest = party.join();
    for (int frame = 0; frame < 400; ++frame) {
        party.link.advance(step);
        guest.client.set_input(Orders{.fire = frame < 380 && frame % 2 == 0});
        party.tick_guests();
        party.server.idle();
    }
    party.run(30);
    CHECK(ticks_for_a_press(party, guest) <= prompt_ticks);
    CHECK(party.world.objects.get<Tally>(party.hero_of(guest)).shots == 1);
}

TEST_CASE("A client's player stops within half a second of the server's pause") {
    Party party;
    Guest& guest = party.join();
    guest.client.set_input(Orders{.way = {1, 0}});
    const auto place_after = [&](int frames) {
        for (int frame = 0; frame < frames; ++frame) {
            party.link.advance(step);
            party.tick_guests();
            party.server.idle();
        }
        return guest.world.objects.get<const Transform>(guest.client.own_object()).position.x;
    };
    const float start = place_after(0);
    const float stop = place_after(30);
    CHECK(stop > start);
    CHECK(place_after(120) == stop);
}

TEST_CASE("A game recovers from a server that was slow, fast or stalled") {
    const int server_ticks_in_four = GENERATE(0, 3, 5);
    Party party;
    Guest& guest = party.join();
    guest.client.set_input(Orders{.way = {1, 0}});
    for (int frame = 0; frame < 4 * 150; ++frame) {
        if (frame % 4 == 0) {
            party.link.advance(step);
            party.tick_guests();
        }
        if (frame % 16 < server_ticks_in_four) {
            party.tick_server();
        }
    }
    guest.client.set_input(Orders{});
    party.run(130);
    CAPTURE(server_ticks_in_four);
    CHECK(ticks_for_a_press(party, guest) <= prompt_ticks);
    CHECK(place_of(guest.world, guest.client.own_object()) ==
          place_of(party.world, party.hero_of(guest)));
}

TEST_CASE("A message that is sent just before a kick or the server's end still arrives") {
    xnet::LocalLink link;
    GameWorld world;
    std::optional<Server> server(std::in_place, world, xnet::Host(link));
    server->declare<Chat>(SentBy::both);
    std::list<Guest> guests;
    std::string heard;
    for (int count = 0; count < 2; ++count) {
        guests.emplace_back(link, Controls(), ClientOptions())
            .client.on<Chat>([&](PlayerId, const Chat& chat) { heard += chat.text; });
    }
    for (int tick = 0; tick < 60; ++tick) {
        if (tick == 30) {
            server->send_to(1, Chat{"out, "});
            server->kick(1);
        } else if (tick == 40) {
            server->send_to_all(Chat{"the end"});
            server.reset();
        }
        link.advance(step);
        world.tick({step});
        for (Guest& guest : guests) {
            guest.world.tick({step});
        }
    }
    CHECK(heard == "out, the end");
}

TEST_CASE("A world that has been a client can then be a server, here over UDP on loopback") {
    GameWorld world;
    {
        const Client earlier(world, xnet::Guest(xnet::LocalLink()));
        world.objects.spawn(Name{"local"});
    }
    world.objects.spawn(Transform{{0, -0.5F, 0}}, Collider{.size = glm::vec3(400, 1, 400)});
    const auto add_hero = [&](const Player&) {
        return world.objects.spawn(Transform{}, Character{}, Tally{});
    };
    Server server(world, xnet::Host("127.0.0.1:0"), controls<Orders>(steer), {.spawn = add_hero});
    GameWorld copy;
    Client client(copy, xnet::Guest(server.host().address()), controls<Orders>(steer));
    const auto shots = [&] {
        const auto* tally = copy.objects.find<const Tally>(client.object_of(0));
        const auto* own = world.objects.find<const Tally>(server.object_of(1));
        return tally != nullptr && own != nullptr ? std::min(tally->shots, own->shots) : 0;
    };
    for (int tick = 0; tick < 10'000 && shots() < 10 && client.reason().empty(); ++tick) {
        server.set_input(Orders{.fire = true});
        client.set_input(Orders{.fire = true});
        world.tick({step});
        copy.tick({step});
        std::this_thread::sleep_for(std::chrono::milliseconds(1));
    }
    CHECK(client.reason().empty());
    CHECK(shots() >= 10);
    CHECK(copy.objects.size() == 3);
}

}  // namespace
}  // namespace party

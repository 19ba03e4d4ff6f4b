// What a player's input may and may not do.

#include "network/party.hpp"
#include "support/catch.hpp"

namespace party {
namespace {

TEST_CASE("No press is lost or doubled under heavy loss, jitter and an outage") {
    xnet::Conditions bad{
        .lag = 0.05, .jitter = 0.1, .loss = 0.3, .duplication = 0.1, .reordering = 0.1};
    Party party;
    Guest& guest = party.join();
    test::Random random(8);
    int presses = 0;
    party.run(600, [&](int tick) {
        bad.loss = tick > 200 && tick < 260 ? 1.0 : 0.3;
        party.link.set_conditions(bad);
        const bool fire = tick % 2 == 0 && random.below(4) == 0;
        presses += fire ? 1 : 0;
        guest.client.set_input(Orders{.fire = fire});
    });
    party.link.set_conditions(clean);
    party.run(180);
    CHECK(party.server.stats(1).inputs_missed > 50);
    CHECK(party.world.objects.get<Tally>(party.hero_of(guest)).shots == presses);
    CHECK(guest.world.objects.get<Tally>(guest.client.own_object()).shots == presses);

    // The inputs that piled up have been worked off, so a press takes the lag and a few ticks.
    guest.client.set_input(Orders{.fire = true});
    party.run(12);
    CHECK(party.world.objects.get<Tally>(party.hero_of(guest)).shots == presses + 1);
}

TEST_CASE("A flood of input, bursts of it and a stick pushed too far make nobody faster") {
    const auto period = GENERATE(1, 20);
    Party party;
    Guest& guest = party.join();
    guest.is_running = false;
    float fastest = 0.0F;
    glm::vec3 last = place_of(party.world, party.hero_of(guest));
    party.run(120, [&](int tick) {
        for (int count = tick % period == 0 ? 4 * period : 0; count > 0; --count) {
            guest.client.set_input(Orders{.way = {50, 50}, .fire = true});
            guest.world.tick({step});
        }
        const glm::vec3 now = place_of(party.world, party.hero_of(guest));
        fastest = std::max(fastest, glm::distance(now, std::exchange(last, now)) / step);
    });
    CHECK(fastest == Approx(walking_speed).epsilon(0.001));
    CHECK(party.world.objects.get<Tally>(party.hero_of(guest)).shots <= 120);
}

TEST_CASE("A player who withholds input in a jump still comes down in time, and stops") {
    Party party;
    Guest& guest = party.join();
    const auto& character = party.world.objects.get<const Character>(party.hero_of(guest));
    guest.client.set_input(Orders{.way = {1, 0}, .jump = true});
    party.run_until([&] { return !character.grounded(); });
    guest.is_running = false;
    int in_air = 0;
    party.run(120, [&](int /*tick*/) { in_air += character.grounded() ? 0 : 1; });
    CHECK(static_cast<float>(in_air) * step == Approx(2 * std::sqrt(2 / 9.81)).margin(2 * step));
    CHECK(character.velocity == glm::vec3(0.0F));
}

struct Sticks {
    glm::vec2 left{0.0F};
    glm::vec2 right{0.0F};
};

void describe(xcore::FieldTable<Sticks>& table) {
    table.field("left", &Sticks::left, {.min = -1, .max = 1})
        .field("right", &Sticks::right, {.min = -1, .max = 1});
}

TEST_CASE("Two sticks that never rest cost less than their headers, and steering has the server") {
    Sticks last;
    const Server* seen = nullptr;
    bool client_has_one = false;
    const auto note = [&](World& world, Object, const Sticks& sticks, const InputTick& tick) {
        if (world.is_replica()) {
            client_has_one |= tick.server != nullptr;
        } else {
            last = sticks;
            seen = tick.server;
        }
    };
    Party party(poor(3), {}, controls<Sticks>(note));
    Guest& guest = party.join();
    party.run(150, [&](int tick) {
        const float angle = 0.03F * static_cast<float>(tick);
        const glm::vec2 way(std::sin(angle), std::cos(angle));
        guest.client.set_input(Sticks{0.7F * way, {way.y, way.x}});
    });
    constexpr double headers = 60 * 75;
    CHECK(guest.client.stats().link.sent_per_second < 1.7 * headers);
    guest.client.set_input(Sticks{{0.3F, -0.5F}, {0, 1}});
    party.run(30);
    CHECK(last.left.x == Approx(0.3).margin(0.5 / 4096));
    CHECK((last.left.y == -0.5F && last.right == glm::vec2(0, 1)));
    CHECK((seen == &party.server && !client_has_one));
}

TEST_CASE("The player at a server has no delay, and the same limits") {
    Party party(clean, {.name = "Ada"});
    party.run(5);
    party.server.set_input(Orders{.way = {9, 0}, .fire = true});
    party.run(2);
    const Object hero = party.server.own_object();
    CHECK(party.server.players()[0].name == "Ada");
    CHECK(place_of(party.world, hero).x == Approx(2 * walking_speed * step));
    CHECK(party.world.objects.get<Tally>(hero).shots == 1);
}

TEST_CASE("Input, options and controls that make no sense are refused") {
    Party party;
    CHECK_ERROR(party.server.set_input(Orders{.way = {NAN, 0}}), invalid_argument, "not finite");
    CHECK_ERROR(party.server.set_input(Tally{}), invalid_argument, "not of the type");
    CHECK_ERROR(Client(party.world, xnet::Guest(party.link)), invalid_argument,
                "has a server or a client");
    CHECK(party.world.objects.alive(party.floor));

    World world;
    const Controls unbounded =
        controls<Tally>([](World&, Object, const Tally&, const InputTick&) {});
    CHECK_ERROR(Server(world, xnet::Host(xnet::LocalLink()), unbounded), invalid_argument,
                "'shots' needs a `min` and a `max`");
    CHECK_ERROR(Server(world, xnet::Host(xnet::LocalLink()), {}, {.snapshot_rate = 0}),
                invalid_argument, "snapshot_rate");
}

TEST_CASE("Input that makes the game divide by zero or throw does not stop the server") {
    const test::LogCapture log;
    const auto careless = [](World& world, Object hero, const Orders& orders, const InputTick&) {
        world.objects.get<Character>(hero).velocity = glm::normalize(glm::vec3(orders.way, 0));
        if (orders.fire && !world.is_replica()) {
            std::ignore = world.get("nothing");
        }
    };
    Party party(clean, {}, controls<Orders>(careless));
    Guest& guest = party.join();
    CHECK(guest.client.status() == ClientStatus::playing);
    CHECK_THAT(log.text(), CONTAINS_TEXT("velocity or a jump that is out of range"));
    guest.client.set_input(Orders{.fire = true});
    party.run(60);
    CHECK_THAT(guest.client.reason(), CONTAINS_TEXT("nothing"));
    CHECK(party.server.players().empty());
}

}  // namespace
}  // namespace party

// Interpolation, prediction, and rays into the past.

#include <xworld/physics.hpp>

#include <xcore/geometry/height_field.hpp>

#include "network/party.hpp"
#include "support/catch.hpp"

namespace party {
namespace {

// Hills, with turned walls, ramps and steps at places that no step of rounding would keep.
void add_course(Party& party, Guest& guest) {
    test::Random random(7);
    std::vector<float> heights(std::size_t{17} * 17);
    std::ranges::generate(heights, [&] { return random.between(0.0F, 0.5F); });
    party.world.assets.put("hills", xcore::HeightField({17, 17}, heights));
    guest.world.assets.put("hills", xcore::HeightField({17, 17}, heights));
    xgame::Objects& objects = party.world.objects;
    objects.spawn(Transform{{2.0001F, -0.1234F, -8}}, Terrain{"hills"});
    for (int index = 0; index < 36; ++index) {
        const glm::quat turn = glm::angleAxis(random.between(0, 6), glm::vec3(0, 1, 0));
        const glm::quat tilt =
            glm::angleAxis(index % 3 == 0 ? random.between(0, 1) : 0, glm::vec3(1, 0, 0));
        const float height = index % 3 == 1 ? 4.0F : random.between(0.2F, 0.7F);
        const glm::vec3 place(random.between(-7, 7), 0, random.between(-7, 7));
        objects.spawn(Transform{place, turn * tilt}, Collider{.size = glm::vec3(2, height, 1.3F)});
    }
}

void wander(std::uint64_t seed, int ticks) {
    CAPTURE(seed);
    Party party;
    Guest& guest = party.invite();
    add_course(party, guest);
    test::Random random(seed);
    Orders orders;
    std::vector<glm::vec3> predicted;
    std::vector<glm::vec3> real;
    int in_air = 0;
    int at_walls = 0;
    party.run_until([&] { return guest.client.status() == ClientStatus::playing; });
    party.run(ticks, [&](int tick) {
        const Object hero = party.hero_of(guest);
        if (tick % 25 == 0) {
            const glm::vec3 way = random.vector(-1, 1) - 0.05F * place_of(party.world, hero);
            orders.way = glm::normalize(glm::vec2(way.x, way.z));
        }
        orders.jump = random.below(70) == 0;
        guest.client.set_input(orders);
        predicted.push_back(place_of(guest.world, guest.client.own_object()));
        real.push_back(place_of(party.world, hero));
        const auto& character = party.world.objects.get<const Character>(hero);
        in_air += character.grounded() ? 0 : 1;
        at_walls += character.touched.size() > 1 ? 1 : 0;
    });
    CHECK(guest.client.stats().corrections == 0);
    CHECK(party.server.stats(1).inputs_missed == 0);
    CHECK(in_air > 20);
    CHECK(at_walls > 20);
    // The server goes the very same way, a few ticks later.
    CHECK(!std::ranges::search(real, std::span(predicted).first(predicted.size() - 15)).empty());
}

TEST_CASE("On a clean link the predicted character is never corrected") {
    wander(1, 600);
}

TEST_CASE("It is not on long walks either", "[.][long]") {
    for (std::uint64_t seed = 2; seed < 22; ++seed) {
        wander(seed, 6000);
    }
}

TEST_CASE("Input moves the player at once, and a knock-back is smoothed but a respawn is not") {
    Party party;
    Guest& guest = party.join();
    const auto place = [&] { return place_of(guest.world, guest.client.own_object()); };
    guest.client.set_input(Orders{{1, 0}});
    party.run(1);
    CHECK(place().x == Approx(walking_speed * step));
    guest.client.set_input(Orders{});
    party.run(30);

    // He is thrown up at 6 m/s, to v^2 / 2g. The client hears of it when he is about 1 m up.
    party.world.objects.get<Character>(party.hero_of(guest)).state.vertical_speed = 6.0;
    float highest = 0.0F;
    float longest_step = 0.0F;
    float last = place().y;
    party.run(120, [&](int /*tick*/) {
        highest = std::max(highest, place().y);
        longest_step = std::max(longest_step, std::abs(place().y - std::exchange(last, place().y)));
    });
    CHECK(guest.client.stats().corrections == 1);
    CHECK(guest.client.stats().last_correction > 0.7F);
    CHECK(longest_step < 0.3F);
    CHECK(highest == Approx(36 / (2 * 9.81)).margin(0.05));

    party.world.teleport(party.hero_of(guest), {{2, 0, 1}});
    party.run_until([&] { return place().x > 0.1F; });
    CHECK(place().x == 2.0F);

    party.world.kill(party.hero_of(guest));
    party.run_until([&] { return !guest.client.own_object(); });
    party.world.objects.spawn(Transform{{-9, 0, 0}}, Character{}, Tally{}, Owner{1});
    party.run(40);
    guest.client.set_input(Orders{{-1, 0}});
    party.run(1);
    CHECK(place().x == Approx(-9 - walking_speed * step));
}

TEST_CASE("A player stands still on a moving lift, as the client shows it") {
    Party party;
    const Object lift =
        party.world.objects.spawn(Transform{{0, 0.1F, 1}}, Collider{.size = glm::vec3(3, 0.2F, 3)});
    Guest& guest = party.join();
    const auto offset = [&] {
        return place_of(guest.world, guest.client.own_object()) -
               place_of(guest.world, party.copy_of(lift, guest));
    };
    const glm::vec3 before = offset();
    float slip = 0.0F;
    party.run(120, [&](int /*tick*/) {
        party.world.objects.get<Transform>(lift).position += glm::vec3(2, 1, 0) * step;
        slip = std::max(slip, glm::distance(offset(), before));
    });
    CHECK(slip < 0.01F);
    CHECK(place_of(guest.world, guest.client.own_object()).y > 1.5F);
}

TEST_CASE("A crate tumbles only on the server, and costs nothing once it lies still") {
    Party party(poor(12));
    const Physics physics(party.world);
    Guest& guest = party.invite();
    const Physics idle_physics(guest.world);
    const Object local = guest.world.objects.spawn(Transform{{0, 9, 9}}, Collider{}, RigidBody{});
    const Object crate = party.world.objects.spawn(Transform{{5, 6, 0}}, Collider{},
                                                   RigidBody{.angular_velocity = {3, 0, 2}});
    party.run(300);
    const std::uint64_t sent = party.server.stats(1).objects_sent;
    party.run(30);
    CHECK(party.server.stats(1).objects_sent == sent);
    CHECK(place_of(party.world, crate).y == Approx(0.5).margin(0.02));
    CHECK(place_of(guest.world, party.copy_of(crate, guest)) == place_of(party.world, crate));
    CHECK(place_of(guest.world, local).y == 9.0F);
}

TEST_CASE("Others move evenly under loss, jitter and clock drift, and teleports are not smeared") {
    const auto drift = GENERATE(-1, 0, 1);  // The client's clock is 1% slow or fast.
    CAPTURE(drift);
    Party party({.lag = 0.06, .jitter = 0.04, .loss = 0.03, .seed = 6});
    const Object mover = party.world.objects.spawn(Transform{});
    Guest& guest = party.join();
    guest.is_running = false;
    const Object copy = party.copy_of(mover, guest);
    std::vector<glm::vec3> shown;
    party.run(600, [&](int tick) {
        auto& transform = party.world.objects.get<Transform>(mover);
        transform.position.x += 0.1F;
        if (tick == 400) {
            party.world.teleport(mover, {transform.position + glm::vec3(0, 1, 0)});
        }
        for (int count = tick % 100 == 50 ? 1 + drift : 1; count > 0; --count) {
            guest.world.tick({step});
            shown.push_back(place_of(guest.world, copy));
        }
    });
    int uneven = 0;
    int smeared = 0;
    for (std::size_t index = 60; index < shown.size(); ++index) {
        const bool is_at_teleport =
            shown[index - 1].y != shown[std::min(index + 3, shown.size() - 1)].y;
        uneven += !is_at_teleport && std::abs(shown[index].x - shown[index - 1].x - 0.1F) > 0.012F
                      ? 1
                      : 0;
        smeared += shown[index].y != 0.0F && shown[index].y != 1.0F ? 1 : 0;
    }
    CHECK(uneven == 0);
    CHECK(smeared == 0);
    CHECK(shown.back().y == 1.0F);
    const float behind = (place_of(party.world, mover).x - shown.back().x) / 0.1F * step;
    CHECK(behind == Approx(0.08 + guest.client.stats().delay).margin(0.04));
}

TEST_CASE("The delay grows with the link's jitter, and shrinks again") {
    Party party;
    Guest& guest = party.join();
    const float calm = guest.client.stats().delay;
    party.link.set_conditions({.lag = 0.03, .jitter = 0.15});
    party.run(180);
    const float rough = guest.client.stats().delay;
    party.link.set_conditions(clean);
    party.run(300);
    CHECK(calm < 0.12F);
    CHECK(rough > calm + 0.05F);
    CHECK(guest.client.stats().delay < calm + 0.01F);
}

TEST_CASE("The server's ray meets a moving target where the client saw it, up to the limit") {
    const auto max_rewind = GENERATE(0.5F, 0.1F);
    Server* server = nullptr;
    std::vector<std::optional<ObjectHit>> hits;
    // The input is the X at which the player shoots along +Z.
    const auto shoot = [&](World& world, Object, const Orders& orders, const InputTick& tick) {
        if (orders.fire && !world.is_replica()) {
            hits.push_back(server->raycast(tick.player, {{orders.way.x * 10, 1, 0}, {0, 0, 1}}));
        }
    };
    Party party(clean, {.max_rewind = max_rewind}, controls<Orders>(shoot));
    server = &party.server;
    const Object target =
        party.world.objects.spawn(Transform{{-9, 1, 10}}, Collider{.size = glm::vec3(0.14F, 1, 1)});
    const Object wall =
        party.world.objects.spawn(Transform{{0, 1, 20}}, Collider{.size = glm::vec3(50, 4, 1)});
    Guest& guest = party.join();
    party.run(110, [&](int tick) {
        party.world.objects.get<Transform>(target).position.x += 0.15F;
        const float seen = place_of(guest.world, party.copy_of(target, guest)).x;
        guest.client.set_input(
            Orders{.way = {seen / 10, 0}, .fire = tick >= 30 && tick < 90 && tick % 7 == 0});
    });
    REQUIRE(hits.size() == 8);
    for (const std::optional<ObjectHit>& hit : hits) {
        CHECK(hit.value_or(ObjectHit()).object == (max_rewind > 0.3F ? target : wall));
        CHECK(hit.value_or(ObjectHit()).distance == Approx(max_rewind > 0.3F ? 9.5 : 19.5));
    }
    const glm::vec3 now = place_of(party.world, target);
    CHECK(party.world.raycast({{now.x, 1, 0}, {0, 0, 1}}).value_or(ObjectHit()).object == target);
}

}  // namespace
}  // namespace party

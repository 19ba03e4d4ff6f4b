#include <xworld/components/bodies.hpp>

#include "adventure_table.hpp"

using namespace adventure;

TEST_CASE_METHOD(Table, "The hero goes down to the chalice, through the door, and up again") {
    kill_monsters();
    open_gates();
    put_hero_at(world().place(world().get("head_of_stairs")));
    const glm::vec3 ruin = hero();
    const auto walk_until = [&](const auto& is_done) {
        for (int step = 0; step < 150 && !is_done(); ++step) {
            const Object goal = world().quests.markers(hero()).at(0).object;
            obey({.destination = world().way_to(world().place(goal))}, 0.2F);
        }
        return is_done();
    };
    REQUIRE(walk_until([&] { return hero().y < ruin.y - 50; }));
    CHECK(world().island.ruins.back().distance(flat(in_dungeon({}))) < 0);

    const Object door = world().get("door");
    const glm::vec3 hinge = world().place(door);
    REQUIRE(walk_until([&] { return hero().x > hinge.x + 2; }));
    CHECK(std::abs(world().objects.get<xworld::Joint>(door).position) > 0.5F);
    CHECK(glm::distance(world().place(door), hinge) < 0.02F);

    REQUIRE(walk_until([&] { return world().quests.items("chalice") > 0; }));
    CHECK(hero().y < hinge.y - 3);
    REQUIRE(walk_until([&] { return hero().y > 0; }));
    CHECK(glm::distance(hero(), ruin) < 1.5F);
}

TEST_CASE_METHOD(Table, "A stack of crates stands until the hero strikes it") {
    kill_monsters();
    const Object crate = world().get("top_crate");
    const glm::vec3 top = world().place(crate);
    put_hero_at(top + glm::vec3(0, -2, -1.3F));
    obey({}, 2);
    CHECK(glm::distance(world().place(crate), top) < 0.05F);
    obey({.attack = true}, 0.5F);
    obey({}, 2);
    CHECK(world().place(crate).y < top.y - 0.7F);
}

TEST_CASE_METHOD(Table, "A monster comes up the stairs for the hero, and falls as a ragdoll") {
    const Object goblin = world().get("listener");
    kill_monsters(goblin);
    put_hero_at(world().place(goblin) + glm::vec3(2, 4, -2));
    for (int second = 0; second < 15 && fighter().health == 100; ++second) {
        obey({}, 1);
    }
    REQUIRE(fighter().health < 100);
    CHECK(world().place(goblin).y == Approx(hero().y).margin(0.1));

    world().objects.send(goblin, Hit{.damage = 100, .way = {1, 0}});
    obey({}, 1);
    CHECK(world().objects.find<xworld::Ragdoll>(goblin) != nullptr);
    obey({}, 3);
    CHECK_FALSE(world().objects.alive(goblin));
}

TEST_CASE_METHOD(Table, "With each camera a click walks the hero on his own floor") {
    hold(mingl::Key::enter);
    kill_monsters();
    const glm::vec3 camp = world().island.on_ground(world().island.home);
    for (settings.camera = 0; settings.camera < 3; ++settings.camera) {
        // The last place is right under the upper floor.
        for (const glm::vec3 start : {camp, in_dungeon({5, 0, -4}), in_dungeon({4, -4, -2})}) {
            CAPTURE(settings.camera, start.y);
            put_hero_at(start);
            play(1);
            const glm::vec3 goal = start - glm::vec3(1, 0, 2);
            input.send_cursor(
                game.session().rig.camera().pixel_of(goal, picture).value_or(glm::vec2(0)));
            hold(mingl::MouseButton::left, 0.04F);
            play(1);
            CHECK(glm::distance(hero(), goal) < 0.3F);
        }
    }
}

TEST_CASE_METHOD(Table, "Stonework that is edited while the game runs is solid in its new place") {
    test::TempFolder folder;
    const auto write = [&](const char* top) {
        folder.write("block.json",
                     xcore::concat(R"({"version": 1, "stonework": {"to": [1, )", top, ", 1]}}"));
    };
    const auto top = [&] {
        obey({}, 0.1F);
        const auto hit = world().raycast({{0.5F, 60, 0.5F}, {0, -1, 0}});
        return hit ? hit->position.y - 50 : 0;
    };
    write("2");
    world().assets.files().mount(folder.path());
    xworld::load_level(world(), "block.json", {.transform = {{0, 50, 0}}});
    CHECK(top() == Approx(2));
    write("3.5");
    xworld::reload_levels(world());
    CHECK(top() == Approx(3.5));
}

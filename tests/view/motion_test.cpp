#include "view/shown_world.hpp"

using namespace xworld;
using test::is_near;
using test::ShownWorld;

TEST_CASE_METHOD(ShownWorld,
                 "an object is drawn between its last two ticks, however many a frame has") {
    const Object ball = objects.spawn(Transform{}, Primitive{});
    const auto step = [&] {
        objects.get<Transform>(ball).position.x += 4.0F;
        tick();
    };
    frame();
    step();
    frame(0.25F);
    CHECK(is_near(drawn_at(ball), {1, 0, 0}));
    frame(0.75F);
    CHECK(is_near(drawn_at(ball), {3, 0, 0}));
    step();
    step();
    step();
    frame(0.5F);
    CHECK(is_near(scene.bounds().center(), {14, 0, 0}));
    tick();
    frame(0.1F);
    CHECK(is_near(drawn_at(ball), {16, 0, 0}));
}

TEST_CASE_METHOD(ShownWorld, "a rotation is interpolated the short way, whatever its length") {
    const auto yaw = [](float angle) { return glm::angleAxis(angle, glm::vec3(0, 1, 0)); };
    const Object top = objects.spawn(Transform{.rotation = yaw(0.2F) * 3.0F});
    frame();
    objects.get<Transform>(top).rotation = -yaw(1.0F);
    tick();
    frame(0.25F);
    CHECK(is_near(view.transform(top).rotation * glm::vec3(0, 0, 1),
                  {std::sin(0.4F), 0, std::cos(0.4F)}));
}

TEST_CASE_METHOD(ShownWorld,
                 "what is spawned, teleported or moved in a pause is not seen on its way") {
    const Object jumper = objects.spawn(Transform{});
    frame();
    world.teleport(jumper, {.position = {10, 0, 0}});
    const Object newcomer = objects.spawn(Transform{.position = {0, 5, 0}});
    tick();
    frame(0.5F);
    CHECK(is_near(drawn_at(jumper), {10, 0, 0}));
    CHECK(is_near(drawn_at(newcomer), {0, 5, 0}));

    objects.get<Transform>(jumper).position.z = 7.0F;
    frame(0.5F, 0.0F);
    CHECK(is_near(drawn_at(jumper), {10, 0, 7}));
}

TEST_CASE_METHOD(ShownWorld, "turning an object in a frame leaves its movement smooth") {
    const Object player = objects.spawn(Transform{});
    frame();
    objects.get<Transform>(player).position.x = 2.0F;
    tick();
    objects.get<Transform>(player).rotation = glm::angleAxis(1.0F, glm::vec3(0, 1, 0));
    frame(0.5F);
    CHECK(is_near(drawn_at(player), {1, 0, 0}));
    CHECK(glm::angle(view.transform(player).rotation) == Approx(1.0F));
}

TEST_CASE_METHOD(ShownWorld,
                 "a child follows its parent, and does not fly when it changes parents") {
    const Object cart = objects.spawn(Transform{.position = {100, 0, 0}});
    const Object crate = objects.spawn(Transform{.position = {0, 1, 0}}, Parent{cart}, Primitive{});
    frame();
    objects.get<Transform>(cart).position.x = 102.0F;
    tick();
    frame(0.5F);
    CHECK(is_near(drawn_at(crate), {101, 1, 0}));

    objects.remove<Parent>(crate);
    objects.get<Transform>(crate).position = {102, 1, 0};
    objects.add(cart, Parent{crate});
    objects.get<Transform>(cart).position = {0, -1, 0};
    tick();
    frame(0.5F);
    CHECK(is_near(drawn_at(crate), {102, 1, 0}));
    CHECK(is_near(drawn_at(cart), {102, 0, 0}));
    CHECK(log.text().empty());
}

TEST_CASE_METHOD(ShownWorld,
                 "an object's node carries the game's own nodes, is picked, and goes with it") {
    const Object bare = objects.spawn();
    const Object crate = objects.spawn(Transform{.position = {0, 0, -5}}, Primitive{});
    const xgfx::Node lamp = scene.add_light({}, {.parent = view.node(bare)});
    frame();
    const auto hit = scene.raycast({{0, 0, 0}, {0, 0, -1}});
    CHECK(view.object_of(hit.value_or(xgfx::SceneHit()).node) == crate);
    CHECK(view.object_of(lamp) == bare);
    CHECK(!view.object_of(scene.add_empty()));

    objects.clear();
    const Object heir = objects.spawn(Transform{.position = {9, 0, 0}}, Primitive{});
    frame();
    CHECK(!scene.contains(lamp));
    CHECK(is_near(scene.bounds().lower, {8.5F, -0.5F, -0.5F}));
    CHECK(view.object_of(part_of(heir)) == heir);
    CHECK(test::error_from([&] { static_cast<void>(view.node(crate)); }).code ==
          xcore::ErrorCode::invalid_handle);
}

TEST_CASE_METHOD(ShownWorld, "a restored save is all there at once, where it was saved") {
    for (int count = 0; count < 600; ++count) {
        objects.spawn(Transform{}, Primitive{});
    }
    const Object runner =
        objects.spawn(Name{"runner"}, Transform{.position = {3, 0, 0}}, Primitive{});
    const xcore::Bytes save = save_to_bytes(world);
    frame();
    const xgfx::Material material = scene.material(part_of(runner));
    objects.get<Transform>(runner).position.x = 50.0F;
    tick();
    load_from_bytes(world, save);
    frame(0.3F);
    CHECK(view.waiting() == 0);
    CHECK(scene.bounds().upper.x == Approx(3.5F));
    CHECK(scene.material(part_of(world.get("runner"))) == material);
}

TEST_CASE_METHOD(ShownWorld,
                 "a transform that is not finite gives one warning, and the object stays") {
    const Object lost = objects.spawn(Name{"lost"}, Transform{.position = {1, 2, 3}});
    frame();
    for (int round = 0; round < 3; ++round) {
        objects.get<Transform>(lost).position = {NAN, static_cast<float>(round), 0};
        frame();
    }
    CHECK(is_near(drawn_at(lost), {1, 2, 3}));
    CHECK(warnings() == 1);
    CHECK(log.text().find("'lost': transform") != std::string::npos);
}

TEST_CASE_METHOD(ShownWorld, "a steady frame of a view allocates nothing") {
    view.add_model("puppet", test::puppet());
    world.assets.set_watching(false);
    Animation animation;
    animation.blend = {{"right", 0.0F}, {"up", 1.0F}};
    animation.parameter = 0.5F;
    const Object actor = objects.spawn(Transform{}, Model{"puppet"}, animation);
    objects.spawn(Transform{}, Parent{actor, "hand"}, Primitive{}, Light{.flicker = 0.3F});
    std::size_t allocations = 0;
    for (int round = 0; round < 60; ++round) {
        objects.get<Transform>(actor).position.x += 0.01F;
        tick();
        const std::size_t count = test::count_allocations([&] { frame(0.5F); });
        allocations += round >= 50 ? count : 0;
    }
    CHECK(allocations == 0);
}

TEST_CASE_METHOD(ShownWorld,
                 "random spawns, deaths and adoptions leave the scene as the world is") {
    test::Random random(7);
    std::vector<Object> living;
    for (int round = 0; round < 400; ++round) {
        living.push_back(
            objects.spawn(Transform{random.vector(-1, 1), random.rotation()}, Primitive{}));
        const std::size_t index = random.below(living.size());
        const Object object = living[index];
        switch (random.below(6)) {
        case 0:
            world.kill(object);
            break;
        case 1:
            objects.remove<Parent>(object);
            break;
        case 2:
            objects.add(object, Transform{random.vector(-1, 1)});
            break;
        case 3:
            objects.add(object, Primitive{.shape = PrimitiveShape::cone});
            break;
        default:
            objects.add(object, Parent{index > 0 ? living[random.below(index)] : Object()});
        }
        if (random.below(2) == 0) {
            tick();
        }
        if (random.below(3) == 0) {
            frame(random.between(0, 1));
        }
        std::erase_if(living, [&](Object each) { return !objects.alive(each); });
    }
    frame();
    REQUIRE(living.size() > 50);
    for (const Object object : living) {
        CHECK(is_near(drawn_at(object), world.world_transform(object).position));
    }
    objects.clear();
    frame();
    CHECK(scene.bounds().empty());
    CHECK(log.text().empty());
}

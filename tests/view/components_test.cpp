#include "view/shown_world.hpp"

#include <numbers>

using namespace xworld;
using test::is_near;
using test::ShownWorld;

TEST_CASE_METHOD(ShownWorld, "each primitive fills its box, with the volume of its shape") {
    using enum PrimitiveShape;
    constexpr float pi = std::numbers::pi_v<float>;
    const auto [shape, expected] = GENERATE(table<PrimitiveShape, float>({{box, 24.0F},
                                                                          {sphere, 4 * pi},
                                                                          {cylinder, 6 * pi},
                                                                          {cone, 2 * pi},
                                                                          {capsule, 16 * pi / 3}}));
    const Object object = objects.spawn(Primitive{.shape = shape, .size = {2, 6, 2}});
    frame();
    CHECK(is_near(scene.bounds().upper, {1, 3, 1}));
    float volume = 0.0F;
    for (const auto& [a, b, c] : scene.triangles(part_of(object))) {
        volume += glm::dot(a, glm::cross(b, c)) / 6.0F;
    }
    CHECK(volume == Approx(expected).epsilon(0.02));
}

TEST_CASE_METHOD(ShownWorld,
                 "equal primitives share a material, which goes with the last of them") {
    const Object first = objects.spawn(Primitive{.color = {1, 0, 0, 1}});
    const Object second = objects.spawn(Primitive{.size = {1, 2, 3}, .color = {1, 0, 0, 1}});
    frame();
    const xgfx::Material red = scene.material(part_of(first));
    CHECK(scene.material(part_of(second)) == red);
    objects.get<Primitive>(first).color = {0, 0, 1, 0.5F};
    objects.kill(second);
    frame();
    CHECK(scene.material_desc(scene.material(part_of(first))).alpha_mode ==
          xgfx::AlphaMode::blended);
    CHECK(test::error_from([&] { static_cast<void>(scene.material_desc(red)); }).code ==
          xcore::ErrorCode::invalid_handle);
}

TEST_CASE_METHOD(ShownWorld, "a torch flickers smoothly within its share, unlike its neighbour") {
    const Light light{.intensity = 10.0F, .flicker = 0.3F, .flicker_rate = 2.0F};
    const Object torch = objects.spawn(light);
    const Object neighbour = objects.spawn(light);
    std::vector<float> values;
    for (int round = 0; round < 200; ++round) {
        tick();
        frame();
        values.push_back(scene.light(part_of(torch)).intensity);
    }
    const auto [lowest, highest] = std::ranges::minmax(values);
    CHECK((lowest >= 7.0F && lowest < 8.0F && highest > 12.0F && highest <= 13.0F));
    // The steepest glide covers 6 at 1.5 times its mean slope, and a tick is a fifth of a glide.
    CHECK(std::ranges::adjacent_find(
              values, [](float a, float b) { return std::abs(a - b) > 1.8F; }) == values.end());
    CHECK(scene.light(part_of(neighbour)).intensity != values.back());

    objects.get<Light>(torch) = {.kind = LightKind::spot, .intensity = 4.0F, .enabled = false};
    frame();
    CHECK(scene.light(part_of(torch)).intensity == 4.0F);
    CHECK(scene.light(part_of(torch)).kind == xgfx::LightKind::spot);
    CHECK(!scene.visible(part_of(torch)));
}

TEST_CASE_METHOD(ShownWorld,
                 "a number that the scene refuses gives one warning, until it is mended") {
    const Object broken = objects.spawn(
        Name{"broken"}, Light{.range = -1.0F}, Decal{.size = glm::vec3(0.0F)}, Probe{.fade = -1.0F},
        Emitter{.rate = -5.0F}, Primitive{.color = glm::vec4(NAN)}, Environment{.exposure = -1.0F});
    for (int round = 0; round < 3; ++round) {
        objects.get<Light>(broken).range -= 0.25F;
        frame();
    }
    CAPTURE(log.text());
    CHECK(warnings() == 6);
    CHECK(log.text().find("'broken': light: the light's range is -1.25") != std::string::npos);
    objects.get<Decal>(broken).size = glm::vec3(2.0F);
    frame();
    CHECK(scene.decal(part_of(broken)).size == glm::vec3(2.0F));
}

TEST_CASE_METHOD(
    ShownWorld,
    "an emitter starts from its preset, bursts on demand, and its particles outlive it") {
    const Object gun = objects.spawn(
        Transform{.position = {5, 0, 0}},
        Emitter{.preset = EmitterPreset::sparks, .emitting = false, .lifetime = glm::vec2(1.0F)});
    objects.get<Emitter>(gun).burst(7);
    frame();
    const xgfx::Node node = part_of(gun);
    CHECK(scene.emitter(node).gravity == xgfx::spark_emitter().gravity);
    CHECK(scene.particle_count(node) == 7);
    objects.get<Emitter>(gun).burst(3);
    frame();
    CHECK(scene.particle_count(node) == 10);

    objects.kill(gun);
    frame();
    CHECK(scene.particle_count(node) == 10);
    CHECK(is_near(scene.world_matrix(node).position(), {5, 0, 0}));
    frame(1.0F, 1.0F);
    CHECK(!scene.contains(node));
}

TEST_CASE_METHOD(ShownWorld,
                 "after a load a fire is burning and an explosion does not come again") {
    objects.spawn(Name{"fire"}, Emitter{.rate = 100.0F, .lifetime = glm::vec2(1.0F)});
    objects.spawn(Name{"blast"}, Emitter{.rate = 0.0F, .bursts = {{.count = 40}}});
    const auto particles = [&](const char* name) {
        return scene.particle_count(part_of(world.get(name)));
    };
    frame();
    CHECK(particles("blast") == 40);
    save_and_load();
    frame();
    CHECK(particles("blast") == 0);
    CHECK(particles("fire") >= 99);

    for (const bool is_on : {false, true}) {
        objects.get<Emitter>(world.get("blast")).emitting = is_on;
        frame();
    }
    CHECK(particles("blast") == 40);
}

TEST_CASE_METHOD(
    ShownWorld,
    "the environment with the highest priority counts, then the newest, then the game's") {
    scene.set_environment({.exposure = 9.0F});
    scene.set_effects({.depth_of_field = xgfx::DepthOfField()});
    const Object cave = objects.spawn(
        Environment{.exposure = 3.0F, .effects = Effects{.bloom = 0.5F}, .priority = 1});
    const Object island = objects.spawn(Environment{.exposure = 1.0F});
    const Object town = objects.spawn(Environment{.sky = Sky(), .fog = Fog(), .exposure = 2.0F});
    frame();
    CHECK(scene.environment().exposure == 3.0F);
    CHECK(scene.effects().bloom.value_or(xgfx::Bloom()).strength == 0.5F);
    CHECK(scene.effects().depth_of_field);
    objects.kill(cave);
    frame();
    CHECK(scene.environment().exposure == 2.0F);
    CHECK((scene.environment().sky && scene.environment().fog && !scene.effects().bloom));
    objects.kill(town);
    objects.kill(island);
    frame();
    CHECK(scene.environment().exposure == 9.0F);
}

TEST_CASE("a game goes the same way with a view and without") {
    const auto play = [](World& world, View* view) {
        world.objects.spawn(Transform{.position = {0, -0.5F, 0}}, Primitive{.size = {9, 1, 9}},
                            Collider{});
        world.objects.spawn(Transform{}, Character{.velocity = {1, 0, 0}}, Light{.flicker = 0.5F},
                            Emitter{});
        for (int round = 0; round < 20; ++round) {
            world.tick({0.1F});
            if (view != nullptr) {
                view->update({0.1F, 0.5F});
            }
        }
        return save_to_bytes(world);
    };
    ShownWorld shown;
    World unseen;
    CHECK(play(shown.world, &shown.view) == play(unseen, nullptr));
}

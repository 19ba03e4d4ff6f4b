// A view of a world: frames, components, loading, and the game's own nodes and assets.

#include <xworld/view.hpp>
#include <xworld/xworld.hpp>

#include <xgfx/shapes.hpp>
#include <xoal/xoal.hpp>

#include "compat/check.hpp"

TEST_CASE("a view draws, picks and plays a world's objects between their ticks") {
    xoal::Mixer mixer({.headless = true});
    xworld::World world;
    xworld::View view(world, {.mixer = &mixer, .renderer = nullptr, .arrivals_per_frame = 100});
    view.add_model("made/rock",
                   xgfx::Model({.nodes = {{.name = "top", .mesh = 0}},
                                .meshes = {{.tiles = {xgfx::box_mesh().tiles()[0]}}}}));
    view.add_sound("made/hush", xoal::Sound(std::vector<float>(48'000)));
    const xworld::Object rock =
        world.objects.spawn(xworld::Transform{}, xworld::Model{"made/rock"});
    const xworld::Object torch = world.objects.spawn(
        xworld::Parent{.object = rock},
        xworld::Light{
            .color = {1.0F, 0.5F, 0.2F}, .intensity = 4, .shadows = true, .flicker = 0.3F},
        xworld::Emitter{.preset = xworld::EmitterPreset::fire, .rate = 40},
        xworld::Sound{.asset = "made/hush", .loop = true});
    world.objects.spawn(xworld::Environment{.exposure = 2, .priority = 1});
    view.wait();

    world.objects.get<xworld::Transform>(rock).position.x = 4;
    world.objects.get<xworld::Emitter>(torch).burst(50);
    world.objects.get<xworld::Sound>(torch).play();
    world.tick({0.1F});
    view.update({0.05F, 0.5F});
    mixer.update(0.05F);

    xgfx::Scene& scene = view.scene();
    CHECK_CLOSE(view.transform(torch).position, glm::vec3(2, 0, 0));
    CHECK(scene.parent(view.node(torch)) == view.node(rock));
    CHECK(view.object_of(scene.part(view.instance(rock), "top")) == rock);
    CHECK(scene.environment().exposure == 2);
    CHECK(mixer.stats().voices == 1);
}

// Rigid bodies in a world: a wrecking ball, a wall of crates, a bridge on hinges and a ragdoll.

#include <xgfx/import.hpp>
#include <xworld/physics.hpp>
#include <xworld/ragdolls.hpp>
#include <xworld/view.hpp>
#include <xworld/xworld.hpp>

#include "common/stage.hpp"

namespace {

using xworld::Collider;
using xworld::Joint;
using xworld::Object;
using xworld::Primitive;
using xworld::PrimitiveShape;
using xworld::RigidBody;
using xworld::Transform;

constexpr const char* usage = R"(usage: physics [--lines] [FLAGS]

A wrecking ball swings into a wall of crates. Space throws a ball at the cursor.

  --lines                Start with the debug lines shown.)";

constexpr glm::vec4 stone{0.42F, 0.4F, 0.36F, 1};
constexpr glm::vec4 timber{0.2F, 0.1F, 0.045F, 1};
constexpr glm::vec4 iron{0.07F, 0.08F, 0.1F, 1};

// A collider takes the shape of the primitive beside it. With a `RigidBody` as well, it moves.
template <typename... More>
Object add(xworld::World& world, const Transform& place, const Primitive& look,
           const More&... more) {
    return world.objects.spawn(place, look, Collider{}, more...);
}

void add_wall(xworld::World& world) {
    for (int row = 0; row < 6; ++row) {
        for (int column = row; column < 12 - row; column += 2) {
            const glm::vec3 place =
                glm::vec3(glm::ivec3(0, row, column)) * glm::vec3(0, 0.7F, 0.37F);
            const glm::vec3 color =
                glm::vec3(0.75F, 0.36F, 0.1F) * world.random.between(0.6F, 1.1F);
            add(world, {place + glm::vec3(0.6F, 0.35F, -1.85F)},
                {.size = glm::vec3(0.7F), .color = {color, 1}}, RigidBody{.mass = 8});
        }
    }
}

void add_wrecking_ball(xworld::World& world) {
    const glm::vec3 pivot(0, 5.6F, 0);
    add(world, {pivot + glm::vec3(0, 0.2F, -1.4F)}, {.size = {0.3F, 0.3F, 3.8F}, .color = timber});
    add(world, {{0, 2.85F, -3}}, {.size = {0.28F, 5.7F, 0.28F}, .color = timber});
    // The ball and its rod are one body, which turns about the object's origin.
    const Object arm =
        world.objects.spawn(Transform{pivot, glm::angleAxis(-1.3F, glm::vec3(0, 0, 1))},
                            RigidBody{.mass = 400}, Joint{.axis = {0, 0, 1}});
    add(world, {{0, -2, 0}}, {PrimitiveShape::cylinder, {0.08F, 3.8F, 0.08F}, iron},
        xworld::Parent{arm});
    add(world, {{0, -4.3F, 0}}, {PrimitiveShape::sphere, glm::vec3(1.4F), iron, 0.35F},
        xworld::Parent{arm});
}

void add_bridge(xworld::World& world) {
    for (const float x : {-8.0F, -2.0F}) {
        add(world, {{x, 0.9F, -3}}, {.size = {1, 1.8F, 1.8F}, .color = stone});
    }
    // The planks zigzag at first, which gives the bridge its slack.
    Object last;
    for (int plank = 0; plank < 10; ++plank) {
        const glm::quat tilt = glm::angleAxis(plank % 2 == 0 ? -0.25F : 0.25F, glm::vec3(0, 0, 1));
        last = add(world, {{-7.25F + 0.5F * static_cast<float>(plank), 1.7F, -3}, tilt},
                   {.size = {0.44F, 0.07F, 1.5F}, .color = timber * glm::vec4(2, 2, 2, 1)},
                   RigidBody{.mass = 10, .linear_damping = 1},
                   Joint{.other = last, .anchor = {-0.258F, 0, 0}, .axis = {0, 0, 1}});
    }
    add(world, {{-2.45F, 1.76F, -3}}, {.size = {0.1F, 0.1F, 1.5F}, .color = iron},
        RigidBody{.kinematic = true}, Joint{.other = last, .axis = {0, 0, 1}});
    add(world, {{-6.2F, 2.3F, -3}, glm::angleAxis(1.57F, glm::vec3(1, 0, 0))},
        {PrimitiveShape::cylinder, {0.7F, 0.9F, 0.7F}, {0.55F, 0.06F, 0.04F, 1}},
        RigidBody{.mass = 20});
}

void physics(examples::Arguments& arguments) {
    bool shows_lines = arguments.flag("--lines");
    examples::StageOptions options(arguments, "xengine: physics");
    options.keys = {{"Space", "Throw a ball"},
                    {"R", "Let the knight get up"},
                    {"L", "Debug lines", [&] { return shows_lines; }}};
    arguments.finish();

    xworld::World world({.importer = xgfx::cook_asset});
    xworld::Physics physics(world);
    xworld::Ragdolls ragdolls(world);
    xworld::View view(world);
    world.objects.spawn(xworld::Environment{
        .sun = {.direction = {-0.6F, -0.7F, -0.25F}, .intensity = 0.95F, .shadow_distance = 40},
        .sky = xworld::Sky{.ground = {0.6F, 0.7F, 0.82F}},
        .fog = xworld::Fog{.start = 20, .end = 90}});
    add(world, {{0, -0.5F, 0}},
        {.size = {300, 1, 300}, .color = {0.2F, 0.3F, 0.11F, 1}, .casts_shadow = false});
    add_wall(world);
    add_wrecking_ball(world);
    add_bridge(world);
    const Object knight =
        world.objects.spawn(Transform{{2.4F, 0, 1.3F}}, xworld::Model{"character.glb"},
                            xworld::Character{}, xworld::Animation{});
    world.objects.on<xworld::Character, xworld::Impact>(
        [&](Object self, xworld::Character& /*character*/, const xworld::Impact& hit) {
            if (hit.speed > 1.5F) {
                world.objects.add(self, xworld::Ragdoll{.velocity = hit.normal * 3.0F});
            }
        });
    view.wait();

    examples::Stage stage(options);
    examples::Orbit orbit({{-6.3F, 0, -2}, {4.2F, 5.6F, 2}},
                          {.direction = {-0.35F, -0.25F, -1}, .margin = 1});
    std::vector<xgame::PhysicsLine> lines;
    for (xgame::FixedStep clock; const auto frame = stage.next_frame();) {
        const mingl::Input& input = stage.input();
        const xgfx::Camera camera = orbit.follow(input, frame->size);
        if (input.pressed(mingl::Key::space)) {
            const xcore::Ray ray = camera.ray(input.cursor(), frame->size);
            add(world, {ray.origin},
                {PrimitiveShape::sphere, glm::vec3(0.4F), {0.05F, 0.2F, 0.7F, 1}},
                RigidBody{
                    .mass = 5, .bounce = 0.4F, .velocity = glm::normalize(ray.direction) * 35.0F});
        }
        if (input.pressed(mingl::Key::r)) {
            world.objects.remove<xworld::Ragdoll>(knight);
        }
        shows_lines = shows_lines != input.pressed(mingl::Key::l);

        for (clock.advance(frame->seconds); clock.next_tick();) {
            world.tick({clock.tick_seconds()});
        }
        view.update({frame->seconds, clock.fraction()});
        ragdolls.update(view, {frame->seconds, clock.fraction()});
        stage.draw(view.scene(), camera);
        if (shows_lines) {
            lines.clear();
            physics.bodies().draw(lines);
            for (const xgame::PhysicsLine& line : lines) {
                stage.overlay().world_line(line.from, line.to,
                                           {.color = line.color, .depth_test = false});
            }
        }
    }
}

}  // namespace

int main(int argc, char** argv) {
    return examples::run(argc, argv, usage, physics);
}

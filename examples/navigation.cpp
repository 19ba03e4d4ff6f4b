// A crowd finds its way through a door, up the stairs, round the mud and down a jump.

#include <xgame/navigation/crowd.hpp>

#include "common/stage.hpp"

namespace {

constexpr const char* usage = R"(usage: navigation [--count N] [--skip SECONDS] [FLAGS]

Walkers wander over a navigation mesh. Space shuts and opens the door.

  --count N              How many walk. The default is 16.
  --skip SECONDS         Start that far in.)";

constexpr glm::vec4 sand{0.62F, 0.55F, 0.42F, 1.0F};
constexpr glm::vec4 stone{0.55F, 0.53F, 0.5F, 1.0F};
constexpr glm::vec4 wood{0.4F, 0.2F, 0.08F, 1.0F};
constexpr glm::vec3 puddle{4, 0, 3};
constexpr int mud = 1;

// The level is described once, for the eye and for the feet.
struct Level {
    struct Block {
        xgfx::Node node;
        xgame::Collider collider;
    };

    Block add(const glm::vec3& lower, const glm::vec3& upper, const glm::vec4& color) {
        const xcore::Transform place{(lower + upper) / 2.0F};
        return {scene.add(xgfx::box_mesh(upper - lower), scene.add_material({.color = color}),
                          {.position = place.position}),
                solids.add(xgame::Shape::box(upper - lower), {place})};
    }

    xgfx::Scene scene;
    xgame::CollisionWorld solids;
};

struct Walker {
    xgame::CharacterController controller;
    xgame::NavAgent agent;
    xgfx::Node node;
};

void build(Level& level) {
    level.add({-10, -0.5F, -7}, {10, 0, 7}, sand);
    level.add({-3.2F, 0, -7}, {-2.8F, 1.2F, 1}, stone);  // The wall, on each side of the door.
    level.add({-3.2F, 0, 2.2F}, {-2.8F, 1.2F, 7}, stone);
    level.add({3, 2.4F, -7}, {10, 2.6F, -2}, stone);  // The upper floor.
    for (const glm::vec3 foot : {glm::vec3(3, 0, -2.4F), {9.6F, 0, -2.4F}, {9.6F, 0, -7}}) {
        level.add(foot, foot + glm::vec3(0.4F, 2.4F, 0.4F), stone);
    }
    for (int step = 1; step <= 13; ++step) {
        const auto count = static_cast<float>(step);
        level.add({0.3F * count - 1.2F, 0, -7}, {0.3F * count - 0.9F, 0.2F * count, -5}, stone);
    }
    for (const glm::vec3 foot : {glm::vec3(-8, 0, -4), {-6.5F, 0, 3}, {0, 0, -2}}) {
        level.add(foot, foot + 1.0F, wood);
    }
}

xgfx::Node show_mesh(xgfx::Scene& scene, const xgame::NavDrawing& drawing) {
    xgfx::Tile tile;
    for (const auto& [corners, color] : drawing.triangles) {
        tile.positions.insert(tile.positions.end(), corners.begin(), corners.end());
        tile.colors.insert(tile.colors.end(), 3, color);
    }
    const xgfx::Node node = scene.add(xgfx::Mesh({.tiles = {tile}, .generate_lods = false}),
                                      scene.add_material({.alpha_mode = xgfx::AlphaMode::blended}));
    scene.set_casts_shadow(node, false);
    return node;
}

glm::vec3 somewhere(xgame::NavMesh& mesh, xcore::Random& random) {
    const glm::vec3 place{random.between(-9, 9), random.chance(0.5F) ? 2.6F : 0,
                          random.between(-6, 6)};
    const glm::vec3 ground = mesh.nearest_point(place, 5.0F).value_or(glm::vec3(0));
    return glm::distance(ground, puddle) > 2.5F ? ground : somewhere(mesh, random);
}

struct Demo {
    explicit Demo(int count) {
        build(level);
        door = level.add({-3.1F, 0, 1}, {-2.9F, 1.2F, 2.2F}, wood);
        mesh.add_volume({xgame::Shape::cylinder(2, 1), {puddle}, mud});
        mesh.add_link({.start = {8, 2.6F, -2.6F}, .end = {8, 0, -0.3F}, .both_ways = false});
        set_door(false);

        const xgfx::Mesh body = xgfx::capsule_mesh({.radius = 0.3F, .height = 1.8F});
        const xgfx::Material red =
            level.scene.add_material({.color = {0.8F, 0.12F, 0.06F, 1}, .roughness = 0.5F});
        while (std::ssize(walkers) < count) {
            walkers.push_back({xgame::CharacterController(somewhere(mesh, random)),
                               {.speed = random.between(2, 3.5F), .filter = {.costs = {1, 6}}},
                               level.scene.add(body, red)});
        }
    }

    void set_door(bool shut) {
        is_shut = shut;
        level.solids.set_layers(door.collider, shut ? 1 : 0);  // The mesh notices by itself.
        level.scene.set_visible(door.node, shut);
        outline = {};
        mesh.draw(outline);
        if (mesh_node) {
            level.scene.remove(mesh_node);
        }
        mesh_node = show_mesh(level.scene, outline);
    }

    void tick(float seconds) {
        for (Walker& walker : walkers) {
            const xgame::NavStatus status = walker.agent.status;
            if (status != xgame::NavStatus::moving && status != xgame::NavStatus::crossing) {
                walker.agent.go_to(somewhere(mesh, random));
            }
            crowd.add(walker.agent, walker.controller);
        }
        crowd.steer(mesh, seconds);
        for (Walker& walker : walkers) {
            walker.agent.move(walker.controller, level.solids, seconds);
            level.scene.set_transform(walker.node, walker.controller.transform());
        }
    }

    void draw_lines(xgfx::Overlay& overlay) const {
        xgame::NavDrawing drawing{outline.lines};
        for (std::size_t index = 0; index < walkers.size(); index += 2) {
            drawing.add_path(walkers[index].agent.path.points);
        }
        for (const auto& [from, to, color] : drawing.lines) {
            overlay.world_line(from, to, {.color = color, .width = 1.5F});
        }
    }

    Level level;
    xgame::NavMesh mesh{level.solids};
    xgame::Crowd crowd;
    std::vector<Walker> walkers;
    xcore::Random random{4};
    Level::Block door;
    bool is_shut = false;
    xgame::NavDrawing outline;
    xgfx::Node mesh_node;
};

void navigation(examples::Arguments& arguments) {
    const int count = arguments.integer("--count", 1, 200).value_or(16);
    const int skip = arguments.integer("--skip", 0, 600).value_or(0);
    examples::StageOptions options(arguments, "xengine: navigation");
    options.keys = {{"Space", "Shut or open the door"}};
    arguments.finish();

    Demo demo(count);
    for (int ticks = 0; ticks <= 60 * skip; ++ticks) {
        demo.tick(1.0F / 60);
    }
    const auto step = [&demo](mingl::Window& window, const mingl::Frame& frame) {
        if (window.input().pressed(mingl::Key::space)) {
            demo.set_door(!demo.is_shut);
        }
        demo.tick(std::min(frame.seconds, 0.05F));
    };
    const examples::Orbit orbit({{-10, 0, -7}, {10, 4.5F, 7}},
                                {.direction = {0.3F, -0.9F, -1.0F}, .margin = 1.0F});
    examples::show(options, demo.level.scene, orbit, step,
                   [&demo](examples::Stage& stage) { demo.draw_lines(stage.overlay()); });
}

}  // namespace

int main(int argc, char** argv) {
    return examples::run(argc, argv, usage, navigation);
}

// Many plain nodes that share a mesh and a material become one draw call by themselves.

#include "common/stage.hpp"

namespace {

constexpr const char* usage = R"(usage: instancing [--count N] [FLAGS]

Draws a block of cubes, each a node of its own. Space stops and starts the wave.

  --count N              How many. The default is 32768.)";

struct Cube {
    xgfx::Node node;
    glm::vec3 home;
};

std::vector<Cube> add_cubes(xgfx::Scene& scene, int count) {
    const xgfx::Mesh mesh = xgfx::box_mesh();
    const xgfx::Material material = scene.add_material({});
    const int side = static_cast<int>(std::ceil(std::cbrt(count) - 1e-9));

    std::vector<Cube> cubes;
    for (int index = 0; index < count; ++index) {
        const glm::ivec3 cell(index % side, index / side / side, index / side % side);
        const glm::vec3 share = (glm::vec3(cell) + 0.5F) / static_cast<float>(side);
        const glm::vec3 home = (share - 0.5F) * (2.0F * static_cast<float>(side));
        const xgfx::Node node = scene.add(mesh, material, {.position = home});
        scene.set_tint(node, {share * share * 0.95F + 0.05F, 1.0F});
        cubes.push_back({node, home});
    }
    return cubes;
}

void instancing(examples::Arguments& arguments) {
    const int count = arguments.integer("--count", 1, 4'000'000).value_or(32768);
    examples::StageOptions options(arguments, "xengine: instancing");
    options.keys = {{"Space", "Stop or start the wave"}};
    arguments.finish();

    xgfx::Scene scene;
    const std::vector<Cube> cubes = add_cubes(scene, count);
    const xcore::Aabb at_rest = scene.bounds();
    const examples::Orbit orbit({at_rest.lower - 1.0F, at_rest.upper + 1.0F},
                                {.direction = {-0.7F, -0.5F, -1.0F}, .margin = 1.02F});

    bool waving = true;
    float time = 0.0F;
    examples::show(options, scene, orbit, [&](mingl::Window& window, const mingl::Frame& frame) {
        waving = waving != window.input().pressed(mingl::Key::space);
        if (!waving) {
            return;
        }
        time += frame.seconds;
        for (const Cube& cube : cubes) {
            const float wave = std::sin(0.2F * glm::length(cube.home) - 2.0F * time);
            scene.set_transform(cube.node,
                                {.position = cube.home + glm::vec3(0.0F, 0.5F * wave, 0.0F),
                                 .rotation = glm::angleAxis(0.4F * wave, glm::vec3(0, 1, 0)),
                                 .scale = glm::vec3(1.1F + 0.35F * wave)});
        }
    });
}

}  // namespace

int main(int argc, char** argv) {
    return examples::run(argc, argv, usage, instancing);
}

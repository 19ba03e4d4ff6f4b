#include <xgfx/import.hpp>

#include "xgfx/occlusion/twins.hpp"

using namespace xgfx;

namespace {

/// Rooms of 8 by 8 m, which are four to a side, with random things in them.
struct RandomLevel : test::Twins {
    RandomLevel(std::uint64_t seed, int samples, const glm::vec3& place)
        : Twins(samples), random(seed) {
        root = scene.add_empty({place, turn(random.between(0.0F, 6.0F))});
        camera.field_of_view = 1.1F;
    }

    static glm::quat turn(float radians) { return glm::angleAxis(radians, glm::vec3(0, 1, 0)); }

    /// Calls `add(placement)` for each piece of wall.
    void for_each_wall(const std::function<void(const Placement&)>& add) {
        for (int index = 0; index < 80; ++index) {
            const glm::vec2 at(index / 2 % 8 * 4 + 2, index / 16 * 8);
            const auto quarters = static_cast<float>(index % 2 + 2 * random.below(2));
            add({index % 2 == 0 ? glm::vec3(at.x, 0, at.y) : glm::vec3(at.y, 0, at.x),
                 turn(glm::radians(90.0F) * quarters),
                 {random.below(4) == 0 ? -1 : 1, 1, 1},
                 root});
        }
    }

    void add_walls() {
        Tile doorway;
        test::add_box(doorway, {{-2, 0, -0.2F}, {-0.7F, 4, 0.2F}});
        test::add_box(doorway, {{0.7F, 0, -0.2F}, {2, 4, 0.2F}});
        test::add_box(doorway, {{-0.8F, 2.5F, -0.3F}, {0.8F, 4, 0.3F}});
        const Mesh bricks({{test::brick_wall()}});
        const std::array meshes{bricks, bricks, bricks, Mesh({{doorway}}),
                                Mesh({{test::bumpy_sheet(true, 12)}})};
        const std::array materials{
            scene.add_material({.shading = Shading::blinn_phong}),
            scene.add_material({.shading = Shading::blinn_phong, .double_sided = true})};
        for_each_wall([&](const Placement& placement) {
            scene.add(meshes.at(random.below(meshes.size())), materials.at(random.below(2)),
                      placement);
        });
        scene.add(plane_mesh({32, 32}), materials[0], {.position = {16, 0, 16}, .parent = root});
    }

    [[nodiscard]] glm::vec3 random_place() {
        return random.vector(0.0F, 1.0F) * glm::vec3(32, 3.5F, 32);
    }

    void add_things(bool movers_cast_shadows = true) {
        const std::array meshes{box_mesh(), sphere_mesh({.segments = 16, .rings = 10})};
        const std::array materials{unlit(glm::vec3(1.0F)), unlit(glm::vec3(1.0F)),
                                   scene.add_material({.color = {1, 1, 1, 0.5F},
                                                       .shading = Shading::unlit,
                                                       .alpha_mode = AlphaMode::blended})};
        for (int index = 0; index < 150; ++index) {
            const Node thing =
                scene.add(meshes.at(random.below(2)), materials.at(random.below(3)),
                          {random_place(), random.rotation(), random.vector(0.1F, 1.0F), root});
            scene.set_tint(thing, {random.vector(0.0F, 1.0F), 1.0F});
            if (index < 10) {
                scene.set_casts_shadow(thing, movers_cast_shadows);
                movers.push_back(thing);
            }
        }
    }

    void add_lamps(bool with_shadows) {
        for (int index = 0; index < 10; ++index) {
            scene.add_light({.color = random.vector(0.5F, 3.0F),
                             .range = random.between(1.5F, 4.0F),
                             .shadows = with_shadows && index % 2 == 0},
                            {.position = random_place(), .parent = root});
        }
    }

    /// Flies through walls and all, and gives the share of the nodes in view that were left out.
    float fly(int frames) {
        const xcore::Affine world = scene.world_matrix(root);
        const glm::vec3 from = random.vector(0.0F, 1.0F) * glm::vec3(8, 3, 8) + 0.3F;
        const glm::vec3 to =
            random.vector(0.0F, 1.0F) * glm::vec3(8, 3, 8) + glm::vec3(12, 0.3F, 12);
        std::size_t hidden = 0;
        std::size_t all = 0;
        for (int frame = 0; frame < frames; ++frame) {
            CAPTURE(frame);
            for (const Node mover : movers) {
                scene.set_position(mover, random_place());
            }
            scene.update(0.02F);
            const float share = static_cast<float>(frame) / static_cast<float>(frames);
            camera.position = transform_point(world, glm::mix(from, to, share));
            camera.look_at(
                transform_point(world, glm::vec3(22, 1, 22) + random.vector(-6.0F, 6.0F)));
            hidden += occluded();
            all += plain.stats().objects_drawn;
        }
        return static_cast<float>(hidden) / static_cast<float>(all);
    }

    test::Random random;
    Node root;
    std::vector<Node> movers;
};

void check_random_level(std::uint64_t seed, int frames, bool with_shadows, bool with_effects) {
    CAPTURE(seed);
    RandomLevel level(seed, seed % 2 == 0 ? 4 : 1,
                      seed % 3 == 0 ? glm::vec3(-7000, 200, 4000) : glm::vec3(0.0F));
    const float lod_error = std::array{0.0F, 4.0F, 0.5F, 0.0F, 1.0F}.at(seed % 5);
    level.set_lod_error(lod_error);
    level.add_walls();
    // A shadow that waits for its lamp to show is drawn with the levels of detail of that frame.
    level.add_things(lod_error == 0.0F);
    level.add_lamps(with_shadows);
    if (with_effects) {
        level.scene.add_probe({}, {.position = {12, 2, 12}, .parent = level.root});
        level.scene.set_effects(
            {.ambient_occlusion = AmbientOcclusion{}, .reflections = Reflections{}});
        level.scene.add(plane_mesh({32, 32}),
                        level.scene.add_material({.metallic = 1.0F, .roughness = 0.1F}),
                        {.position = {16, 0.1F, 16}, .parent = level.root});
    }
    CHECK(level.fly(frames) > 0.25F);
}

}  // namespace

TEST_CASE("In random levels with a moving camera, much is left out and no pixel changes") {
    std::uint64_t seed = 0;
    test::for_each_simd_target([&] { check_random_level(++seed, 8, true, false); });
}

// Shadow maps are drawn relative to the eye, so one that is drawn later now and then rounds a texel
// the other way. The lamps here have none.
TEST_CASE("No pixel changes in a long flight through each of many random levels", "[.][long]") {
    for (std::uint64_t seed = 100; seed < 124; ++seed) {
        check_random_level(seed, 60, false, seed % 7 == 0);
    }
}

TEST_CASE("Occlusion culling allocates nothing once it has seen the meshes") {
    RandomLevel level(7, 1, glm::vec3(0.0F));
    level.set_lod_error(0.0F);
    level.add_walls();
    level.add_things();
    const auto look_round = [&] {
        for (const float radians : {0.0F, 2.0F, 4.0F}) {
            level.camera.position =
                transform_point(level.scene.world_matrix(level.root), {12, 1, 12});
            level.camera.rotation = RandomLevel::turn(radians);
            level.culling.draw(level.scene, level.camera);
        }
    };
    look_round();
    look_round();
    CHECK(test::count_allocations(look_round) == 0);
    CHECK(level.culling.stats().objects_occluded > 0);
}

TEST_CASE("The rooms of a dungeon kit hide most of each other", "[assets]") {
    RandomLevel level(5, 4, glm::vec3(0.0F));
    const auto load = [](const std::string& name) {
        return import_model(test::assets() / "models" / (name + ".glb"));
    };
    const Model wall = load("wall");
    const Model doorway = load("wall_doorway");
    const Model floor = load("floor_tile_large");
    level.for_each_wall([&](const Placement& placement) {
        level.scene.add(level.random.below(4) == 0 ? doorway : wall, placement);
    });
    for (int index = 0; index < 64; ++index) {
        level.scene.add(floor, {.position = glm::vec3(index % 8 * 4 + 2, 0, index / 8 * 4 + 2),
                                .parent = level.root});
    }
    level.add_things();
    CHECK(level.fly(16) > 0.6F);
}

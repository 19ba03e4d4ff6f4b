#include "draw/draw_scene.hpp"

#include "draw/modelling.hpp"

#include <xgfx/shapes.hpp>

#include <algorithm>
#include <numbers>
#include <random>

namespace bench {
namespace {

float angle_of(std::size_t step, std::size_t steps) {
    return 2.0F * std::numbers::pi_v<float> * static_cast<float>(step) / static_cast<float>(steps);
}

xgfx::Mesh make_mesh(Shape shape, int seed) {
    if (shape != Shape::pot) {
        return shape == Shape::cube ? xgfx::box_mesh()
                                    : xgfx::sphere_mesh({.segments = 16, .rings = 13});
    }
    std::vector<glm::vec2> profile{{0.0F, -0.6F}};
    for (int ring = -2; ring <= 2; ++ring) {
        profile.emplace_back(0.25F + 0.35F * noise(seed, ring), 0.25F * static_cast<float>(ring));
    }
    profile.emplace_back(0.0F, 0.6F);
    xgfx::MeshDesc desc;
    desc.tiles.resize(1);
    add_lathe(desc.tiles[0], profile, 8);
    return xgfx::Mesh(std::move(desc));
}

void build_grid(DrawScene& scene) {
    const glm::ivec3 grid = scene.grid;
    for (int index = 0; index < grid.x * grid.y * grid.z; ++index) {
        const glm::ivec3 cell(index % grid.x, index / grid.x % grid.y, index / grid.x / grid.y);
        scene.homes.emplace_back(2 * cell - grid + 1);
        scene.mesh_of.push_back(static_cast<std::uint16_t>(index % scene.shapes));
        scene.material_of.push_back(static_cast<std::uint16_t>(index % scene.materials));
    }
    std::shuffle(scene.material_of.begin(), scene.material_of.end(), std::mt19937(1));
    if (scene.shape == Shape::character) {
        scene.character = make_character();
        scene.actors.swap(scene.homes);
        return;
    }
    scene.yaws.resize(scene.homes.size());
    for (int index = 0; index < scene.shapes; ++index) {
        scene.meshes.push_back(make_mesh(scene.shape, index));
    }
    for (int index = 0; index < scene.materials; ++index) {
        const glm::vec3 hue =
            0.5F + 0.45F * glm::cos(angle_of(index, scene.materials) + glm::vec3(0, 2, 4));
        xgfx::MaterialDesc surface{
            .color = {scene.materials > 1 ? hue : glm::vec3(1.0F), scene.blended ? 0.5F : 1.0F},
            .alpha_mode = scene.blended ? xgfx::AlphaMode::blended : xgfx::AlphaMode::opaque,
            .specular = 0.0F};
        if (index < scene.textures) {
            surface.color_map.image = mottled(32, {4, 4}, index);
        } else if (scene.textures > 0) {
            surface.color_map = scene.surfaces[index % scene.textures].color_map;
        }
        scene.surfaces.push_back(std::move(surface));
    }
}

// Gives the point that lies `share` of the way along a path. It goes on straight beyond the ends.
glm::vec3 point_along(std::span<const glm::vec3> path, float share) {
    float metres = 0.0F;
    for (std::size_t end = 1; end < path.size(); ++end) {
        metres += share * glm::distance(path[end - 1], path[end]);
    }
    for (std::size_t end = 1;; ++end) {
        const float length = glm::distance(path[end - 1], path[end]);
        if (metres <= length || end + 1 == path.size()) {
            return glm::mix(path[end - 1], path[end], metres / length);
        }
        metres -= length;
    }
}

}  // namespace

DrawScene::DrawScene(const SceneDesc& desc) : SceneDesc(desc) {
    for (std::size_t index = 0; index < motions.size(); ++index) {
        const float angle = angle_of(index, motions.size());
        motions.at(index) = {0.3F * glm::vec3(std::cos(angle), std::sin(angle), 0.0F),
                             glm::angleAxis(angle, glm::vec3(0, 1, 0))};
    }

    environment.ambient = {glm::vec3(0.2F), glm::vec3(0.2F)};
    environment.sun.direction = glm::normalize(environment.sun.direction);
    environment.sun.color = glm::vec3(1.0F);
    environment.sun.shadows = sun_shadows;
    environment.sun.shadow_distance = 150.0F;
    if (shape == Shape::dungeon) {
        build_dungeon(*this);
    } else if (shape != Shape::fountain) {
        build_grid(*this);
    }
}

xgfx::EmitterDesc fountain_emitter() {
    static const mingl::Image spark = mottled(8, {1, 1}, 0);
    return {
        .rate = 50'000.0F,
        .prewarm = true,
        .lifetime = {1.5F, 2.5F},
        .speed = {8.0F, 12.0F},
        .spread = 0.6F,
        .gravity = {0.0F, -9.8F, 0.0F},
        .drag = 0.3F,
        .size = 0.06F,
        .size_over_life = {{0.0F, 1.0F}, {1.0F, 0.6F}},
        .color_over_life = {{0.0F, {1.0F, 0.7F, 0.25F, 0.15F}}, {1.0F, {1.0F, 0.1F, 0.02F, 0.3F}}},
        .image = spark,
        .additive = true,
        .softness = 0.0F};
}

std::size_t DrawScene::triangles() const {
    std::size_t indices = 0;
    for (std::size_t object = 0; object < homes.size(); ++object) {
        indices += tile(mesh_of[object]).indices.size();
    }
    for (const xgfx::MeshDesc& part : character.meshes) {
        indices += actors.size() * part.tiles.front().indices.size();
    }
    return indices / 3;
}

xgfx::Camera DrawScene::camera(std::size_t frame) const {
    xgfx::Camera camera{
        .field_of_view = glm::radians(60.0F), .near_plane = 0.5F, .far_plane = far_plane};
    const auto count = static_cast<float>(frame);
    if (!walk.empty()) {
        // The mean of a point behind and a point ahead rounds the corners.
        const float share = static_cast<float>(frame % walk_frames) / walk_frames;
        const glm::vec3 behind = point_along(walk, share - 0.012F);
        const glm::vec3 ahead = point_along(walk, share + 0.012F);
        camera.position = (behind + ahead) / 2.0F + glm::vec3(0.0F, 1.7F, 0.0F);
        camera.look_at(camera.position + (ahead - behind) * glm::vec3(1.0F, 0.3F, 1.0F));
        camera.near_plane = 0.1F;
    } else if (orbit_speed > 0.0F) {
        camera.rotation =
            glm::angleAxis(count * frame_seconds * orbit_speed / camera_z, glm::vec3(0, 1, 0));
        camera.position = camera.rotation * glm::vec3(0.0F, 0.0F, camera_z);
    } else {
        camera.position = {0.2F * std::sin(0.05F * count), 0.0F, camera_z};
    }
    return camera;
}

}  // namespace bench

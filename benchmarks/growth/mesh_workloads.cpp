// What a mesh of a million triangles costs.

#include <xcore/error.hpp>
#include <xgame/collision/collision_world.hpp>
#include <xgfx/camera.hpp>
#include <xgfx/occluder_fader.hpp>
#include <xgfx/shapes.hpp>

#include "workload.hpp"

#include <meshoptimizer.h>

#include <random>

namespace bench {
namespace {

// Hills 100 m across, centred on the origin.
xgfx::Tile hills(std::uint32_t side = 708) {
    xgfx::Tile tile;
    for (std::uint32_t vertex = 0; vertex < side * side; ++vertex) {
        const glm::vec2 uv =
            glm::vec2(glm::uvec2(vertex % side, vertex / side)) / static_cast<float>(side - 1);
        const glm::vec2 place = 100.0F * uv - 50.0F;
        const float height = 3.0F * std::sin(0.21F * place.x) * std::cos(0.17F * place.y) +
                             0.3F * std::sin(1.3F * place.x + 0.9F * place.y);
        tile.positions.emplace_back(place.x, height, place.y);
        tile.uv0.push_back(uv);
        if (vertex % side + 1 < side && vertex / side + 1 < side) {
            tile.indices.insert(tile.indices.end(), {vertex, vertex + side, vertex + 1, vertex + 1,
                                                     vertex + side, vertex + side + 1});
        }
    }
    tile.normals.assign(tile.positions.size(), {0, 1, 0});
    return tile;
}

// The same turned hills in a scene and in a collision world, and rays from above to below them.
struct Landscape {
    Landscape() {
        const xgfx::Tile tile = hills();
        const glm::quat turn = glm::angleAxis(0.6F, glm::vec3(0, 1, 0));
        const xgfx::Material material = scene.add_material({});
        ground = scene.add(xgfx::Mesh({.tiles = {tile}, .generate_lods = false}), material,
                           {.rotation = turn});
        world.add(xgame::TriangleMesh(tile.positions, tile.indices),
                  {.transform = {.rotation = turn}});
        hero = scene.add(xgfx::box_mesh(), material);
        std::minstd_rand random(1);
        std::uniform_real_distribution across(-30.0F, 30.0F);
        for (xcore::Ray& ray : rays) {
            ray.origin = {across(random), 20, across(random)};
            ray.direction = glm::vec3{across(random), -5, across(random)} - ray.origin;
        }
        static_cast<void>(scene.raycast(rays.front()));  // The first ray builds the tree.
    }

    const xcore::Ray& next_ray() { return rays[++cast % rays.size()]; }

    // The hero is under the hills, at the ray's end.
    void fade(const xcore::Ray& ray) {
        scene.set_position(hero, ray.at(1.0F));
        xgfx::Camera camera{.position = ray.origin};
        camera.look_at(ray.at(1.0F));
        fader.update(scene, camera, hero, 0.01F);
    }

    // The five rays with which the fader looks for the camera.
    void look_back(const xcore::Ray& ray) const {
        for (const glm::vec3& offset :
             {glm::vec3(0.0F), {0.3F, 0, 0}, {-0.3F, 0, 0}, {0, 0, 0.3F}, {0, 0, -0.3F}}) {
            const glm::vec3 start = ray.at(1.0F) + offset;
            static_cast<void>(world.raycast({start, ray.origin - start}, 1.0F));
        }
    }

    xgfx::Scene scene;
    xgfx::Node ground;
    xgfx::Node hero;
    xgfx::OccluderFader fader;
    xgame::CollisionWorld world;
    std::vector<xcore::Ray> rays{20'000};
    std::size_t cast = 0;
};

// It takes too long to make for each run.
Landscape& landscape() {
    static Landscape shared;
    return shared;
}

Contender with_each_ray(const char* name, void (*use)(Landscape&, const xcore::Ray&)) {
    return {name, [use]() -> Step {
                return [use, &place = landscape()] { use(place, place.next_ray()); };
            }};
}

std::string check_rays() {
    const Landscape& place = landscape();
    float worst = 0.0F;
    for (const xcore::Ray& ray : place.rays) {
        const auto ours = place.scene.raycast(ray, {.ignore = place.hero});
        const auto theirs = place.world.raycast(ray, 1.0F);
        worst = std::max(
            worst, ours && theirs ? glm::distance(ours->position, theirs->position) : INFINITY);
    }
    if (worst > 0.001F) {
        xcore::fail(xcore::ErrorCode::bad_data, "two hits are ", worst, " m apart");
    }
    return xcore::concat("all rays hit, at most ", worst * 1000.0F, " mm apart");
}

std::string check_fader() {
    Landscape& place = landscape();
    place.fade(place.next_ray());
    if (place.scene.tint(place.ground).a == 1.0F) {
        xcore::fail(xcore::ErrorCode::bad_data, "the hills do not fade");
    }
    return "the hills fade";
}

// Halves the triangles seven times and measures nothing. Gives the count of the last level.
std::size_t simplify_directly(const xgfx::Tile& tile) {
    std::vector<glm::vec3> positions = tile.positions;
    std::vector<std::uint32_t> indices = tile.indices;
    for (int level = 0; level < 7; ++level) {
        indices.resize(meshopt_simplify(indices.data(), indices.data(), indices.size(),
                                        &positions[0].x, positions.size(), sizeof(glm::vec3),
                                        indices.size() / 6 * 3, 0.25F, 0, nullptr));
        positions.resize(meshopt_optimizeVertexFetch(positions.data(), indices.data(),
                                                     indices.size(), positions.data(),
                                                     positions.size(), sizeof(glm::vec3)));
    }
    return indices.size() / 3;
}

std::string check_lods() {
    const xgfx::Tile tile = hills(224);
    const xgfx::Mesh mesh({{tile}});
    const std::size_t ours = mesh.tiles(mesh.levels() - 1).front().indices.size() / 3;
    const std::size_t theirs = simplify_directly(tile);
    const std::string found =
        xcore::concat("the last level has ", ours, " triangles, and meshoptimizer's ", theirs);
    if (10 * std::max(ours, theirs) > 11 * std::min(ours, theirs)) {
        xcore::fail(xcore::ErrorCode::bad_data, found);
    }
    return found;
}

Contender with_hills(const char* name, void (*use)(const xgfx::Tile&)) {
    return {name, [use]() -> Step { return [use, tile = hills()] { use(tile); }; }};
}

}  // namespace

std::vector<Workload> growth_mesh_workloads() {
    using xcore::Ray;
    const auto pick = [](Landscape& place, const Ray& ray) {
        static_cast<void>(place.scene.raycast(ray));
    };
    const auto collide = [](Landscape& place, const Ray& ray) {
        static_cast<void>(place.world.raycast(ray, FLT_MAX));
    };
    const auto fade = [](Landscape& place, const Ray& ray) { place.fade(ray); };
    const auto look_back = [](Landscape& place, const Ray& ray) { place.look_back(ray); };
    const auto make_mesh = [](const xgfx::Tile& tile) { const xgfx::Mesh mesh({{tile}}); };
    const auto simplify = [](const xgfx::Tile& tile) { simplify_directly(tile); };
    return {{"growth/raycast",
             {with_each_ray("xengine", pick), with_each_ray("triangle_mesh", collide)},
             check_rays},
            {"growth/fader",
             {with_each_ray("xengine", fade), with_each_ray("triangle_mesh", look_back)},
             check_fader},
            {"growth/lods",
             {with_hills("xengine", make_mesh), with_hills("meshoptimizer", simplify)},
             check_lods}};
}

}  // namespace bench

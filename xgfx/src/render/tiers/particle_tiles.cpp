#include "render/tiers/particle_tiles.hpp"

#include <xcore/profile.hpp>

#include "scene/billboards.hpp"

namespace xgfx::detail {
namespace {

bool has_scene_depth(const Bucket& bucket) {
    return bucket.inputs != nullptr &&
           std::ranges::count(bucket.inputs->uniforms, scene_depth_uniform, &mingl::Uniform::name) >
               0;
}

}  // namespace

ParticleTiles::ParticleTiles() {
    for (const SharedTile& tile : tiles_) {
        tile.mesh->levels.front().tiles.resize(1);
    }
    for (const bool soft : {false, true}) {
        sprite_quads_.at(soft ? 1 : 0).mesh->levels.front().tiles = {
            {.positions{{-1, 1, 0}, {1, 1, 0}, {-1, -1, 0}, {1, -1, 0}},
             .indices{0, 2, 3, 0, 3, 1},
             .normals = std::vector(4, glm::vec3(0, 0, 1)),
             .uv0 = std::vector<glm::vec2>(4),
             .uv1 = std::vector<glm::vec2>(soft ? 4 : 0)}};
    }
}

std::optional<Surface> ParticleTiles::surface_for(const View& view, const Surface& emitter) {
    const Purpose purpose = emitter.purpose;
    const ParticleSystem& system = *emitter.appearance.emitter;
    const Row row = emitter.instance(view, 0).row;
    const xcore::Affine world = view.scene.hierarchy.world(row);
    const glm::vec3 scale = axis_lengths(world);
    if ((purpose != Purpose::color && purpose != Purpose::weighted_color &&
         purpose != Purpose::coverage) ||
        std::min({scale.x, scale.y, scale.z}) < 1e-9F) {
        return std::nullopt;
    }
    const xcore::ProfileScope scope("Particle quads");
    const bool soft = has_soft_edges(system.desc()) && has_scene_depth(emitter.bucket);
    const bool clips = !view.is_hdr && !system.desc().lit;
    const float brightest = clips ? 1.0F / view.scene.environment().exposure : FLT_MAX;
    const QuadRequest request{system, view.camera, view.axes, world, soft, brightest};
    if (view.has_instancing && SpriteInstances::can_show(system.desc())) {
        sprites_.build(request, row);
        if (view.rehearsal != nullptr) {
            sprites_.add_stand_in(row);
        }
        TileUse& quad = sprite_quads_.at(soft ? 1 : 0).use;
        quad.material = emitter.use.material;
        Surface surface(view, emitter.bucket, emitter.draw, purpose, &quad);
        surface.sprites = &sprites_;
        return surface;
    }
    auto& [mesh, use] = tiles_.at(soft ? 1 : 0);
    quads_.build(request, mesh->levels.front().tiles.front());
    if (Tile& tile = mesh->levels.front().tiles.front();
        view.rehearsal != nullptr && tile.indices.empty()) {
        // One triangle without area stands for the particles that are still to come.
        tile = {.positions{glm::vec3(0.0F)},
                .indices{0, 0, 0},
                .normals{glm::vec3(0, 0, 1)},
                .uv0{glm::vec2(0.0F)},
                .uv1 = std::vector<glm::vec2>(soft ? 1 : 0),
                .colors{glm::vec4(0.0F)}};
    }
    ++mesh->revision;
    use.material = emitter.use.material;
    return Surface(view, emitter.bucket, emitter.draw, purpose, &use);
}

}  // namespace xgfx::detail

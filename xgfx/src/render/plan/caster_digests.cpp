#include "render/plan/caster_digests.hpp"

#include "assets/materials.hpp"
#include "terrain/terrain_data.hpp"

namespace xgfx::detail {

void CasterDigests::restart(const SceneView& scene, const Camera& camera, Layers layers) {
    appearances_.resize(scene.appearances.id_count());
    ++view_;
    camera_ = camera;
    layers_ = layers;
}

std::uint64_t CasterDigests::of(const SceneView& scene, Row row, const xcore::Sphere& reach,
                                std::uint64_t refinements) {
    const Appearance& appearance = scene.renderables.appearance(row);
    Known& known = appearances_[appearance_id(scene.renderables.batch(row))];
    if (known.view != view_) {
        known = of(scene, appearance);
    }
    if (known.digest == 0) {
        return 0;
    }
    Digest digest;
    digest.add(known.digest);
    digest.add(std::bit_cast<std::uint64_t>(scene.hierarchy.node_at(row)));
    for (const glm::vec4& matrix_row : scene.hierarchy.world(row).rows) {
        digest.add(matrix_row);
    }
    if (known.reads_tint) {
        digest.add(std::bit_cast<std::uint64_t>(scene.renderables.tints()[row]));
    }
    if (appearance.deforms()) {
        const xanim::Animux& animux = scene.characters.posed_part(row).animux;
        digest.add(&animux.pose());
        digest.add(animux.revision());
    }
    if (has_levels(appearance)) {
        digest.add(refinements);
    }
    // The ground gets finer, and is displaced, round a camera that moves within the lamp's reach.
    if (appearance.terrain && camera_.projection == Projection::perspective) {
        const float displaced = appearance.terrain->displaced_within(camera_);
        const float step = displaced > 0.0F ? displaced / 32.0F : reach.radius / 4.0F;
        if (glm::distance(camera_.position, reach.center) < displaced + reach.radius) {
            digest.add(glm::vec4(glm::round(camera_.position / step) + 0.0F, step));
        }
    }
    return digest.value();
}

CasterDigests::Known CasterDigests::of(const SceneView& scene, const Appearance& appearance) const {
    Known known{view_};
    if (!appearance.casts_shadow || (appearance.layers & layers_) == 0) {
        return known;
    }
    known.reads_tint = appearance.dissolved;
    Digest digest;
    if (appearance.is_billboard()) {
        digest.add(std::bit_cast<glm::vec4>(camera_.rotation));
    }
    for (const TileUse& use : appearance.tiles) {
        const MaterialEntry& entry = scene.materials[use.material];
        if (!use.visible || is_transparent(entry.desc)) {
            continue;
        }
        digest.add(&use.mesh->tiles()[use.tile]);
        digest.add(use.mesh->revision);
        const bool is_cut = entry.desc.alpha_mode == AlphaMode::cutout;
        if (is_cut || entry.vertex_function_hash != 0) {
            known.reads_tint = true;
            digest.add(std::bit_cast<std::uint64_t>(use.material));
            digest.add(entry.revision);
            for_each_slot(entry.desc, [&](const TextureSlot& slot) {
                digest.add(
                    slot.dynamic_image ? scene.dynamic[slot.dynamic_image]->changes.revision() : 0);
            });
        }
        if (entry.vertex_function_hash != 0 || (is_cut && entry.function_hash != 0)) {
            digest.add(std::bit_cast<std::uint64_t>(scene.seconds));
        }
        known.digest = digest.value();
    }
    return known;
}

}  // namespace xgfx::detail

#include "character/character_scene.hpp"

#include <xcore/log.hpp>

#include "character/rest_change.hpp"
#include "mesh/tiles.hpp"

#include <algorithm>

namespace xeditor {

namespace {

void add_scaled(std::vector<glm::vec3>& values, std::span<const glm::vec3> offsets, float weight) {
    for (std::size_t index = 0; index < std::min(values.size(), offsets.size()); ++index) {
        values[index] += weight * offsets[index];
    }
}

void color_by_weights(xgfx::Tile& tile, std::span<const xanim::Influence> influences,
                      std::span<const glm::vec4> joint_colors) {
    tile.colors.assign(
        tile.positions.size(),
        glm::vec4(influences.empty() ? glm::vec3(joint_colors[0]) : glm::vec3(0.0F), 1.0F));
    for (std::size_t vertex = 0; vertex < influences.size(); ++vertex) {
        for (int slot = 0; slot < 4; ++slot) {
            const std::size_t joint = influences[vertex].bones[static_cast<std::size_t>(slot)];
            if (joint < joint_colors.size()) {
                tile.colors[vertex] += glm::vec4(
                    influences[vertex].weights[slot] * glm::vec3(joint_colors[joint]), 0.0F);
            }
        }
    }
}

xgfx::Tile deformed_tile(const xgfx::Tile& source, std::span<const xcore::Affine> palette,
                         std::span<const float> morph_weights) {
    xgfx::Tile tile{.positions = source.positions,
                    .indices = source.indices,
                    .normals = source.normals,
                    .uv0 = source.uv0,
                    .uv1 = source.uv1,
                    .colors = source.colors};
    for (std::size_t index = 0; index < std::min(morph_weights.size(), source.morph_targets.size());
         ++index) {
        if (morph_weights[index] != 0.0F) {
            add_scaled(tile.positions, source.morph_targets[index].positions, morph_weights[index]);
            add_scaled(tile.normals, source.morph_targets[index].normals, morph_weights[index]);
        }
    }
    if (palette.empty()) {
        tile.tangents = source.tangents;
    } else if (source.influences.empty()) {
        xanim::skin_vertices(palette, std::vector<xanim::Influence>(tile.positions.size()),
                             {tile.positions, tile.normals});
    } else {
        xanim::skin_vertices(palette, source.influences, {tile.positions, tile.normals});
    }
    return tile;
}

}  // namespace

CharacterScene::CharacterScene(xgame::Objects& objects)
    : objects_(objects), weights_material_(scene.add_material({.double_sided = true})) {
    // A key light from the front, and a weaker one from behind, show the form from every side.
    scene.set_environment({.sun = {.direction = {-0.4F, -0.65F, -0.65F},
                                   .color = glm::vec3(1.0F),
                                   .intensity = 0.6F,
                                   .shadows = false},
                           .ambient = {.sky = {0.36F, 0.37F, 0.4F}, .ground = {0.2F, 0.19F, 0.18F}},
                           .background = {0.034F, 0.038F, 0.048F, 1.0F}});
    scene.add_light({.kind = xgfx::LightKind::directional, .intensity = 0.3F},
                    {.rotation = glm::angleAxis(glm::radians(-130.0F), glm::vec3(0, 1, 0))});
}

void CharacterScene::show(Mode& mode, const NodePose& pose, const NodePose& skin_pose) {
    bool has_new_textures = false;
    texture_changes_.update([&](Object /*texture*/, const Texture* /*now*/,
                                const Texture* /*before*/) { has_new_textures = true; });
    std::vector<Object> changed;
    material_changes_.update([&](Object material, const Material* /*now*/,
                                 const Material* /*before*/) { changed.push_back(material); });
    for (const auto& [object, material] : materials_) {
        if (has_new_textures || std::ranges::find(changed, object) != changed.end()) {
            scene.set_material_desc(material, material_desc(objects_, object));
        }
    }

    mesh_changes_.update([&](Object object, const PolygonMesh* now, const PolygonMesh* /*before*/) {
        ShownMesh& shown = meshes_[object];
        shown.is_stale = true;
        if (!shown.root) {
            shown.root = scene.add_empty();
        }
        if (now == nullptr) {
            keep_parts(shown, 0);
            scene.remove(shown.root);
            meshes_.erase(object);
        }
    });
    for (auto& [object, shown] : meshes_) {
        const PosedNode* node = pose.find(object);
        scene.set_visible(shown.root, node != nullptr && !node->is_hidden);
        try {
            if (node != nullptr && !node->is_hidden) {
                show_mesh(shown, *node, mode, skin_pose);
            }
        } catch (const xcore::Error& error) {
            scene.set_visible(shown.root, false);
            xcore::log(xcore::LogLevel::warning,
                       xcore::concat("'", node_name(objects_, object),
                                     "' cannot be shown: ", error.what()));
        }
    }
}

void CharacterScene::show_mesh(ShownMesh& shown, const PosedNode& node, Mode& mode,
                               const NodePose& skin_pose) {
    const auto& mesh = objects_.get<const PolygonMesh>(node.object);
    const auto* skin = objects_.find<const Skin>(node.object);
    Deformation wanted;
    xcore::Affine matrix = node.matrix;
    if (mode.deforms_meshes()) {
        wanted.morph_weights = node.morph_weights;
    }
    if (skin != nullptr && mode.deforms_meshes()) {
        matrix = {};
        wanted.joint_colors = mode.joint_colors(*skin);
        for (const SkinJoint& joint : skin->joints) {
            wanted.palette.push_back(skin_pose.matrix(joint.node) * joint.inverse_bind);
        }
    } else if (skin != nullptr) {
        matrix = mesh_matrix(objects_, skin_pose, node.object);
    } else if (const Object carrier = bone_above(objects_, skin_pose, node.object)) {
        wanted.joint_colors = mode.joint_colors(Skin{{SkinJoint{carrier}}});
    }
    scene.set_transform(shown.root, xcore::to_transform(matrix));

    std::vector<std::uint16_t> mirrored_bones;
    if (mesh.mirror && skin != nullptr) {
        mirrored_bones = opposite_joints(objects_, *skin);
    }
    const bool needs_tiles = shown.is_stale || mirrored_bones != shown.mirrored_bones;
    if (needs_tiles) {
        shown.materials = materials_in(objects_);
        shown.tiles = to_tiles(mesh, {shown.materials, mirrored_bones}).tiles;
        shown.mirrored_bones = std::move(mirrored_bones);
        shown.is_stale = false;
    }
    const Deformation& old = shown.deformation;
    if (needs_tiles || wanted.morph_weights != old.morph_weights ||
        wanted.joint_colors != old.joint_colors ||
        !std::ranges::equal(wanted.palette, old.palette, {}, &xcore::Affine::rows,
                            &xcore::Affine::rows)) {
        shown.deformation = std::move(wanted);
        upload(shown);
    }
}

void CharacterScene::upload(ShownMesh& shown) {
    const auto& [palette, morph_weights, joint_colors] = shown.deformation;
    keep_parts(shown, shown.tiles.size());
    for (std::size_t index = 0; index < shown.tiles.size(); ++index) {
        const xgfx::Tile& source = shown.tiles[index];
        xgfx::Tile tile = deformed_tile(source, palette, morph_weights);
        xgfx::Material material = weights_material_;
        if (joint_colors.empty()) {
            material = material_for(
                source.material < 0 ? Object{}
                                    : shown.materials[static_cast<std::size_t>(source.material)]);
        } else {
            color_by_weights(tile, source.influences, joint_colors);
        }
        scene.set_dynamic_mesh(shown.parts[index].second, tile);
        scene.set_material(shown.parts[index].first, material);
    }
}

void CharacterScene::keep_parts(ShownMesh& shown, std::size_t count) {
    for (; shown.parts.size() > count; shown.parts.pop_back()) {
        scene.remove(shown.parts.back().first);
        scene.remove_dynamic_mesh(shown.parts.back().second);
    }
    while (shown.parts.size() < count) {
        const xgfx::DynamicMesh mesh = scene.add_dynamic_mesh();
        shown.parts.emplace_back(scene.add(mesh, weights_material_, {.parent = shown.root}), mesh);
    }
}

xgfx::Material CharacterScene::material_for(Object material) {
    if (!materials_.contains(material)) {
        materials_.emplace(material, scene.add_material(material_desc(objects_, material)));
    }
    return materials_.at(material);
}

std::optional<MeshHit> CharacterScene::raycast(const xcore::Ray& ray) const {
    if (const auto hit = scene.raycast(ray)) {
        for (const auto& [object, shown] : meshes_) {
            if (shown.root == scene.parent(hit->node)) {
                return MeshHit{object, hit->position, hit->normal, hit->distance};
            }
        }
    }
    return std::nullopt;
}

xcore::Aabb CharacterScene::bounds(Object mesh) const {
    const auto found = meshes_.find(mesh);
    return found != meshes_.end() ? scene.bounds(found->second.root) : xcore::Aabb{};
}

}  // namespace xeditor

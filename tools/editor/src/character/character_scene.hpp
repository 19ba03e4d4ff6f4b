#pragma once

#include <xgame/change_tracker.hpp>
#include <xgfx/scene.hpp>

#include "character/character_document.hpp"
#include "character_file/material.hpp"
#include "mesh/polygon_mesh.hpp"

#include <map>

namespace xeditor {

/// Mirrors a character's meshes into a scene. They are morphed and skinned on the CPU, so that any
/// edit shows at once. A mesh becomes tiles again only when it changes, and those are deformed
/// again only when one of its own joints moves.
class CharacterScene {
public:
    explicit CharacterScene(xgame::Objects& objects);

    /// Skins follow `skin_pose`, which differs from `pose` while bones are being placed.
    void show(Mode& mode, const NodePose& pose, const NodePose& skin_pose);
    [[nodiscard]] std::optional<MeshHit> raycast(const xcore::Ray& ray) const;
    [[nodiscard]] xcore::Aabb bounds(Object mesh) const;

    xgfx::Scene scene;

private:
    /// All that a mesh's picture depends on, besides its tiles.
    struct Deformation {
        std::vector<xcore::Affine> palette{};
        std::vector<float> morph_weights{};
        std::vector<glm::vec4> joint_colors{};
    };
    struct ShownMesh {
        xgfx::Node root{};
        std::vector<xgfx::Tile> tiles{};
        std::vector<Object> materials{};  ///< What `Tile::material` counts in.
        std::vector<std::pair<xgfx::Node, xgfx::DynamicMesh>> parts{};
        std::vector<std::uint16_t> mirrored_bones{};
        Deformation deformation{};
        bool is_stale = true;
    };

    void show_mesh(ShownMesh& shown, const PosedNode& node, Mode& mode, const NodePose& skin_pose);
    void upload(ShownMesh& shown);
    void keep_parts(ShownMesh& shown, std::size_t count);
    [[nodiscard]] xgfx::Material material_for(Object material);

    xgame::Objects& objects_;
    xgame::ChangeTracker<PolygonMesh> mesh_changes_{objects_};
    xgame::ChangeTracker<Material> material_changes_{objects_};
    xgame::ChangeTracker<Texture> texture_changes_{objects_};
    std::map<Object, ShownMesh> meshes_;
    std::map<Object, xgfx::Material> materials_;
    xgfx::Material weights_material_;
};

}  // namespace xeditor

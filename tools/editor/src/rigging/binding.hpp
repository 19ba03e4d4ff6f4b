#pragma once

#include "character/nodes.hpp"
#include "mesh/polygon_mesh.hpp"

namespace xeditor {

/// Returns the place of a bone in a mesh's skin, and adds it first if it is missing.
std::uint16_t joint_for(xgame::Objects& objects, const NodePose& rest, xgame::Object mesh,
                        xgame::Object bone);

/// Returns the weights with each bone replaced by its entry in `places`, if it has one.
[[nodiscard]] BoneWeights renumbered(BoneWeights weights, std::span<const std::uint16_t> places);

/// A mesh as it shows at rest, in the model's space, with both halves if it is mirrored.
struct RestSurface {
    std::vector<glm::vec3> positions{};
    std::vector<Triangle> triangles{};
    /// For each position, the mesh's vertex. The positions past the mesh's own are images.
    std::vector<std::uint32_t> vertices{};
};

[[nodiscard]] RestSurface rest_surface(const xgame::Objects& objects, const NodePose& rest,
                                       xgame::Object mesh);

/// Gives meshes automatic weights for all bones that deform, and leaves them where they are. They
/// are solved as one surface, so no crack opens where two meet. Throws if there is no such bone.
void bind_meshes(xgame::Objects& objects, std::span<const xgame::Object> meshes);

}  // namespace xeditor

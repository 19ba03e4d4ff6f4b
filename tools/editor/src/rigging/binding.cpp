#include "rigging/binding.hpp"

#include "rigging/bone_heat.hpp"

#include <algorithm>
#include <numeric>

namespace xeditor {

using xgame::Object;

std::uint16_t joint_for(xgame::Objects& objects, const NodePose& rest, Object mesh, Object bone) {
    const std::vector<SkinJoint>& joints = objects.get<const Skin>(mesh).joints;
    // A new joint leaves the mesh where the nearest joint above it does.
    xcore::Affine place = mesh_matrix(objects, rest, mesh);
    for (Object above = bone; above; above = rest.parent(above)) {
        if (const auto found = std::ranges::find(joints, above, &SkinJoint::node);
            found != joints.end()) {
            if (above == bone) {
                return static_cast<std::uint16_t>(found - joints.begin());
            }
            place = rest.matrix(above) * found->inverse_bind;
            break;
        }
    }
    objects.get<Skin>(mesh).joints.push_back(
        {bone, inverse_or_identity(rest.matrix(bone)) * place});
    return static_cast<std::uint16_t>(joints.size() - 1);
}

BoneWeights renumbered(BoneWeights weights, std::span<const std::uint16_t> places) {
    for (std::uint16_t& bone : weights.bones) {
        bone = bone < places.size() ? places[bone] : bone;
    }
    return weights;
}

RestSurface rest_surface(const xgame::Objects& objects, const NodePose& rest, Object mesh) {
    const auto& stored = objects.get<PolygonMesh>(mesh);
    const auto* skin = objects.find<Skin>(mesh);
    const std::vector<SkinJoint> joints = skin != nullptr ? skin->joints : std::vector<SkinJoint>{};
    const PolygonMesh expanded =
        stored.mirror ? expand_mirror(stored, opposite_joints(objects, {joints})) : PolygonMesh{};
    const PolygonMesh& whole = stored.mirror ? expanded : stored;

    RestSurface surface{
        {}, triangles_of(whole), std::vector<std::uint32_t>(stored.vertices.size())};
    std::iota(surface.vertices.begin(), surface.vertices.end(), 0U);
    for (std::uint32_t index = 0; stored.mirror && index < stored.vertices.size(); ++index) {
        if (stored.vertices[index].position.x != 0.0F) {
            surface.vertices.push_back(index);
        }
    }
    std::vector<xcore::Affine> palette(joints.size());
    std::ranges::transform(joints, palette.begin(), [&](const SkinJoint& joint) {
        return rest.matrix(joint.node) * joint.inverse_bind;
    });
    const xcore::Affine place = mesh_matrix(objects, rest, mesh);
    for (const MeshVertex& vertex : whole.vertices) {
        const glm::vec3 unbound = xcore::transform_point(place, vertex.position);
        glm::vec3& position = surface.positions.emplace_back(unbound);
        for (int slot = 0; slot < 4; ++slot) {
            const std::size_t joint = vertex.weights.bones[static_cast<std::size_t>(slot)];
            if (vertex.weights.amounts[slot] > 0.0F && joint < palette.size()) {
                position += vertex.weights.amounts[slot] *
                            (xcore::transform_point(palette[joint], vertex.position) - unbound);
            }
        }
    }
    if (xcore::determinant(place) < 0.0F) {
        std::ranges::for_each(surface.triangles, std::ranges::reverse);
    }
    return surface;
}

void bind_meshes(xgame::Objects& objects, std::span<const Object> meshes) {
    const NodePose rest(objects);
    std::vector<BoneShape> bones = bone_shapes(objects, rest);
    std::erase_if(bones, [&](const BoneShape& bone) {
        return !objects.get<const Bone>(bone.object).deforms;
    });
    if (bones.empty()) {
        xcore::reject("there is no bone that deforms, and is not hidden, to bind to");
    }
    RestSurface all;
    std::vector<std::uint32_t> starts;
    for (const Object mesh : meshes) {
        const RestSurface surface = rest_surface(objects, rest, mesh);
        const std::uint32_t start =
            starts.emplace_back(static_cast<std::uint32_t>(all.positions.size()));
        all.positions.insert(all.positions.end(), surface.positions.begin(),
                             surface.positions.end());
        for (const auto& [a, b, c] : surface.triangles) {
            all.triangles.push_back({start + a, start + b, start + c});
        }
    }
    const std::vector<BoneWeights> weights = heat_weights(all.positions, all.triangles, bones);

    for (std::size_t index = 0; index < meshes.size(); ++index) {
        const Object mesh = meshes[index];
        if (objects.find<const Skin>(mesh) == nullptr) {
            objects.add(mesh, Skin{});
        }
        std::vector<std::uint16_t> joints(bones.size());
        std::ranges::transform(bones, joints.begin(), [&](const BoneShape& bone) {
            return joint_for(objects, rest, mesh, bone.object);
        });
        const std::vector<std::uint16_t> opposites =
            opposite_joints(objects, objects.get<const Skin>(mesh));
        // The skin places it from now on, and glTF's validator warns of a transform as well.
        if (std::ranges::none_of(rest.nodes(), [&](const PosedNode& node) {
                return rest.parent(node.object) == mesh;
            })) {
            objects.get<xcore::Transform>(mesh) = {};
        }
        auto& polygons = objects.get<PolygonMesh>(mesh);
        std::size_t next = starts[index];
        for (MeshVertex& vertex : polygons.vertices) {
            vertex.weights = renumbered(weights[next++], joints);
            if (polygons.mirror && vertex.position.x == 0.0F) {
                vertex.weights =
                    mix_weights(vertex.weights, renumbered(vertex.weights, opposites), 0.5F);
            }
        }
    }
}

}  // namespace xeditor

#include "assets/tile_arrays.hpp"
#include "assimp/assimp.hpp"
#include "polygons.hpp"
#include "tile_tools.hpp"

#include <algorithm>

namespace xgfx::importing::assimp {
namespace {

using Skin = std::vector<xanim::Bone>;

template <typename T, typename Convert>
auto converted(const T* first, unsigned count, const Convert& convert) {
    const std::span<const T> source = array_of(first, count);
    std::vector<decltype(convert(*first))> result(source.size());
    std::ranges::transform(source, result.begin(), convert);
    return result;
}

glm::vec2 to_vec2(const aiVector3D& uv) {
    return {uv.x, uv.y};
}

glm::vec4 to_vec4(const aiColor4D& color) {
    return {color.r, color.g, color.b, color.a};
}

// Assimp's morph targets are whole shapes.
std::vector<glm::vec3> differences(const aiVector3D* shape, const std::vector<glm::vec3>& base) {
    std::vector<glm::vec3> moves = converted(shape, static_cast<unsigned>(base.size()), to_vec3);
    for (std::size_t vertex = 0; vertex < moves.size(); ++vertex) {
        moves[vertex] -= base[vertex];
    }
    return moves;
}

Tile read_tile(const aiMesh& mesh, ImportJob& job) {
    const unsigned vertices = mesh.mNumVertices;
    check_element_count(vertices);
    // Assimp shares a mesh between nodes for which it must be copied here.
    constexpr double shape_bytes = 2 * sizeof(glm::vec3);
    job.budget().spend(shape_bytes * vertices * (3.0 + mesh.mNumAnimMeshes), "vertices");
    Tile tile{.positions = converted(mesh.mVertices, vertices, to_vec3),
              .normals = converted(mesh.mNormals, vertices, to_vec3),
              .uv0 = converted(mesh.mTextureCoords[0], vertices, to_vec2),
              .uv1 = converted(mesh.mTextureCoords[1], vertices, to_vec2),
              .colors = converted(mesh.mColors[0], vertices, to_vec4),
              .material = static_cast<int>(mesh.mMaterialIndex)};
    for (const aiFace& face : array_of(mesh.mFaces, mesh.mNumFaces)) {
        const std::span<const unsigned> corners = array_of(face.mIndices, face.mNumIndices);
        if (corners.size() < 3) {
            job.warn("its points and lines are left out");
        } else if (std::ranges::max(corners) >= tile.positions.size()) {
            xcore::reject("it has the index ", std::ranges::max(corners), " but only ",
                          tile.positions.size(), " vertices");
        } else {
            triangulate_indexed(tile.positions, corners, tile.indices);
        }
    }
    convert_classic_vertices(tile);
    detail::fill_in_normals(tile);
    set_tangents(tile, converted(mesh.mTangents, vertices, to_vec3),
                 converted(mesh.mBitangents, vertices, to_vec3));
    for (const aiAnimMesh* shape : array_of(mesh.mAnimMeshes, mesh.mNumAnimMeshes)) {
        if (shape->mNumVertices != vertices) {
            xcore::reject("a morph target has ", shape->mNumVertices, " vertices, not ", vertices);
        }
        tile.morph_targets.push_back({differences(shape->mVertices, tile.positions),
                                      differences(shape->mNormals, tile.normals),
                                      shape->mName.C_Str()});
    }
    return tile;
}

std::size_t place_in(Skin& skin, const xanim::Bone& bone) {
    const auto known = std::ranges::find_if(skin, [&bone](const xanim::Bone& other) {
        return other.joint == bone.joint && other.inverse_bind.rows == bone.inverse_bind.rows;
    });
    if (known != skin.end()) {
        return static_cast<std::size_t>(known - skin.begin());
    }
    skin.push_back(bone);
    return skin.size() - 1;
}

// Adds the mesh's bones to `skin`. A vertex that no bone moves stays with the mesh's own node.
std::vector<xanim::Influence> read_influences(const aiMesh& mesh, std::size_t own_node,
                                              const NodeNames& names, ImportJob& job, Skin& skin) {
    WeightCollector collector(mesh.mNumVertices);
    for (const aiBone* bone : array_of(mesh.mBones, mesh.mNumBones)) {
        const auto node = names.find(bone->mName.C_Str(), false);
        if (!node) {
            xcore::reject("its bone '", bone->mName.C_Str(), "' is not among the nodes");
        }
        const std::size_t place = place_in(skin, {*node, to_affine(bone->mOffsetMatrix)});
        for (const aiVertexWeight& weight : array_of(bone->mWeights, bone->mNumWeights)) {
            collector.add(weight.mVertexId, place, weight.mWeight);
        }
    }
    std::vector<xanim::Influence> influences = collector.finish(job);
    for (xanim::Influence& influence : influences) {
        if (influence.weights == glm::vec4(0.0F)) {
            influence = {.bones = {static_cast<std::uint16_t>(place_in(skin, {own_node}))}};
        }
    }
    return influences;
}

std::vector<const aiMesh*> meshes_of(const aiScene& scene, const aiNode& node) {
    std::vector<const aiMesh*> meshes;
    for (const unsigned index : array_of(node.mMeshes, node.mNumMeshes)) {
        if (index >= scene.mNumMeshes) {
            xcore::reject("it refers to mesh ", index, ", but there are ", scene.mNumMeshes);
        }
        meshes.push_back(scene.mMeshes[index]);
    }
    return meshes;
}

// Assimp has a mesh for each material. Together, a node's are one of ours.
class MeshReader {
public:
    MeshReader(const std::vector<const aiNode*>& nodes, ImportJob& job, ModelDesc& model)
        : names_(nodes), job_(&job), model_(&model) {}

    void give_to_node(const std::vector<const aiMesh*>& meshes, std::size_t index) {
        ModelNode& node = model_->nodes[index];
        for (const aiAnimMesh* shape :
             array_of(meshes.front()->mAnimMeshes, meshes.front()->mNumAnimMeshes)) {
            node.morph_weights.push_back(shape->mWeight);
        }
        const bool skinned = std::ranges::any_of(meshes, &aiMesh::HasBones);
        if (const auto known = unskinned_.find(meshes); known != unskinned_.end()) {
            node.mesh = known->second;
            return;
        }

        node.mesh = static_cast<int>(model_->meshes.size());
        MeshDesc& desc = model_->meshes.emplace_back();
        if (skinned) {
            node.skin = static_cast<int>(model_->skins.size());
            model_->skins.emplace_back();
        } else {
            unskinned_.emplace(meshes, node.mesh);
        }
        for (const aiMesh* mesh : meshes) {
            Tile tile = read_tile(*mesh, *job_);
            if (tile.indices.empty()) {
                continue;
            }
            if (skinned) {
                tile.influences =
                    read_influences(*mesh, index, names_, *job_, model_->skins.back());
            }
            weld_vertices(tile);
            desc.tiles.push_back(std::move(tile));
        }
    }

private:
    NodeNames names_;
    ImportJob* job_;
    ModelDesc* model_;
    std::map<std::vector<const aiMesh*>, int> unskinned_;
};

}  // namespace

void read_meshes(const aiScene& scene, const std::vector<const aiNode*>& nodes, ImportJob& job,
                 ModelDesc& model) {
    MeshReader reader(nodes, job, model);
    for (std::size_t index = 0; index < nodes.size(); ++index) {
        xcore::with_context(xcore::concat("the mesh of '", model.nodes[index].name, "'"), [&] {
            if (const auto meshes = meshes_of(scene, *nodes[index]); !meshes.empty()) {
                reader.give_to_node(meshes, index);
            }
        });
    }
}

}  // namespace xgfx::importing::assimp

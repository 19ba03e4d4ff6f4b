#include "assimp/assimp.hpp"

#include <assimp/commonMetaData.h>

#include <algorithm>

namespace xgfx::importing {

assimp::NodeNames::NodeNames(const std::vector<const aiNode*>& nodes) {
    for (std::size_t index = 0; index < nodes.size(); ++index) {
        const std::string name = nodes[index]->mName.C_Str();
        by_having_mesh_.at(nodes[index]->mNumMeshes > 0 ? 1 : 0).emplace(name, index);
    }
}

std::optional<std::size_t> assimp::NodeNames::find(std::string_view name, bool with_mesh) const {
    for (const bool has_mesh : {with_mesh, !with_mesh}) {
        const auto& nodes = by_having_mesh_.at(has_mesh ? 1 : 0);
        if (const auto found = nodes.find(name); found != nodes.end()) {
            return found->second;
        }
    }
    return std::nullopt;
}

namespace {

using assimp::array_of;

void add_extra(const aiMetadataEntry& entry, const std::string& key, Extras& extras) {
    switch (entry.mType) {
    case AI_BOOL:
        extras[key] = *static_cast<const bool*>(entry.mData);
        break;
    case AI_INT32:
        extras[key] = static_cast<double>(*static_cast<const std::int32_t*>(entry.mData));
        break;
    case AI_UINT64:
        extras[key] = static_cast<double>(*static_cast<const std::uint64_t*>(entry.mData));
        break;
    case AI_FLOAT:
        extras[key] = double{*static_cast<const float*>(entry.mData)};
        break;
    case AI_DOUBLE:
        extras[key] = *static_cast<const double*>(entry.mData);
        break;
    case AI_AISTRING:
        if (const auto* text = static_cast<const aiString*>(entry.mData); text->length > 0) {
            extras[key] = std::string(text->C_Str());
        }
        break;
    case AI_AIVECTOR3D:
        for (unsigned axis = 0; axis < 3; ++axis) {
            extras[xcore::concat(key, ".", axis)] =
                double{(*static_cast<const aiVector3D*>(entry.mData))[axis]};
        }
        break;
    default:
        break;
    }
}

Extras extras_of(const aiMetadata* metadata) {
    Extras extras;
    for (unsigned index = 0; metadata != nullptr && index < metadata->mNumProperties; ++index) {
        if (metadata->mValues[index].mData != nullptr) {
            add_extra(metadata->mValues[index], metadata->mKeys[index].C_Str(), extras);
        }
    }
    return extras;
}

bool is_from_blender(const aiScene& scene) {
    aiString generator;
    return scene.mMetaData != nullptr &&
           scene.mMetaData->Get(std::string(AI_METADATA_SOURCE_GENERATOR), generator) &&
           std::string_view(generator.C_Str()).starts_with("Blender");
}

std::vector<ModelNode> read_nodes(const std::vector<const aiNode*>& sources, ImportJob& job) {
    std::vector<ModelNode> nodes(sources.size());
    std::size_t next_child = 1;
    for (std::size_t index = 0; index < sources.size(); ++index) {
        const aiNode& source = *sources[index];
        ModelNode& node = nodes[index];
        node.name = source.mName.C_Str();
        node.transform = job.transform_from(assimp::to_affine(source.mTransformation), node.name);
        node.extras = extras_of(source.mMetaData);
        // Assimp's bookkeeping for zipped Collada is none of the artist's properties.
        node.extras.erase("Collada_id");
        node.extras.erase("Collada_sid");
        for (unsigned child = 0; child < source.mNumChildren; ++child) {
            nodes[next_child++].parent = static_cast<int>(index);
        }
    }
    return nodes;
}

// Takes the file's unit out of the root's scale.
float take_unit(xcore::Transform& root) {
    const glm::vec3 size = glm::abs(root.scale);
    if (!(size.y > 0.0F) || glm::length(size - size.y) > 1e-5F * size.y) {
        return 1.0F;
    }
    root.position /= size.y;
    root.scale = glm::sign(root.scale);
    return size.y;
}

}  // namespace

Reading read_with_assimp(ImportJob& job) {
    const assimp::Parsed parsed(job);
    Reading reading;
    ModelDesc& model = reading.desc;
    model.nodes = read_nodes(parsed.nodes(), job);
    const aiScene& scene = parsed.scene();
    if (scene.mNumMeshes == 0 && model.nodes.size() == 1) {
        xcore::reject("it holds no mesh and no node");
    }

    assimp::read_meshes(scene, parsed.nodes(), job, model);
    reading.metres_per_unit = take_unit(model.nodes.front().transform);
    const assimp::NodeNames names(parsed.nodes());
    for (const aiAnimation* animation : array_of(scene.mAnimations, scene.mNumAnimations)) {
        model.clips.push_back(assimp::read_clip(*animation, names, model, job));
    }
    model.materials = assimp::read_materials(scene, job);
    assimp::read_lights(parsed, is_from_blender(scene), job, reading);
    return reading;
}

}  // namespace xgfx::importing

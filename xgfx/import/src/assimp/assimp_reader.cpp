#include <xcore/files/files.hpp>

#include "assimp/assimp.hpp"

#include <assimp/commonMetaData.h>
#include <assimp/config.h>
#include <assimp/postprocess.h>
#include <assimp/IOSystem.hpp>
#include <assimp/Importer.hpp>

#include <algorithm>

namespace xgfx::importing {

assimp::NodeNames::NodeNames(const std::vector<const aiNode*>& nodes) {
    for (std::size_t index = 0; index < nodes.size(); ++index) {
        const std::string name = nodes[index]->mName.C_Str();
        has_repeats_ |= find(name, false).has_value();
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

template <typename T>
T value_or(const Extras& values, const std::string& key, T fallback) {
    const auto found = values.find(key);
    const T* value = found != values.end() ? std::get_if<T>(&found->second) : nullptr;
    return value != nullptr ? *value : fallback;
}

// Assimp reports the formats' own bookkeeping along with what the artist added.
Extras custom_properties(const aiNode& node) {
    Extras extras = extras_of(node.mMetaData);
    for (const char* key :
         {"Collada_id", "Collada_sid", "DefaultAttributeIndex", "InheritType", "IsNull",
          "RotationActive", "RotationOrder", "ScalingMax.0", "ScalingMax.1", "ScalingMax.2",
          "ScalingMin.0", "ScalingMin.1", "ScalingMin.2"}) {
        extras.erase(key);
    }
    return extras;
}

struct Tree {
    std::vector<const aiNode*> sources;
    std::vector<ModelNode> nodes;
};

Tree read_tree(const aiScene& scene) {
    Tree tree{{scene.mRootNode}, std::vector<ModelNode>(1)};
    for (std::size_t index = 0; index < tree.sources.size(); ++index) {
        const aiNode& source = *tree.sources[index];
        tree.nodes[index].name = source.mName.C_Str();
        tree.nodes[index].transform =
            xcore::to_transform(assimp::to_affine(source.mTransformation));
        tree.nodes[index].extras = custom_properties(source);
        for (const aiNode* child : array_of(source.mChildren, source.mNumChildren)) {
            tree.sources.push_back(child);
            tree.nodes.push_back({.parent = static_cast<int>(index)});
        }
    }
    return tree;
}

// An FBX file names its axes and counts in multiples of a centimetre. Only some versions of Assimp
// put that into the root, so the root is made anew.
xcore::Transform fbx_root(const Extras& settings) {
    xcore::Affine matrix;
    const std::array<std::string, 3> names{"CoordAxis", "UpAxis", "FrontAxis"};
    const double metres = value_or(settings, "UnitScaleFactor", 1.0) / 100.0;
    for (int row = 0; row < 3; ++row) {
        const double axis = std::clamp(value_or<double>(settings, names.at(row), row), 0.0, 2.0);
        const double sign = value_or(settings, names.at(row) + "Sign", 1.0);
        matrix.rows.at(row) = glm::vec4(0.0F);
        matrix.rows.at(row)[static_cast<int>(axis)] =
            static_cast<float>(sign < 0.0 ? -metres : metres);
    }
    if (!(metres > 0.0) || xcore::determinant(matrix) == 0.0F) {
        xcore::reject("its unit or its axes make no sense");
    }
    return xcore::to_transform(matrix);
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

const aiScene& parse(Assimp::Importer& importer, const std::string& name, bool collada_names) {
    importer.SetPropertyBool(AI_CONFIG_IMPORT_FBX_PRESERVE_PIVOTS, false);
    importer.SetPropertyBool(AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
    importer.SetPropertyBool(AI_CONFIG_IMPORT_COLLADA_USE_COLLADA_NAMES, collada_names);
    const aiScene* scene =
        importer.ReadFile(name, aiProcess_ValidateDataStructure | aiProcess_Triangulate);
    if (scene == nullptr || scene->mRootNode == nullptr) {
        std::string cause = importer.GetErrorString();
        if (cause.starts_with("No suitable reader")) {
            xcore::fail(xcore::ErrorCode::unsupported, "it is in no known model format");
        }
        std::ranges::replace(cause, '\n', ' ');
        xcore::reject("it is damaged or truncated: ", cause.substr(0, 300));
    }
    return *scene;
}

}  // namespace

Reading read_with_assimp(ImportJob& job) {
    const std::string name = xcore::to_utf8(job.path().filename());
    Assimp::Importer importer;
    importer.SetIOHandler(assimp::make_io_system(job, name).release());
    const aiScene* scene = &parse(importer, name, true);
    const Extras settings = extras_of(scene->mMetaData);
    const auto format = value_or<std::string>(settings, AI_METADATA_SOURCE_FORMAT, "");
    Tree tree = read_tree(*scene);

    // Bones are bound by name, so where the artist's names repeat, Collada's ids must serve.
    const bool by_ids =
        format.starts_with("Collada") && assimp::NodeNames(tree.sources).has_repeats();
    if (by_ids) {
        scene = &parse(importer, name, false);
        tree.sources = read_tree(*scene).sources;
    }
    if (scene->mNumMeshes == 0 && tree.nodes.size() == 1) {
        xcore::reject("it holds no mesh and no node");
    }
    const bool is_fbx = format.find("FBX") != std::string::npos;
    if (is_fbx) {
        tree.nodes.front().transform = fbx_root(settings);
    }

    Reading reading;
    reading.metres_per_unit = take_unit(tree.nodes.front().transform);
    ModelDesc& model = reading.desc;
    model.nodes = std::move(tree.nodes);
    assimp::read_meshes(*scene, tree.sources, job, model);
    if (is_fbx) {
        // Assimp gives each of FBX's blend shapes a weight of 1, whatever the file says.
        std::ranges::for_each(model.nodes, [](ModelNode& node) { node.morph_weights.clear(); });
    }
    const assimp::NodeNames names(tree.sources);
    for (const aiAnimation* animation : array_of(scene->mAnimations, scene->mNumAnimations)) {
        model.clips.push_back(assimp::read_clip(*animation, names, model, job));
    }
    model.materials = assimp::read_materials(*scene, job);
    return reading;
}

}  // namespace xgfx::importing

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

template <typename T>
T value_or(const Extras& values, const std::string& key, const T& fallback) {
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

bool has_text(const aiString& name, std::string_view text) {
    return std::string_view(name.C_Str()).find(text) != std::string_view::npos;
}

std::vector<ModelNode> read_nodes(const std::vector<const aiNode*>& sources, ImportJob& job) {
    std::vector<ModelNode> nodes(sources.size());
    std::size_t next_child = 1;
    for (std::size_t index = 0; index < sources.size(); ++index) {
        const aiNode& source = *sources[index];
        ModelNode& node = nodes[index];
        node.name = has_text(source.mName, assimp::fbx_helper_mark) ? "" : source.mName.C_Str();
        node.transform = job.transform_from(assimp::to_affine(source.mTransformation), node.name);
        node.extras = custom_properties(source);
        node.visible = value_or(node.extras, "Show", true);
        node.extras.erase("Show");
        for (unsigned child = 0; child < source.mNumChildren; ++child) {
            nodes[next_child++].parent = static_cast<int>(index);
        }
    }
    return nodes;
}

assimp::Origin origin_of(const Extras& settings) {
    using assimp::Format;
    const auto format = value_or<std::string>(settings, AI_METADATA_SOURCE_FORMAT, "");
    const bool from_blender =
        value_or<std::string>(settings, AI_METADATA_SOURCE_GENERATOR, "").starts_with("Blender");
    return {format.find("FBX") != std::string::npos ? Format::fbx : Format::other, from_blender};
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

// Without helper nodes each joint is one node, as a game wants it. But Assimp then loses the clips
// of nodes that turn about a pivot, and hands a mesh's own offset on to its children.
void keep_pivots_if_needed(ImportJob& job, assimp::Parsed& parsed) {
    bool loses_clips = false;
    for (const aiAnimation* animation :
         array_of(parsed.scene().mAnimations, parsed.scene().mNumAnimations)) {
        for (const aiNodeAnim* channel : array_of(animation->mChannels, animation->mNumChannels)) {
            loses_clips |= has_text(channel->mNodeName, assimp::fbx_helper_mark);
        }
    }
    const auto is_mesh_with_children = [](const aiNode* node) {
        return node->mNumMeshes > 0 && node->mNumChildren > 0;
    };
    if (!loses_clips && std::ranges::none_of(parsed.nodes(), is_mesh_with_children)) {
        return;
    }
    assimp::Parsed with_pivots(job, {.fbx_pivots = true});
    const auto undoes_offset = [](const aiNode* node) {
        return has_text(node->mName, "$_Geometric") && has_text(node->mName, "Inverse");
    };
    if (loses_clips || std::ranges::any_of(with_pivots.nodes(), undoes_offset)) {
        parsed = std::move(with_pivots);
    }
}

}  // namespace

Reading read_with_assimp(ImportJob& job) {
    assimp::check_before_parsing(job.bytes(), job.path(), job.budget());
    assimp::Parsed parsed(job, {});
    const Extras settings = extras_of(parsed.scene().mMetaData);
    const assimp::Origin origin = origin_of(settings);
    const bool is_fbx = origin.format == assimp::Format::fbx;
    if (is_fbx) {
        keep_pivots_if_needed(job, parsed);
    }

    Reading reading;
    ModelDesc& model = reading.desc;
    model.nodes = read_nodes(parsed.nodes(), job);
    const aiScene& scene = parsed.scene();
    if (scene.mNumMeshes == 0 && model.nodes.size() == 1) {
        xcore::reject("it holds no mesh and no node");
    }

    assimp::read_meshes(scene, parsed.nodes(), job, model);
    if (is_fbx) {
        model.nodes.front().transform = fbx_root(settings);
        // Assimp gives each of FBX's blend shapes a weight of 1, whatever the file says.
        std::ranges::for_each(model.nodes, [](ModelNode& node) { node.morph_weights.clear(); });
    }
    reading.metres_per_unit = take_unit(model.nodes.front().transform);
    const assimp::NodeNames names(parsed.nodes());
    for (const aiAnimation* animation : array_of(scene.mAnimations, scene.mNumAnimations)) {
        model.clips.push_back(assimp::read_clip(*animation, names, model, job));
    }
    model.materials = assimp::read_materials(scene, origin, job);
    assimp::read_lights(parsed, origin, job, reading);
    if (is_fbx) {
        assimp::compensate_scale(parsed.nodes(), model);
    }
    return reading;
}

}  // namespace xgfx::importing

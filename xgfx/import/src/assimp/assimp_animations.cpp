#include "assimp/assimp.hpp"

#include <algorithm>

namespace xgfx::importing::assimp {
namespace {

using xanim::Property;

// What Assimp's own viewer assumes for a file that states no rate.
constexpr double fallback_ticks_per_second = 25.0;

glm::vec4 to_value(const aiVector3D& vector) {
    return {to_vec3(vector), 0.0F};
}

glm::vec4 to_value(const aiQuaternion& rotation) {
    return {rotation.x, rotation.y, rotation.z, rotation.w};
}

class ClipReader {
public:
    explicit ClipReader(const aiAnimation& animation)
        : ticks_per_second_(animation.mTicksPerSecond > 0.0 ? animation.mTicksPerSecond
                                                            : fallback_ticks_per_second) {
        clip.name = animation.mName.C_Str();
        if (animation.mDuration > 0.0) {
            clip.duration = seconds(animation.mDuration);
        }
    }

    void add(const aiNodeAnim& motion, std::size_t node) {
        add_keys(node, Property::position, array_of(motion.mPositionKeys, motion.mNumPositionKeys));
        add_keys(node, Property::rotation, array_of(motion.mRotationKeys, motion.mNumRotationKeys));
        add_keys(node, Property::scale, array_of(motion.mScalingKeys, motion.mNumScalingKeys));
    }

    // A key lists only the targets that have a key at its time.
    void add(const aiMeshMorphAnim& morphing, std::size_t node, std::size_t target_count) {
        std::vector<std::vector<xanim::Key>> keys(target_count);
        for (const aiMeshMorphKey& key : array_of(morphing.mKeys, morphing.mNumKeys)) {
            for (unsigned entry = 0; entry < key.mNumValuesAndWeights; ++entry) {
                if (key.mValues[entry] < target_count) {
                    keys[key.mValues[entry]].push_back(
                        {seconds(key.mTime), glm::vec4(key.mWeights[entry], 0, 0, 0)});
                }
            }
        }
        for (std::size_t target = 0; target < target_count; ++target) {
            if (!keys[target].empty()) {
                clip.channels.push_back({.joint = node,
                                         .property = Property::morph_weight,
                                         .keys = std::move(keys[target]),
                                         .morph = target});
            }
        }
    }

    xanim::ClipDesc clip;

private:
    [[nodiscard]] float seconds(double ticks) const {
        return static_cast<float>(ticks / ticks_per_second_);
    }

    template <typename Key>
    void add_keys(std::size_t node, Property property, std::span<const Key> keys) {
        if (keys.empty()) {
            return;
        }
        xanim::Channel& channel = clip.channels.emplace_back(xanim::Channel{node, property});
        for (const Key& key : keys) {
            channel.keys.push_back({seconds(key.mTime), to_value(key.mValue)});
        }
    }

    double ticks_per_second_;
};

std::size_t morph_count(const ModelNode& node, const ModelDesc& model) {
    if (node.mesh < 0 || model.meshes[node.mesh].tiles.empty()) {
        return 0;
    }
    return model.meshes[node.mesh].tiles.front().morph_targets.size();
}

}  // namespace

xanim::ClipDesc read_clip(const aiAnimation& animation, const NodeNames& names,
                          const ModelDesc& model, ImportJob& job) {
    const auto find_node = [&](std::string_view name, bool with_mesh) {
        const auto node = names.find(name, with_mesh);
        if (!node) {
            job.warn(xcore::concat("the animation of '", name,
                                   "', which is not among the nodes, is left out"));
        }
        return node;
    };

    ClipReader reader(animation);
    for (const aiNodeAnim* motion : array_of(animation.mChannels, animation.mNumChannels)) {
        if (const auto node = find_node(motion->mNodeName.C_Str(), false)) {
            reader.add(*motion, *node);
        }
    }
    for (const aiMeshMorphAnim* morphing :
         array_of(animation.mMorphMeshChannels, animation.mNumMorphMeshChannels)) {
        if (const auto node = find_node(morphing->mName.C_Str(), true)) {
            reader.add(*morphing, *node, morph_count(model.nodes[*node], model));
        }
    }
    return std::move(reader.clip);
}

}  // namespace xgfx::importing::assimp

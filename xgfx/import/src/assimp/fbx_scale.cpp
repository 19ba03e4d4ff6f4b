// A Maya joint is moved by its parent's scale, but not scaled by it. Assimp ignores that. Where it
// matters, a helper node between the two takes the joint's position and undoes the scale.

#include "assimp/assimp.hpp"

#include <algorithm>

namespace xgfx::importing::assimp {
namespace {

using xanim::Channel;
using xanim::Property;

bool ignores_parent_scale(const aiNode& node) {
    constexpr std::int32_t without_parent_scale = 2;
    std::int32_t mode = 0;
    return node.mMetaData != nullptr && node.mMetaData->Get(std::string("InheritType"), mode) &&
           mode == without_parent_scale;
}

bool is_scaled(const glm::vec3& scale) {
    return glm::distance(scale, glm::vec3(1.0F)) > 1e-4F;
}

std::vector<bool> find_scaled_nodes(const ModelDesc& model) {
    std::vector<bool> scaled(model.nodes.size());
    for (std::size_t node = 0; node < scaled.size(); ++node) {
        scaled[node] = is_scaled(model.nodes[node].transform.scale);
    }
    for (const xanim::ClipDesc& clip : model.clips) {
        for (const Channel& channel : clip.channels) {
            if (channel.property == Property::scale &&
                std::ranges::any_of(channel.keys, is_scaled, &xanim::Key::value)) {
                scaled[channel.joint] = true;
            }
        }
    }
    return scaled;
}

// A scale of zero cannot be undone.
glm::vec3 undone(const glm::vec3& scale) {
    return glm::mix(1.0F / scale, glm::vec3(1.0F),
                    glm::lessThan(glm::abs(scale), glm::vec3(1e-6F)));
}

// The inverse of a straight line is a curve, so it gets a key for each 3% of change.
std::vector<xanim::Key> undone(std::span<const xanim::Key> keys) {
    std::vector<xanim::Key> result{{keys.front().time, {undone(keys.front().value), 0.0F}}};
    for (std::size_t index = 1; index < keys.size(); ++index) {
        const xanim::Key& from = keys[index - 1];
        const xanim::Key& to = keys[index];
        const float change =
            glm::length(glm::vec3(to.value - from.value) * undone(glm::min(from.value, to.value)));
        const int steps = 1 + static_cast<int>(std::fmin(change / 0.03F, 63.0F));
        for (int step = 1; step <= steps; ++step) {
            const float share = static_cast<float>(step) / static_cast<float>(steps);
            result.push_back({std::lerp(from.time, to.time, share),
                              {undone(glm::mix(from.value, to.value, share)), 0.0F}});
        }
    }
    return result;
}

void insert_helper(std::size_t node, ModelDesc& model) {
    const std::size_t helper = model.nodes.size();
    const int parent = std::exchange(model.nodes[node].parent, static_cast<int>(helper));
    const xcore::Transform transform{
        .position = std::exchange(model.nodes[node].transform.position, glm::vec3(0.0F)),
        .scale = undone(model.nodes[parent].transform.scale)};
    model.nodes.push_back({.parent = parent, .transform = transform});
    for (xanim::ClipDesc& clip : model.clips) {
        std::vector<xanim::Key> keys;
        for (Channel& channel : clip.channels) {
            if (channel.joint == node && channel.property == Property::position) {
                channel.joint = helper;
            } else if (std::cmp_equal(channel.joint, parent) &&
                       channel.property == Property::scale) {
                keys = undone(channel.keys);
            }
        }
        if (!keys.empty()) {
            clip.channels.push_back({helper, Property::scale, std::move(keys)});
        }
    }
}

}  // namespace

void compensate_scale(const std::vector<const aiNode*>& nodes, ModelDesc& model) {
    const std::vector<bool> scaled = find_scaled_nodes(model);
    for (std::size_t node = 1; node < nodes.size(); ++node) {
        // Where Assimp has split a node into helpers, its parent is one of its own parts.
        const int parent = model.nodes[node].parent;
        if (parent > 0 && scaled[parent] && !model.nodes[parent].name.empty() &&
            ignores_parent_scale(*nodes[node])) {
            insert_helper(node, model);
        }
    }
}

}  // namespace xgfx::importing::assimp

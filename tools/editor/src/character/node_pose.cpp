#include "character/node_pose.hpp"

#include <xworld/components/identity.hpp>

#include <algorithm>
#include <map>

namespace xeditor {

using xgame::Object;

NodePose::NodePose(const xgame::Objects& objects) {
    const auto is_node = [&](Object object) {
        return objects.find<xcore::Transform>(object) != nullptr;
    };
    std::vector<Object> all = objects.all();
    std::erase_if(all, [&](Object object) { return !is_node(object); });

    std::map<Object, std::vector<Object>> children;  // The roots are those of null.
    for (const Object object : all) {
        const auto* link = objects.find<xworld::Parent>(object);
        children[link != nullptr && is_node(link->object) ? link->object : Object{}].push_back(
            object);
        places_.resize(std::max<std::size_t>(places_.size(), object.index + 1), SIZE_MAX);
    }

    // What no root leads to is in a circle, or below one.
    std::vector<Object> starts = children[Object{}];
    starts.insert(starts.end(), all.begin(), all.end());
    std::vector<std::pair<Object, int>> pending;
    nodes_.reserve(all.size());
    for (const Object start : starts) {
        pending.emplace_back(start, -1);
        while (!pending.empty()) {
            const auto [object, above] = pending.back();
            pending.pop_back();
            if (places_[object.index] != SIZE_MAX) {
                continue;
            }
            places_[object.index] = nodes_.size();
            PosedNode node{object, above, objects.get<xcore::Transform>(object)};
            node.is_hidden = objects.find<Hidden>(object) != nullptr ||
                             (above >= 0 && nodes_[static_cast<std::size_t>(above)].is_hidden);
            if (const auto* morphs = objects.find<Morphs>(object)) {
                node.morph_weights = morphs->weights;
            }
            const std::vector<Object>& below = children[object];
            for (std::size_t index = below.size(); index-- > 0;) {
                pending.emplace_back(below[index], static_cast<int>(nodes_.size()));
            }
            nodes_.push_back(std::move(node));
        }
    }
    update();
}

std::optional<std::size_t> NodePose::index_of(Object object) const {
    const std::size_t place = object.index < places_.size() ? places_[object.index] : SIZE_MAX;
    if (place == SIZE_MAX || nodes_[place].object != object) {
        return std::nullopt;
    }
    return place;
}

const PosedNode* NodePose::find(Object object) const {
    const auto place = index_of(object);
    return place ? &nodes_[*place] : nullptr;
}

PosedNode* NodePose::find(Object object) {
    const auto place = index_of(object);
    return place ? &nodes_[*place] : nullptr;
}

xcore::Affine NodePose::matrix(Object object) const {
    const PosedNode* node = find(object);
    return node != nullptr ? node->matrix : xcore::Affine{};
}

xcore::Affine NodePose::parent_matrix(Object object) const {
    return matrix(parent(object));
}

Object NodePose::parent(Object object) const {
    const PosedNode* node = find(object);
    const bool is_root = node == nullptr || node->parent < 0;
    return is_root ? Object{} : nodes_[static_cast<std::size_t>(node->parent)].object;
}

bool NodePose::is_below(Object object, Object ancestor) const {
    for (Object above = parent(object); above; above = parent(above)) {
        if (above == ancestor) {
            return true;
        }
    }
    return false;
}

void NodePose::update() {
    for (PosedNode& node : nodes_) {
        node.matrix = xcore::is_valid(node.local) ? xcore::to_affine(node.local) : xcore::Affine{};
        if (node.parent >= 0) {
            node.matrix = nodes_[static_cast<std::size_t>(node.parent)].matrix * node.matrix;
        }
    }
}

xcore::Affine inverse_or_identity(const xcore::Affine& matrix) {
    try {
        return xcore::inverse(matrix);
    } catch (const xcore::Error&) {
        return {};
    }
}

}  // namespace xeditor

#include "simulation/hierarchy.hpp"

#include <xcore/log.hpp>
#include <xcore/text.hpp>

#include "simulation/names.hpp"

#include <algorithm>
#include <utility>

namespace xworld::detail {

using xgame::Object;

void Hierarchy::cut_links() {
    parents_.update([this](Object object, const Parent* now, const Parent* before) {
        if (now == nullptr || before == nullptr || now->object != before->object) {
            unlink(object);
            if (objects_.alive(object)) {
                relinked_.push_back(object);
            }
        }
    });
}

void Hierarchy::update_links() {
    cut_links();
    if (!relinked_.empty()) {
        update();
    }
}

// All that has gone is dealt with before any node is made, since a new object may have the index of
// a dead one. Links are cut before any is made, so that swapping parent and child is no circle.
void Hierarchy::update() {
    changed_.clear();
    cut_links();
    transforms_.update([this](Object object, const auto* now, const auto* /*before*/) {
        if (now == nullptr) {
            watch(object);
        }
        changed_.push_back(object);
    });
    std::erase_if(polled_, [this](Object parent) {
        const std::span<const Object> below = children(parent);
        if (objects_.alive(parent) && !below.empty()) {
            return false;
        }
        orphans_.insert(orphans_.end(), below.begin(), below.end());
        if (Node* node = nodes_.find(parent)) {
            node->is_polled = false;
        }
        return true;
    });

    for (const Object object : relinked_) {
        if (const auto* parent = objects_.find<const Parent>(object)) {
            link(object, parent->object);
        }
        note_moved(object);
    }
    relinked_.clear();
    for (const Object object : changed_) {
        note_moved(object);
    }
}

void Hierarchy::kill_orphans() {
    update();
    if (orphans_.empty()) {
        return;
    }
    std::erase_if(orphans_, [this](Object object) {
        const auto* parent = objects_.find<const Parent>(object);
        return parent == nullptr || !parent->object || objects_.alive(parent->object);
    });
    for (std::size_t index = 0; index < orphans_.size(); ++index) {
        const std::span<const Object> below = children(orphans_[index]);
        orphans_.insert(orphans_.end(), below.begin(), below.end());
    }
    std::ranges::sort(orphans_, {}, [this](Object object) { return objects_.id_of(object); });
    for (const Object object : orphans_) {
        objects_.kill(object);
    }
    update();
    orphans_.clear();
}

std::span<const Object> Hierarchy::children(Object object) const {
    const Node* node = nodes_.find(object);
    return node != nullptr ? std::span(node->children) : std::span<const Object>();
}

bool Hierarchy::is_below(Object object, Object ancestor) const {
    if (children(ancestor).empty()) {
        return false;
    }
    for (const Node* node = nodes_.find(object); node != nullptr;
         node = nodes_.find(node->parent)) {
        if (node->parent == ancestor) {
            return true;
        }
    }
    return false;
}

void Hierarchy::collect(Object object, std::vector<Object>& found) const {
    found.assign(1, object);
    for (std::size_t index = 0; index < found.size(); ++index) {
        const std::span<const Object> below = children(found[index]);
        found.insert(found.end(), below.begin(), below.end());
    }
}

void Hierarchy::note_moved(Object object) {
    const auto add = [this](Object added) {
        if (objects_.alive(added) && !std::exchange(nodes_[added].has_moved, true)) {
            moved_.push_back(added);
        }
    };
    std::size_t index = moved_.size();
    for (add(object); index < moved_.size(); ++index) {
        std::ranges::for_each(children(moved_[index]), add);
    }
}

void Hierarchy::unlink(Object object) {
    Node* node = nodes_.find(object);
    if (node == nullptr) {
        return;
    }
    if (Node* parent = nodes_.find(std::exchange(node->parent, {}))) {
        const Object last = parent->children.back();
        parent->children[node->place] = last;
        parent->children.pop_back();
        nodes_[last].place = node->place;
    }
}

void Hierarchy::link(Object object, Object parent) {
    if (!parent) {
        return;
    }
    if (!objects_.alive(parent)) {
        orphans_.push_back(object);
        return;
    }
    if (parent == object || is_below(parent, object)) {
        xcore::log(
            xcore::LogLevel::error,
            xcore::concat(title_of(objects_, object), " cannot have ", title_of(objects_, parent),
                          " as its parent, since that makes a circle; it has none now"));
        objects_.remove<Parent>(object);
        return;
    }
    const std::size_t place = nodes_[parent].children.size();
    nodes_[parent].children.push_back(object);
    nodes_[object].parent = parent;
    nodes_[object].place = place;
    if (objects_.find<const xcore::Transform>(parent) == nullptr) {
        watch(parent);
    }
}

void Hierarchy::watch(Object parent) {
    Node* node = nodes_.find(parent);
    if (node != nullptr && !node->children.empty() && !std::exchange(node->is_polled, true)) {
        polled_.push_back(parent);
    }
}

}  // namespace xworld::detail

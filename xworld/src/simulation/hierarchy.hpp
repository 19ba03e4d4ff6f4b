#pragma once

#include <xworld/components/identity.hpp>

#include <xgame/change_tracker.hpp>

#include "simulation/by_object.hpp"

namespace xworld::detail {

/// Mirrors the `Parent` components as a tree, and notes whose place in the world has changed.
class Hierarchy {
public:
    explicit Hierarchy(xgame::Objects& objects)
        : objects_(objects), transforms_(objects), parents_(objects) {}

    /// Takes in what has changed. A `Parent` that closes a circle is removed, and that is logged.
    void update();
    /// As `update`, but only the tree is sure to be up to date. It is quick if that has not grown.
    void update_links();
    /// Calls `update`, and kills the objects whose parents have died.
    void kill_orphans();

    /// Returns them in no order. As with the next two, that is as of the last `update`.
    [[nodiscard]] std::span<const xgame::Object> children(xgame::Object object) const;
    [[nodiscard]] bool is_below(xgame::Object object, xgame::Object ancestor) const;
    /// Replaces what is in `found` by the object and all below it.
    void collect(xgame::Object object, std::vector<xgame::Object>& found) const;

    /// Calls `visit` for each object that has moved since the last call, itself or with a parent.
    template <typename Visit>
    void take_moved(const Visit& visit) {
        for (const xgame::Object object : moved_) {
            if (Node* node = nodes_.find(object)) {
                node->has_moved = false;
            }
            visit(object);
        }
        moved_.clear();
    }

private:
    struct Node {
        xgame::Object parent{};
        std::size_t place = 0;  // Among the parent's children.
        std::vector<xgame::Object> children{};
        bool has_moved = false;
        bool is_polled = false;
    };

    void cut_links();
    void note_moved(xgame::Object object);
    void unlink(xgame::Object object);
    void link(xgame::Object object, xgame::Object parent);
    void watch(xgame::Object parent);

    xgame::Objects& objects_;
    xgame::ChangeTracker<xcore::Transform> transforms_;
    xgame::ChangeTracker<Parent> parents_;
    ByObject<Node> nodes_;
    // A parent's death shows as the loss of its `Transform`. These have none, and so are polled.
    std::vector<xgame::Object> polled_;
    std::vector<xgame::Object> orphans_;
    std::vector<xgame::Object> moved_;
    std::vector<xgame::Object> changed_;
    std::vector<xgame::Object> relinked_;
};

}  // namespace xworld::detail

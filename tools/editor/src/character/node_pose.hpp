#pragma once

#include "character/components.hpp"

namespace xeditor {

struct PosedNode {
    xgame::Object object{};
    int parent = -1;           ///< An earlier node, or -1.
    xcore::Transform local{};  ///< Relative to the parent.
    xcore::Affine matrix{};    ///< Relative to the model, as of the last `NodePose::update`.
    std::vector<float> morph_weights{};  ///< Missing ones are 0.
    bool is_hidden = false;              ///< It, or a node above it, is `Hidden`.
};

/// A copy of where all of a character's nodes are. Changing it changes no component.
class NodePose {
public:
    NodePose() = default;
    /// Takes the rest pose. A node whose parent is dead, is no node or closes a circle is a root.
    explicit NodePose(const xgame::Objects& objects);

    /// Returns the nodes depth first, with siblings in the order of their ids.
    [[nodiscard]] std::span<const PosedNode> nodes() const { return nodes_; }
    [[nodiscard]] std::span<PosedNode> nodes() { return nodes_; }
    /// These take constant time, and return null or nothing for an object that is not a node.
    [[nodiscard]] std::optional<std::size_t> index_of(xgame::Object object) const;
    [[nodiscard]] const PosedNode* find(xgame::Object object) const;
    [[nodiscard]] PosedNode* find(xgame::Object object);

    /// These two are relative to the model, and are the identity if there is no such node.
    [[nodiscard]] xcore::Affine matrix(xgame::Object object) const;
    [[nodiscard]] xcore::Affine parent_matrix(xgame::Object object) const;
    /// Returns null for a root.
    [[nodiscard]] xgame::Object parent(xgame::Object object) const;
    /// Returns whether `ancestor` is the object's parent, or is above that.
    [[nodiscard]] bool is_below(xgame::Object object, xgame::Object ancestor) const;

    /// Works out each `matrix` again, after changes to `local`.
    void update();

private:
    std::vector<PosedNode> nodes_;
    std::vector<std::size_t> places_;  // By the index of the object's handle.
};

/// Returns the inverse, or the identity for a matrix that flattens space.
[[nodiscard]] xcore::Affine inverse_or_identity(const xcore::Affine& matrix);

}  // namespace xeditor

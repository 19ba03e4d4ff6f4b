#pragma once

#include "rigging/binding.hpp"

namespace xeditor {

enum class WeightBrush {
    add,
    subtract,  ///< What a bone loses goes to the vertex's other bones, or else to its parent.
    smooth,    ///< Moves all of a vertex's weights towards those of its neighbours.
};

/// One stroke of a brush over all bound meshes that show. Each vertex goes from its weights at the
/// start towards the brush's by the most that the brush has covered it, so the result does not
/// depend on the mouse's speed. No object may die while it lasts.
class WeightStroke {
public:
    WeightStroke(xgame::Objects& objects, xgame::Object bone, WeightBrush brush, bool is_symmetric);

    /// Paints all within `radius` of the line between two points in the model. It has its full
    /// strength over the inner half of that, and fades beyond.
    void paint(const glm::vec3& from, const glm::vec3& to, float radius, float strength);

private:
    struct Canvas {
        xgame::Object mesh{};
        RestSurface surface{};
        std::vector<BoneWeights> start{};
        std::vector<std::vector<std::uint32_t>> neighbours{};  ///< As places in `surface`.
        std::vector<glm::vec2> cover{};  ///< For each vertex, that of the bone and of its opposite.
    };

    void apply(const Canvas& canvas) const;
    [[nodiscard]] BoneWeights without(const Canvas& canvas, const BoneWeights& weights,
                                      xgame::Object bone) const;

    xgame::Objects& objects_;
    NodePose rest_{objects_};
    std::array<xgame::Object, 2> bones_;  // The bone and its opposite.
    WeightBrush brush_;
    bool is_symmetric_;
    std::vector<Canvas> canvases_;
};

/// Returns the meshes that have a skin and are not hidden.
[[nodiscard]] std::vector<xgame::Object> bound_meshes(const xgame::Objects& objects,
                                                      const NodePose& rest);

}  // namespace xeditor

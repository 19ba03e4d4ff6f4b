#pragma once

// Skins and blend shapes. Both speak of a geometry's control points, of which each can become
// several vertices.

#include "fbx/fbx_document.hpp"

namespace xgfx::importing::fbx {

/// One slider of a mesh. It has one shape, or several of which all but the last are in-betweens.
struct ShapeChannel {
    /// A shape, and the slider's percentage at which it shows in full.
    struct Stop {
        double percent = 0.0;
        const Object* shape = nullptr;  ///< Null for the mesh itself, which is at 0.
        std::size_t target = 0;         ///< Its number among the mesh's morph targets.
    };

    const Object* object = nullptr;
    double rest_percent = 0.0;
    std::vector<Stop> stops{};  ///< At least two, by rising percentage.

    /// The weight of a stop's shape. Beyond the outer stops the nearest two go on blending.
    [[nodiscard]] double weight(std::size_t stop, double percent) const;
};

[[nodiscard]] std::vector<ShapeChannel> read_shape_channels(const Document& document,
                                                            const Object& geometry);

/// How a stop's shape moves each of `point_count` control points and their normals.
[[nodiscard]] MorphTarget read_shape(const Document& document, const ShapeChannel& channel,
                                     const Object& shape, std::size_t point_count);

struct SkinnedPoints {
    std::vector<xanim::Bone> bones{};
    std::vector<xanim::Influence> influences{};  ///< For each control point. Empty without a skin.
};

/// `node_numbers` gives the node of each object, and `own_node` is the one that has the geometry.
[[nodiscard]] SkinnedPoints read_skin(const Document& document, const Object& geometry,
                                      std::size_t point_count,
                                      const std::map<const Object*, std::size_t>& node_numbers,
                                      std::size_t own_node);

}  // namespace xgfx::importing::fbx

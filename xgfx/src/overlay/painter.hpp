#pragma once

#include <mingl/pass.hpp>

#include "overlay/triangle_list.hpp"

namespace xgfx::detail {

/// Draws a `TriangleList`, with a program or without.
class Painter {
public:
    explicit Painter(mingl::Device& device);

    /// `size` is that of the pass's viewport. It may change the list's colours.
    void draw(mingl::Pass& pass, glm::vec2 size, TriangleList& list);

private:
    mingl::VertexBuffer buffer_;
    mingl::Mesh mesh_;
    std::optional<mingl::Program> program_;
};

}  // namespace xgfx::detail

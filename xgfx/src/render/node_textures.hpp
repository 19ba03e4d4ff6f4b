#pragma once

#include "render/texel_arrays.hpp"
#include "scene/node_rows.hpp"

namespace xgfx::detail {

/// The copy of a scene's nodes that stays on the GPU, with a page of rows to a line.
class NodeTextures {
public:
    explicit NodeTextures(mingl::Device& device);

    /// Sends the pages that have changed. The rows must be placed.
    void catch_up(NodeRows& nodes);

    [[nodiscard]] mingl::Sampled worlds() const { return worlds_.texture.sampled(); }
    [[nodiscard]] mingl::Sampled tints() const { return tints_.texture.sampled(); }
    /// Later rows are white.
    [[nodiscard]] int tint_count() const { return tint_count_; }

private:
    struct Copy {
        GrowingTexture texture;
        std::uint64_t checkpoint = 0;

        /// `bytes_of` is given a first row and a count, which may reach past the last row.
        template <typename BytesOf>
        void catch_up(PageChanges& changes, const BytesOf& bytes_of);
    };

    Copy worlds_;
    Copy tints_;
    int tint_count_ = 0;
    xcore::CArray<xcore::Affine> matrices_;  // On their way to the GPU.
};

}  // namespace xgfx::detail

#pragma once

#include "render/gpu/texel_arrays.hpp"
#include "scene/scene_view.hpp"

namespace xgfx::detail {

/// A texture that follows an array, with a page of rows to a line. Writing to a texture that a
/// frame in flight reads makes some drivers wait for that frame, so each change goes to the next
/// of several. An array that never changes takes only one.
class PagedTexture {
public:
    PagedTexture(mingl::Device& device, int width, mingl::PixelFormat format);

    /// `bytes_of` is given a first row and a count, which may reach past the last row.
    template <typename BytesOf>
    void catch_up(const PageChanges& changes, const BytesOf& bytes_of);

    [[nodiscard]] mingl::Sampled sampled() const { return textures_.at(current_).sampled(); }

private:
    std::array<GrowingTexture, frames_in_flight> textures_;
    std::array<std::uint64_t, frames_in_flight> revisions_{};
    std::size_t current_ = 0;
};

/// The copy of a scene's nodes, and of its materials' numbers, that stays on the GPU.
class NodeTextures {
public:
    explicit NodeTextures(mingl::Device& device);

    /// Sends the pages that have changed.
    void catch_up(const SceneView& scene);

    [[nodiscard]] mingl::Sampled worlds() const { return worlds_.sampled(); }
    [[nodiscard]] mingl::Sampled tints() const { return tints_.sampled(); }
    [[nodiscard]] mingl::Sampled materials() const { return materials_.sampled(); }
    /// Later rows are white.
    [[nodiscard]] int tint_count() const { return tint_count_; }

private:
    PagedTexture worlds_;
    PagedTexture tints_;
    PagedTexture materials_;
    int tint_count_ = 0;
    xcore::CArray<xcore::Affine> matrices_;  // On their way to the GPU.
};

}  // namespace xgfx::detail

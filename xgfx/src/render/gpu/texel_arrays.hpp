#pragma once

// Arrays that shaders read. They are 2D textures, since OpenGL ES 3.0 has no buffer textures.

#include <mingl/texture.hpp>
#include <mingl/uniform.hpp>

#include <array>

namespace xgfx::detail {

/// A multiple of 2 and of 3, so that neither a pair of texels nor a matrix is split between lines.
inline constexpr std::size_t texels_per_line = 1020;

/// The frames that a driver may be working on or have queued.
inline constexpr std::size_t frames_in_flight = 3;

/// A texture whose lines grow in number as needed.
class GrowingTexture {
public:
    GrowingTexture(mingl::Device& device, int width, mingl::PixelFormat format);

    /// Makes room for `lines`, and says whether that lost the contents. Throws if the GPU has none.
    bool reserve(std::size_t lines);
    /// `pixels` are whole lines, perhaps followed by part of one.
    void write(std::size_t first_line, xcore::ByteView pixels);

    [[nodiscard]] mingl::Sampled sampled() const;

private:
    mingl::Device* device_;
    mingl::Texture texture_;
};

/// A list of vectors, `texels_per_line` to a line.
class TexelList {
public:
    explicit TexelList(mingl::Device& device);

    void load(std::span<const glm::vec4> texels);
    void reserve(std::size_t texels) {
        texture_.reserve((texels + texels_per_line - 1) / texels_per_line);
    }
    [[nodiscard]] mingl::Sampled sampled() const { return texture_.sampled(); }

private:
    GrowingTexture texture_;
};

/// A list that is loaded for each view. It takes turns between textures, so that loading need
/// not wait for the GPU to finish with the last.
class StreamedTexels {
public:
    explicit StreamedTexels(mingl::Device& device)
        : lists_{TexelList(device), TexelList(device), TexelList(device)} {}

    [[nodiscard]] mingl::Sampled load(std::span<const glm::vec4> texels);

private:
    std::array<TexelList, frames_in_flight> lists_;
    std::size_t next_ = 0;
};

}  // namespace xgfx::detail

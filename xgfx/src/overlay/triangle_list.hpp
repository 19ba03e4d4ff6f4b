#pragma once

#include <xgfx/overlay.hpp>

#include <mingl/uniform.hpp>

#include <array>
#include <vector>

namespace xgfx::detail {

struct OverlayVertex {
    glm::vec3 position;  ///< Pixels, and a depth from -1 to 1.
    glm::vec2 uv;
    glm::vec4 color;
};

/// Vertices in a row that one call can draw.
struct OverlayBatch {
    mingl::Sampled map{};
    bool depth_test = false;
    std::size_t first = 0;
    std::size_t count = 0;
};

/// Quads and lines as triangles, in the order in which they are to be drawn.
class TriangleList {
public:
    /// What follows is drawn in this way.
    void use(const mingl::Sampled& map, bool depth_test = false);
    /// Null if nothing is in use.
    [[nodiscard]] const mingl::Texture* texture() const;

    void add_quad(glm::vec2 position, glm::vec2 size, const glm::vec4& color,
                  glm::vec2 uv_top_left = {}, glm::vec2 uv_bottom_right = {});
    /// Its sides fade over one pixel.
    void add_line(const glm::vec3& from, const glm::vec3& to, glm::vec4 color, float width);
    void add_box(glm::vec2 position, glm::vec2 size, const OverlayBoxOptions& options);
    void add_nine_slices(glm::vec2 position, glm::vec2 size, glm::vec2 texels,
                         const OverlayImageOptions& options);
    /// What follows is cut off there, until `clear`.
    void set_clip(const std::optional<mingl::Rect>& rect) { clip_ = rect; }

    /// Divides the UVs of all that uses the texture by its size.
    void texels_to_uvs(const mingl::Texture& texture);

    void clear();
    [[nodiscard]] std::span<OverlayVertex> vertices() { return vertices_; }
    [[nodiscard]] std::span<const OverlayBatch> batches() const { return batches_; }

private:
    void add_corners(const std::array<OverlayVertex, 4>& corners);
    void add_polygon(std::span<const OverlayVertex> corners);

    std::vector<OverlayVertex> vertices_;
    std::vector<OverlayBatch> batches_;
    std::optional<mingl::Rect> clip_;
};

}  // namespace xgfx::detail

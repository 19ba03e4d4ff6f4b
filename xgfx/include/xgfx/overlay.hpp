#pragma once

#include <xgfx/camera.hpp>
#include <xgfx/text_layout.hpp>

#include <mingl/render_target.hpp>
#include <xcore/geometry/aabb.hpp>

#include <optional>

namespace xgfx {

struct RenderStats;

struct OverlayImageOptions {
    glm::vec4 tint{1.0F};
    glm::vec2 uv_top_left{0.0F};
    glm::vec2 uv_bottom_right{1.0F};
    mingl::Sampler sampler{.wrap_u = mingl::Wrap::clamp, .wrap_v = mingl::Wrap::clamp};
    /// The left, top, right and bottom border in texels, which is not stretched (nine-slice). In a
    /// rectangle that is too small for it, the border shrinks.
    glm::vec4 slices{0.0F};
    float slice_scale = 1.0F;  ///< The pixels that a texel of that border covers.
};

/// Lengths are in pixels.
struct OverlayBoxOptions {
    glm::vec4 color{1.0F};
    float radius = 0.0F;   ///< That of the corners. At most half the shorter side is used.
    glm::vec4 edge{0.0F};  ///< The colour of an outline, which lies inside the box.
    float edge_width = 0.0F;
    float blur = 0.0F;  ///< The width over which the rim fades, as that of a shadow does.
};

struct WorldLineOptions {
    glm::vec4 color{1.0F};
    float width = 1.0F;      ///< Pixels.
    bool depth_test = true;  ///< Whether what has been drawn in front hides the line.
};

struct OverlayView {
    std::optional<Camera> camera{};  ///< Needed for lines in the world.
    /// Pixels count from its top left, and nothing is drawn outside it. By default all.
    std::optional<mingl::Rect> viewport{};
    const mingl::RenderTarget* target = nullptr;  ///< By default the back buffer.
};

/// Gathers text, quads and lines, and draws them over a picture: those in the world first, then
/// the others in the order of the calls. Colours are linear, and pixels count from the top left.
/// A number that is not finite throws, and so does a negative size or width.
class Overlay {
public:
    /// Using it throws once `device` has gone.
    explicit Overlay(mingl::Device& device);
    Overlay(Overlay&&) noexcept;
    Overlay& operator=(Overlay&&) noexcept;
    ~Overlay();

    /// Lays out and draws UTF-8, with newlines and tabs. Bytes that are not UTF-8 show as U+FFFD.
    void text(std::string_view text, glm::vec2 position, const TextOptions& options = {});
    /// Draws text that has been laid out already, with its anchor at `position`. A `color` replaces
    /// the one in the layout's options. The layout need not last until `draw`.
    void text(const TextLayout& layout, glm::vec2 position,
              const std::optional<glm::vec4>& color = {});
    void quad(glm::vec2 position, glm::vec2 size, const glm::vec4& color);
    /// Draws a rectangle with smooth, rounded corners.
    void box(glm::vec2 position, glm::vec2 size, const OverlayBoxOptions& options);
    /// The GPU's copy is kept for as long as the image lives. Throws for an empty one or a cube.
    void image(const mingl::Image& image, glm::vec2 position, glm::vec2 size,
               const OverlayImageOptions& options = {});
    /// The texture must stay where it is until `draw`.
    void image(const mingl::Texture& texture, glm::vec2 position, glm::vec2 size,
               const OverlayImageOptions& options = {});
    /// With smooth edges. The centre of the first pixel is at (0.5, 0.5).
    void line(glm::vec2 from, glm::vec2 to, const glm::vec4& color, float width = 1.0F);
    /// Draws a box with a frame's time and what it drew. While `xcore::set_profiling` is on, the
    /// box also lists the CPU and GPU time of each pass and system.
    void stats(const RenderStats& stats, float frame_seconds, glm::vec2 position,
               const TextOptions& options = {});

    /// Cuts off what the calls above add from now on at a rectangle, until another is set or the
    /// overlay is drawn. It costs no draw call.
    void set_clip(const std::optional<mingl::Rect>& rect);

    void world_line(const glm::vec3& from, const glm::vec3& to,
                    const WorldLineOptions& options = {});
    /// The edges of `box` after `matrix`. An empty box has none.
    void world_box(const xcore::Aabb& box, const WorldLineOptions& options = {},
                   const xcore::Affine& matrix = {});
    /// The matrix's X, Y and Z, each `length` metres long, in red, green and blue times the colour.
    void world_axes(const xcore::Affine& matrix, float length = 1.0F,
                    const WorldLineOptions& options = {});

    /// Draws all that has been gathered and forgets it, even if it throws, as it does for lines in
    /// the world without a camera. Gives the number of draw calls.
    std::size_t draw(const OverlayView& view = {});

private:
    struct State;
    [[nodiscard]] State& state();

    std::unique_ptr<State> state_;
};

}  // namespace xgfx

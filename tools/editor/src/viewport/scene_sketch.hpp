#pragma once

#include "viewport/sketch.hpp"

#include <mingl/pass.hpp>

namespace xeditor {

/// Gathers what is sketched as triangles, which `SketchPainter` draws against a picture's depth.
class SceneSketch final : public Sketch {
public:
    struct Vertex {
        glm::vec4 position;  ///< In clip space.
        glm::vec4 color;
        /// The pixels from the middle of the line or the dot in X and Y, and its radius in Z.
        glm::vec3 shape;
    };

    /// A picture keeps these from frame to frame, since growing them costs more than filling them.
    struct Triangles {
        std::vector<Vertex> behind;    ///< What shows only where the scene is in front of it.
        std::vector<Vertex> in_front;  ///< What shows only where it is not.
        std::vector<Vertex> on_top;
    };

    /// It empties `triangles`. Without shaders, edges are hard and colours are sRGB.
    SceneSketch(const ViewCamera& its_view, bool has_shaders, Triangles& triangles);

    void line(const glm::vec3& from, const glm::vec3& to, const Pen& pen) override;
    void point(const glm::vec3& position, const Pen& pen) override;
    void triangle(const glm::vec3& a, const glm::vec3& b, const glm::vec3& c,
                  const Pen& pen) override;
    /// Draws a line whose alpha goes over to `last_alpha`.
    void fading_line(const glm::vec3& from, const glm::vec3& to, const Pen& pen, float last_alpha);

private:
    [[nodiscard]] glm::vec4 to_clip(const glm::vec3& point, float lead) const;
    [[nodiscard]] glm::vec4 color_of(const Pen& pen);
    [[nodiscard]] float radius_of(const Pen& pen) const;
    void add(std::span<const Vertex> corners, const Pen& pen);

    Triangles& triangles_;
    bool has_shaders_;
    glm::mat4 projection_;
    glm::vec2 pixel_;  // Its size in clip space.
    std::uint32_t last_color_ = 0;
    glm::vec3 last_channels_{0.0F};
};

class SketchPainter {
public:
    explicit SketchPainter(mingl::Device& device);

    [[nodiscard]] bool has_shaders() const { return program_.has_value(); }
    void draw(const SceneSketch::Triangles& sketch, const mingl::RenderTarget& target);

private:
    mingl::Device& device_;
    mingl::VertexBuffer buffer_;
    mingl::Mesh mesh_;
    std::optional<mingl::Program> program_;
};

/// Draws the ground's grid round a point. An orthographic view along X or Z gets one that faces it.
void draw_grid(SceneSketch& sketch, const glm::vec3& focus, bool is_on_light);

}  // namespace xeditor

#pragma once

#include <mingl/mingl.hpp>

#include "support/catch.hpp"
#include "support/drawing.hpp"

namespace test {

inline constexpr float rounding = 2.5F / 255.0F;

inline const glm::vec4 black(0, 0, 0, 1);
inline const glm::vec4 red(1, 0, 0, 1);
inline const glm::vec4 green(0, 1, 0, 1);
inline const glm::vec4 blue(0, 0, 1, 1);
inline const glm::vec4 white(1, 1, 1, 1);

struct QuadVertex {
    glm::vec2 position;
    glm::vec2 uv;
};

/// Covers the viewport, with UV (0, 0) at the top left.
inline constexpr std::array<QuadVertex, 4> quad_vertices{
    {{{-1, 1}, {0, 0}}, {{-1, -1}, {0, 1}}, {{1, -1}, {1, 1}}, {{1, 1}, {1, 0}}}};
inline const std::vector<std::uint16_t> quad_indices{0, 1, 2, 0, 2, 3};

/// A headless window with a quad to draw.
struct Canvas {
    explicit Canvas(mingl::Window given = headless()) : window(std::move(given)) {
        vertices.load(xcore::bytes_of(quad_vertices));
        indices.load(quad_indices);
    }

    /// Fills the quad with a GLSL expression of `v_uv` and the declared uniforms.
    [[nodiscard]] mingl::Program program(const std::string& declarations,
                                         const std::string& color) {
        return {device,
                {.vertex = {"in vec3 a_position; in vec2 a_uv0; out vec2 v_uv;\n"
                            "void main() { v_uv = a_uv0; gl_Position = vec4(a_position, 1.0); }"},
                 .fragment = {"in vec2 v_uv; out vec4 o_color;\n" + declarations +
                              "\nvoid main() { o_color = " + color + "; }"}}};
    }

    [[nodiscard]] glm::vec4 pixel(int x, int y) { return device.read_pixels().pixel({x, y}); }

    mingl::Window window;
    mingl::Device& device = window.device();
    mingl::VertexBuffer vertices{device, mingl::Usage::dynamic};
    mingl::IndexBuffer indices{device, mingl::Usage::dynamic};
    mingl::VertexFormat format{{mingl::Attribute::position, 2}, {mingl::Attribute::uv0, 2}};
    mingl::Mesh quad{device, {.streams = {{&vertices, format}}, .indices = &indices}};
};

}  // namespace test

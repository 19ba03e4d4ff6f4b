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

inline constexpr mingl::Sampler nearest{
    .magnify = mingl::Filter::nearest, .minify = mingl::Filter::nearest, .mipmaps = false};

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

    [[nodiscard]] bool has_shaders() const { return device.caps().has(mingl::Feature::shaders); }

    /// Draws in one colour, on any tier. Only 0 and 1 mean the same with and without shaders.
    void fill(mingl::Pass pass, const mingl::Mesh& mesh, const glm::vec4& color,
              mingl::DrawOptions options = {}) {
        if (!has_shaders()) {
            pass.draw(mingl::FixedFunction{.color = color}, mesh, options);
            return;
        }
        const std::array<mingl::Uniform, 1> uniforms{{{"u_color", color}}};
        options.uniforms = uniforms;
        pass.draw(program("uniform vec4 u_color;", "u_color"), mesh, options);
    }

    /// Draws the quad with a texture, repeated `tiling` times each way, on any tier.
    void paint(mingl::Pass pass, const mingl::Sampled& texture, float tiling = 1.0F) {
        if (!has_shaders()) {
            pass.draw({.texture = texture, .uv_transform = glm::mat3(glm::mat2(tiling))}, quad);
            return;
        }
        const std::array<mingl::Uniform, 2> uniforms{{{"u_map", texture}, {"u_tiling", tiling}}};
        pass.draw(program("uniform sampler2D u_map; uniform float u_tiling;",
                          "texture(u_map, v_uv * u_tiling)"),
                  quad, {.uniforms = uniforms});
    }

    [[nodiscard]] mingl::Image show(const mingl::Texture& texture,
                                    const mingl::Sampler& sampler = nearest, float tiling = 1.0F) {
        paint(mingl::Pass(device), {&texture, sampler}, tiling);
        return device.read_pixels();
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

#include "overlay/painter.hpp"

#include <mingl/color.hpp>

namespace xgfx::detail {
namespace {

using mingl::Attribute;

constexpr const char* vertex_shader =
#include "overlay.vert.glsl.inc"
    ;
constexpr const char* fragment_shader =
#include "overlay.frag.glsl.inc"
    ;

mingl::VertexFormat vertex_format() {
    return {{Attribute::position, 3}, {Attribute::uv0, 2}, {Attribute::color, 4}};
}

// The fixed tier shows colours as they are. Neighbours mostly share one, which saves the curve.
void encode_colors(std::span<OverlayVertex> vertices) {
    glm::vec3 linear(0.0F);
    glm::vec3 encoded(0.0F);
    for (OverlayVertex& vertex : vertices) {
        if (glm::vec3(vertex.color) != linear) {
            linear = vertex.color;
            encoded = {mingl::linear_to_srgb(linear.r), mingl::linear_to_srgb(linear.g),
                       mingl::linear_to_srgb(linear.b)};
        }
        vertex.color = {encoded, vertex.color.a};
    }
}

}  // namespace

Painter::Painter(mingl::Device& device)
    : buffer_(device, mingl::Usage::streamed),
      mesh_(device, {.streams = {{&buffer_, vertex_format()}}}) {
    if (device.caps().has(mingl::Feature::shaders)) {
        program_.emplace(device,
                         mingl::ProgramDesc{.vertex = {vertex_shader, "overlay.vert.glsl"},
                                            .fragment = {fragment_shader, "overlay.frag.glsl"}});
    }
}

void Painter::draw(mingl::Pass& pass, glm::vec2 size, TriangleList& list) {
    if (list.vertices().empty()) {
        return;
    }
    if (!program_) {
        encode_colors(list.vertices());
    }
    buffer_.load(xcore::bytes_of(list.vertices()));
    glm::mat4 projection(1.0F);
    projection[0].x = 2.0F / size.x;
    projection[1].y = -2.0F / size.y;
    projection[3] = {-1.0F, 1.0F, 0.0F, 1.0F};

    for (const OverlayBatch& batch : list.batches()) {
        const std::array<mingl::Uniform, 2> uniforms{
            {{"u_projection", projection}, {"u_map", batch.map}}};
        const mingl::DrawOptions options{
            .uniforms = uniforms,
            .state = {.depth_test =
                          batch.depth_test ? mingl::DepthTest::less_equal : mingl::DepthTest::off,
                      .depth_write = false,
                      .blend = mingl::Blend::alpha,
                      .cull = mingl::Cull::none},
            .first = batch.first,
            .count = batch.count};
        if (program_) {
            pass.draw(*program_, mesh_, options);
        } else {
            pass.draw({.projection = projection, .texture = batch.map}, mesh_, options);
        }
    }
}

}  // namespace xgfx::detail

// Each line and dot is one rectangle on the screen, since wide lines are not in every OpenGL. The
// shader fades its rim over one pixel.

#include "viewport/scene_sketch.hpp"

#include <mingl/color.hpp>
#include <mingl/device.hpp>

#include <algorithm>

namespace xeditor {
namespace {

constexpr const char* sketch_vertex_shader = R"(
    in vec4 a_position;
    in vec4 a_color;
    in vec3 a_normal;
    out vec4 v_color;
    out vec3 v_shape;
    void main() {
        v_color = a_color;
        v_shape = a_normal;
        gl_Position = a_position;
    })";

constexpr const char* sketch_fragment_shader = R"(
    in vec4 v_color;
    in vec3 v_shape;
    out vec4 o_color;
    void main() {
        float coverage = clamp(v_shape.z + 0.5 - length(v_shape.xy), 0.0, 1.0);
        o_color = vec4(v_color.rgb, v_color.a * coverage);
    })";

// Returns the shares of a line in clip space between which it is in or near the view (Liang and
// Barsky's clipping). The first is the greater if none of it is.
glm::vec2 shown_part(const glm::vec4& from, const glm::vec4& to) {
    glm::vec2 part(0.0F, 1.0F);
    const auto cut = [&part](float from_inside, float to_inside) {
        if (from_inside < 0.0F && to_inside < 0.0F) {
            part.x = 2.0F;
        } else if (from_inside < 0.0F) {
            part.x = std::max(part.x, from_inside / (from_inside - to_inside));
        } else if (to_inside < 0.0F) {
            part.y = std::min(part.y, from_inside / (from_inside - to_inside));
        }
    };
    cut(from.w + from.z, to.w + to.z);
    cut(1.1F * from.w + from.x, 1.1F * to.w + to.x);
    cut(1.1F * from.w - from.x, 1.1F * to.w - to.x);
    cut(1.1F * from.w + from.y, 1.1F * to.w + to.y);
    cut(1.1F * from.w - from.y, 1.1F * to.w - to.y);
    return part;
}

}  // namespace

SceneSketch::SceneSketch(const ViewCamera& its_view, bool has_shaders, Triangles& triangles)
    : Sketch(its_view),
      triangles_(triangles),
      has_shaders_(has_shaders),
      projection_(view.camera().projection_matrix(static_cast<float>(view.size().x) /
                                                  static_cast<float>(view.size().y))),
      pixel_(2.0F / glm::vec2(view.size())) {
    triangles.behind.clear();
    triangles.in_front.clear();
    triangles.on_top.clear();
}

// The point comes nearer by the size of `lead` pixels, so that its own surface does not hide it.
glm::vec4 SceneSketch::to_clip(const glm::vec3& point, float lead) const {
    const glm::vec3 offset = point - view.camera().position;
    const float x = glm::dot(offset, view.right()) * projection_[0].x;
    const float y = glm::dot(offset, view.up()) * projection_[1].y;
    const float z = -glm::dot(offset, view.forward());
    const float nearer = lead * pixel_.y / projection_[1].y;
    if (view.is_orthographic()) {
        return {x, y, (z + nearer) * projection_[2].z + projection_[3].z, 1.0F};
    }
    const float share = std::max(1.0F - nearer, 0.5F);
    return {x, y, z * projection_[2].z + projection_[3].z / share, -z};
}

glm::vec4 SceneSketch::color_of(const Pen& pen) {
    if (pen.color != last_color_) {
        last_color_ = pen.color;
        const glm::vec3 bytes(pen.color >> 16U, (pen.color >> 8U) & 255U, pen.color & 255U);
        last_channels_ = has_shaders_ ? glm::vec3(mingl::srgb(pen.color)) : bytes / 255.0F;
    }
    return {last_channels_, pen.alpha};
}

float SceneSketch::radius_of(const Pen& pen) const {
    return std::max(pen.width * view.font_size() / 32.0F, 0.5F);
}

// The corners are those of a strip.
void SceneSketch::add(std::span<const Vertex> corners, const Pen& pen) {
    std::vector<Vertex>& list = pen.hidden >= 1.0F ? triangles_.on_top : triangles_.in_front;
    const std::size_t first = list.size();
    for (std::size_t start = 0; start + 3 <= corners.size(); ++start) {
        list.insert(list.end(), &corners[start], &corners[start] + 3);
    }
    if (pen.hidden > 0.0F && pen.hidden < 1.0F) {
        for (std::size_t index = first; index < list.size(); ++index) {
            triangles_.behind.emplace_back(list[index]).color.a *= pen.hidden;
        }
    }
}

void SceneSketch::line(const glm::vec3& from, const glm::vec3& to, const Pen& pen) {
    fading_line(from, to, pen, pen.alpha);
}

void SceneSketch::fading_line(const glm::vec3& from, const glm::vec3& to, const Pen& pen,
                              float last_alpha) {
    const float radius = radius_of(pen);
    const glm::vec4 first = to_clip(from, 1.0F + 3.0F * radius);
    const glm::vec4 last = to_clip(to, 1.0F + 3.0F * radius);
    const glm::vec2 part = shown_part(first, last);
    if (part.x >= part.y) {
        return;
    }
    glm::vec4 start = glm::mix(first, last, part.x);
    glm::vec4 end = glm::mix(first, last, part.y);
    start /= start.w;
    end /= end.w;
    const glm::vec2 along = glm::vec2(end - start) / pixel_;
    const float length = glm::length(along);
    if (!std::isnormal(length)) {
        return;
    }
    const float reach = has_shaders_ ? radius + 0.5F : radius;
    const glm::vec4 side(glm::vec2(-along.y, along.x) * pixel_ * (reach / length), 0.0F, 0.0F);
    const glm::vec3 channels = color_of(pen);
    const glm::vec4 start_color(channels, glm::mix(pen.alpha, last_alpha, part.x));
    const glm::vec4 end_color(channels, glm::mix(pen.alpha, last_alpha, part.y));
    add(std::array<Vertex, 4>{{{start - side, start_color, {-reach, 0, radius}},
                               {start + side, start_color, {reach, 0, radius}},
                               {end - side, end_color, {-reach, 0, radius}},
                               {end + side, end_color, {reach, 0, radius}}}},
        pen);
}

void SceneSketch::point(const glm::vec3& position, const Pen& pen) {
    const float radius = radius_of(pen);
    const glm::vec4 center = to_clip(position, 2.0F + 2.0F * radius);
    if (!xcore::is_finite(center) || shown_part(center, center).x > 0.0F) {
        return;
    }
    const float reach = has_shaders_ ? radius + 0.5F : radius;
    const auto corner = [&](float x, float y) {
        return Vertex{center / center.w + glm::vec4(x * pixel_.x, y * pixel_.y, 0.0F, 0.0F),
                      color_of(pen),
                      {x, y, radius}};
    };
    add(std::array{corner(-reach, -reach), corner(reach, -reach), corner(-reach, reach),
                   corner(reach, reach)},
        pen);
}

void SceneSketch::triangle(const glm::vec3& a, const glm::vec3& b, const glm::vec3& c,
                           const Pen& pen) {
    const auto corner = [&](const glm::vec3& place) {
        return Vertex{to_clip(place, 1.0F), color_of(pen), {0, 0, 1}};
    };
    add(std::array{corner(a), corner(b), corner(c)}, pen);
}

SketchPainter::SketchPainter(mingl::Device& device)
    : device_(device),
      buffer_(device, mingl::Usage::streamed),
      mesh_(device, {.streams = {{&buffer_, mingl::VertexFormat{{mingl::Attribute::position, 4},
                                                                {mingl::Attribute::color, 4},
                                                                {mingl::Attribute::normal, 3}}}}}) {
    if (device.caps().has(mingl::Feature::shaders)) {
        program_.emplace(device,
                         mingl::ProgramDesc{.vertex = {sketch_vertex_shader, "sketch.vert"},
                                            .fragment = {sketch_fragment_shader, "sketch.frag"}});
    }
}

void SketchPainter::draw(const SceneSketch::Triangles& sketch, const mingl::RenderTarget& target) {
    mingl::Pass pass(device_, {.clear_color = {}, .clear_depth = false, .target = &target});
    for (const auto& [vertices, test] : {std::pair{&sketch.behind, mingl::DepthTest::greater},
                                         std::pair{&sketch.in_front, mingl::DepthTest::less_equal},
                                         std::pair{&sketch.on_top, mingl::DepthTest::off}}) {
        if (vertices->empty()) {
            continue;
        }
        buffer_.load(xcore::bytes_of(std::span(*vertices)));
        const mingl::DrawOptions options{.state = {.depth_test = test,
                                                   .depth_write = false,
                                                   .blend = mingl::Blend::alpha,
                                                   .cull = mingl::Cull::none},
                                         .count = vertices->size()};
        if (program_) {
            pass.draw(*program_, mesh_, options);
        } else {
            pass.draw(mingl::FixedFunction{}, mesh_, options);
        }
    }
}

}  // namespace xeditor

#include "collision/shape_pair.hpp"

#include "collision/shape_mesh.hpp"

#include <cstdio>

namespace examples {
namespace {

using xgame::Shape;

constexpr glm::vec3 pair_place(-3.0F, 2.0F, 0.0F);
constexpr glm::vec3 difference_place(3.0F, 2.0F, 0.0F);

struct Exhibit {
    const char* name;
    Shape shape;
};

const std::vector<Exhibit>& exhibits() {
    static const std::array<glm::vec3, 5> pyramid{
        {{0, 0.7F, 0}, {0.8F, -0.4F, 0}, {0, -0.4F, 0.8F}, {-0.8F, -0.4F, 0}, {0, -0.4F, -0.8F}}};
    const auto ellipsoid = [](const glm::vec3& direction) {
        const glm::vec3 radii(0.9F, 0.45F, 0.6F);
        return radii * glm::normalize(radii * direction);
    };
    static const std::vector<Exhibit> all{
        {"box", Shape::box({1.3F, 1.1F, 1.1F})},
        {"cone", Shape::cone(0.6F, 1.4F)},
        {"sphere", Shape::sphere(0.65F)},
        {"capsule", Shape::capsule(0.4F, 1.7F)},
        {"cylinder", Shape::cylinder(0.55F, 1.2F)},
        {"hull", Shape::hull(pyramid)},
        {"rounded box", Shape::box(glm::vec3(0.7F)).rounded(0.25F)},
        {"hull of two",
         Shape::hull(Shape::sphere(0.55F), {{0, -0.25F, 0}}, Shape::sphere(0.2F), {{0, 0.65F, 0}})},
        {"custom", Shape::custom(ellipsoid)}};
    return all;
}

glm::quat turned(float angle, const glm::vec3& axis) {
    return glm::angleAxis(angle, glm::normalize(axis));
}

void add_shelf(xgfx::Scene& scene) {
    const xgfx::Material material = scene.add_material({.color = mingl::srgb(0xC9CED6)});
    constexpr float scale = 0.55F;
    float x = -4.8F;
    for (const Exhibit& exhibit : exhibits()) {
        scene.add(shape_mesh(exhibit.shape), material,
                  {.position = {x, -scale * exhibit.shape.bounds().lower.y, 3.0F},
                   .rotation = turned(0.5F, {0, 1, 0}),
                   .scale = glm::vec3(scale)});
        x += 1.2F;
    }
}

void mark(xgfx::Overlay& overlay, const glm::vec3& from, const glm::vec3& to,
          const glm::vec4& color) {
    overlay.world_line(from, to, {.color = color, .width = 3.0F, .depth_test = false});
    for (const glm::vec3& end : {from, to}) {
        overlay.world_box({end - 0.015F, end + 0.015F},
                          {.color = color, .width = 5.0F, .depth_test = false});
    }
}

}  // namespace

ShapePair::ShapePair()
    : orbit_({{-5.3F, 0.0F, -1.0F}, {5.3F, 4.0F, 3.5F}},
             {.direction = {0.0F, -0.35F, -1.0F}, .margin = 1.03F}),
      glass_(scene_.add_material(
          {.color = {1.0F, 1.0F, 1.0F, 0.85F}, .alpha_mode = xgfx::AlphaMode::blended})),
      first_{1, 0xFFA23E, {.rotation = turned(0.7F, {0.4F, 0.0F, 1.0F})}},
      second_{0, 0x4DA3FF, {.rotation = turned(0.6F, {0.3F, 1.0F, 0.2F})}} {
    add_floor(scene_, {{-6, 0, -3}, {6, 0, 3}}, 1.0F, 0x5B6473, 0x505866);
    add_shelf(scene_);
    rebuild();
}

// Moving a shape only moves the difference, so its mesh lasts until one turns or changes.
void ShapePair::rebuild() {
    const auto replace = [this](xgfx::Node& node, const Shape& shape, std::uint32_t color) {
        if (scene_.contains(node)) {
            scene_.remove(node);
        }
        node = scene_.add(shape_mesh(shape), glass_, {.position = difference_place});
        scene_.set_tint(node, mingl::srgb(color));
    };
    for (Member* member : {&first_, &second_}) {
        replace(member->node, exhibits()[member->kind].shape, member->color);
    }
    replace(difference_,
            Shape::difference(exhibits()[first_.kind].shape, {.rotation = first_.pose.rotation},
                              exhibits()[second_.kind].shape, {.rotation = second_.pose.rotation}),
            0xB58CFF);
}

void ShapePair::update(const mingl::Input& input, float seconds) {
    for (const auto& [key, member] :
         {std::pair(mingl::Key::digit1, &first_), std::pair(mingl::Key::digit2, &second_)}) {
        if (input.pressed(key)) {
            member->kind = (member->kind + 1) % exhibits().size();
            rebuild();
        }
    }
    if (input.pressed(mingl::Key::r)) {
        first_.pose.rotation = turned(0.5F, {1.0F, 0.6F, 0.3F}) * first_.pose.rotation;
        rebuild();
    }
    paused_ = paused_ != input.pressed(mingl::Key::space);
    time_ += paused_ ? 0.0F : seconds;

    const glm::vec3 way(2.0F * std::cos(0.6F * time_), 0.9F * std::cos(0.37F * time_),
                        0.6F * std::sin(0.6F * time_));
    first_.pose.position = pair_place + way;
    second_.pose.position = pair_place;
    for (const Member* member : {&first_, &second_}) {
        scene_.set_transform(member->node, member->pose);
    }
    scene_.update(seconds);
}

xgame::Gap ShapePair::signed_gap() const {
    const Shape& first = exhibits()[first_.kind].shape;
    const Shape& second = exhibits()[second_.kind].shape;
    if (const auto overlap = xgame::penetration(first, first_.pose, second, second_.pose)) {
        return {-overlap->depth, overlap->normal, overlap->on_first, overlap->on_second};
    }
    return xgame::gap(first, first_.pose, second, second_.pose).value_or(xgame::Gap{});
}

void ShapePair::draw(Stage& stage, glm::ivec2 picture_size) {
    stage.draw(scene_, orbit_.follow(stage.input(), picture_size));

    // The difference is held still, so it is its origin that moves. The same line shows in both.
    const xgame::Gap gap = signed_gap();
    const bool apart = gap.distance > 0.0F;
    const glm::vec4 color = mingl::srgb(apart ? 0x7CFF8A : 0xFF4A4A);
    const glm::vec3 origin = difference_place - (first_.pose.position - second_.pose.position);
    xgfx::Overlay& overlay = stage.overlay();
    overlay.world_axes(xcore::to_affine(xcore::Transform{origin}), 0.4F,
                       {.width = 2.0F, .depth_test = false});
    mark(overlay, gap.on_second, gap.on_first, color);
    mark(overlay, origin, origin + gap.normal * gap.distance, color);

    if (stage.shows_help()) {
        std::array<char, 128> caption{};
        std::snprintf(caption.data(), caption.size(),
                      "%s minus %s\n%.3f m %s: the origin is %s the difference",
                      exhibits()[first_.kind].name, exhibits()[second_.kind].name,
                      std::abs(gap.distance), apart ? "apart" : "deep",
                      apart ? "outside" : "inside");
        overlay.text(caption.data(), {12, 12}, stage.text_style());
    }
}

}  // namespace examples

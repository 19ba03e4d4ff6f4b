#include "collision/course.hpp"

#include "collision/shape_mesh.hpp"
#include "common/stage.hpp"

#include <numbers>

namespace examples {
namespace {

using xgame::Shape;

constexpr float speed = 4.0F;
constexpr float deck_height = 2.0F;
constexpr float tower_height = 3.5F;
constexpr glm::vec3 start(-7.0F, 0.0F, 4.5F);

constexpr std::uint32_t stone = 0xC9CED6;
constexpr std::uint32_t walkable = 0x7CC47F;
constexpr std::uint32_t too_steep = 0xE0675C;
constexpr std::uint32_t moving = 0xF2C14E;
constexpr std::uint32_t obstacle = 0x6FA8E8;

// A piston, so that nobody can be caught under it. It rests at both ends.
xcore::Transform lift_pose(double time) {
    const auto wave = static_cast<float>(std::cos(0.75 * time));
    const float top = glm::mix(0.1F, tower_height, glm::smoothstep(-0.85F, 0.85F, -wave));
    return {.position = {4.4F, top - tower_height / 2, -1.8F}};
}

xcore::Transform turntable_pose(double time) {
    const auto angle = static_cast<float>(std::fmod(0.6 * time, 2 * std::numbers::pi));
    return {{4.5F, 0.125F, 3.5F}, glm::angleAxis(angle, glm::vec3(0, 1, 0))};
}

}  // namespace

std::span<const Course::Stop> Course::tour() {
    static constexpr std::array<Stop, 10> stops{{{"ramp", {-7.0F, deck_height, -4.5F}},
                                                 {"deck", {-1.0F, deck_height, -4.5F}},
                                                 {"stairs", {-1.0F, 0.0F, 1.5F}},
                                                 {"queue", {2.4F, 0.0F, -1.0F}},
                                                 {"lift", {4.4F, 0.1F, -1.8F}},
                                                 {"ride", {4.4F, tower_height, -1.8F}},
                                                 {"tower", {4.8F, tower_height, -4.5F}},
                                                 {"drop", {7.6F, 0.0F, -1.0F}},
                                                 {"turntable", {4.5F, 0.25F, 3.5F}},
                                                 {"start", start}}};
    return stops;
}

Course::Course() : paint_(scene_.add_material({})), hero_(start), hero_before_(start) {
    add_floor(scene_, {{-9, 0, -6}, {9, 0, 6}}, 1.0F, 0x5B6473, 0x505866);
    add_box({-10, -tower_height, -7}, {10, -0.03F, 7}, 0x3A404B);  // The lift sinks into it.
    world_.add(Shape::box({20, 1, 14}), {.transform = {.position = {0.0F, -0.5F, 0.0F}}});

    add_box({-8, 0, -6}, {0, deck_height, -3}, stone);
    add_ramp(-7.0F, 20.0F);
    add_ramp(-5.0F, 40.0F);
    add_ramp(-3.0F, 60.0F);
    for (int step = 1; step < 10; ++step) {
        const auto share = static_cast<float>(step) / 10.0F;
        add_box({-2.0F, 0.0F, -3.35F + 3.5F * share},
                {0.0F, deck_height * (1.0F - share), -3.0F + 3.5F * share}, stone);
    }

    add_box({3.2F, 0, -6}, {8, tower_height, -3}, stone);
    lift_ = add(Shape::box({2.4F, tower_height, 2.4F}), lift_pose(0.0), moving);
    turntable_ = add(Shape::box({2.4F, 0.25F, 2.4F}), turntable_pose(0.0), moving);

    add(Shape::sphere(1.2F), {{-0.8F, -0.6F, 3.9F}}, obstacle);
    add(Shape::cone(0.7F, 1.6F), {{-4.0F, 0.8F, 2.0F}}, obstacle);
    add(Shape::cylinder(0.45F, 2.0F), {{1.6F, 1.0F, -4.5F}}, obstacle);

    hero_node_ = scene_.add(shape_mesh(hero_.shape()), paint_);
    scene_.set_tint(hero_node_, mingl::srgb(0xFF8A2A));
}

Course::Piece Course::add(const Shape& shape, const xcore::Transform& pose, std::uint32_t color) {
    const xgfx::Node node = scene_.add(shape_mesh(shape), paint_, {pose.position, pose.rotation});
    scene_.set_tint(node, mingl::srgb(color));
    return {world_.add(shape, {.transform = pose}), node};
}

void Course::add_box(const glm::vec3& lower, const glm::vec3& upper, std::uint32_t color) {
    add(Shape::box(upper - lower), {(lower + upper) / 2.0F}, color);
}

// A wedge up to the deck.
void Course::add_ramp(float x, float degrees) {
    const float run = deck_height / std::tan(glm::radians(degrees));
    std::vector<glm::vec3> corners;
    for (const float side : {-0.9F, 0.9F}) {
        corners.insert(corners.end(), {{side, 0, 0}, {side, deck_height, 0}, {side, 0, run}});
    }
    add(Shape::hull(corners), {{x, 0.0F, -3.0F}},
        glm::radians(degrees) <= hero_.options().max_slope ? walkable : too_steep);
}

void Course::tick(const glm::vec3& heading, bool jumps, float seconds) {
    time_before_ = time_;
    time_ += seconds;
    world_.set_transform(lift_.collider, lift_pose(time_));
    world_.set_transform(turntable_.collider, turntable_pose(time_));

    if (hero_.position().y < -10.0F) {
        hero_.teleport(start);
    }
    if (jumps) {
        hero_.jump(1.1F);
    }
    hero_before_ = hero_.position();
    hero_.move(world_, heading * speed, seconds);
}

std::optional<Course::Stop> Course::tick_on_tour(float seconds) {
    const Stop& stop = tour()[next_stop_];
    const glm::vec3 way = (stop.feet - hero_.position()) * glm::vec3(1, 0, 1);
    tick(way / std::max(glm::length(way), 0.2F), false, seconds);
    if (!hero_.grounded() || glm::distance(stop.feet, hero_.position()) > 0.05F) {
        return std::nullopt;
    }
    next_stop_ = (next_stop_ + 1) % tour().size();
    return stop;
}

const xgfx::Scene& Course::scene(float fraction) {
    const double time = glm::mix(time_before_, time_, double{fraction});
    scene_.set_transform(lift_.node, lift_pose(time));
    scene_.set_transform(turntable_.node, turntable_pose(time));
    const glm::vec3 lag = (hero_before_ - hero_.position()) * (1.0F - fraction);
    scene_.set_position(hero_node_, hero_.transform().position + lag);
    scene_.update(0.0F);
    return scene_;
}

}  // namespace examples

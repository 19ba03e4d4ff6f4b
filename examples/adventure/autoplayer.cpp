#include "adventure/autoplayer.hpp"

#include "adventure/monster.hpp"

namespace adventure {
namespace {

using mingl::Key;

struct Foe {
    glm::vec2 place{0.0F};
    float distance = FLT_MAX;
    bool can_hit = false;
};

// The nearest of those that are after the hero, and that he can get at.
Foe find_foe(World& world, xgame::Path& trial) {
    const glm::vec2 hero = world.hero_body().place();
    Foe foe;
    world.objects.each<Monster, Body>([&](xgame::Object, Monster& monster, Body& body) {
        const float distance = glm::distance(hero, body.place());
        if (!monster.is_hunting || distance > std::min(foe.distance, 9.0F)) {
            return;
        }
        const bool can_hit = distance < 0.8F * Hero::reach && world.is_in_sight(hero, body.place());
        if (can_hit || world.level.paths.find_path(hero, body.place(), trial, {.max_cells = 120})) {
            foe = {body.place(), distance, can_hit};
        }
    });
    return foe;
}

// By a click, or by the keys if the place is off the picture or behind a hill.
void go_to(glm::vec2 place, Session& session, mingl::Input& input, glm::ivec2 picture_size) {
    const glm::vec2 pixel = session.rig.camera()
                                .pixel_of(session.world.level.on_ground(place), picture_size)
                                .value_or(glm::vec2(0.0F));
    input.send_cursor(glm::clamp(pixel, glm::vec2(0.0F), glm::vec2(picture_size)));
    const auto picked = session.pick(input.cursor(), picture_size);
    const bool clicks = picked && glm::distance(*picked, place) < 0.2F;
    const glm::vec2 hero = session.world.hero_body().place();
    const glm::vec3 way = raised(towards(hero, clicks ? hero : place));
    const auto hold = [&](Key key, glm::vec2 stick) {
        input.send_button(key, glm::dot(session.rig.ground_direction(stick), way) > 0.38F);
    };
    input.send_button(mingl::MouseButton::left, clicks);
    hold(Key::w, {0, 1});
    hold(Key::s, {0, -1});
    hold(Key::d, {1, 0});
    hold(Key::a, {-1, 0});
}

}  // namespace

void Autoplayer::play(Session& session, mingl::Input& input, glm::ivec2 picture_size,
                      float seconds) {
    World& world = session.world;
    const Body& hero = world.hero_body();
    const Foe foe = find_foe(world, trial_);
    const bool is_hunted = foe.distance < FLT_MAX;
    is_wounded_ = hero.health_share() < (is_wounded_ ? 0.95F : (is_hunted ? 0.5F : 0.7F));
    route_age_ += seconds;

    // Wounded, he rests, and runs for home if he is not left in peace.
    const bool is_disturbed = is_hunted || world.hero_state().rested < 1.0F;
    const bool flees =
        is_wounded_ && is_disturbed && glm::distance(hero.place(), world.level.home) > 2.0F;
    glm::vec2 place = hero.place();
    if (flees) {
        place = next_step(world, world.level.home);
    } else if (!is_wounded_ && !foe.can_hit) {
        place = next_step(world, is_hunted ? foe.place : world.goal());
    }
    go_to(place, session, input, picture_size);
    input.send_button(Key::space, !flees && foe.distance < Hero::reach + 0.6F);
}

// It keeps to a route for a while, or it would dither between the two ways round a column.
glm::vec2 Autoplayer::next_step(World& world, glm::vec2 goal) {
    const glm::vec2 hero = world.hero_body().place();
    if (route_age_ > 3.0F || route_.finished() || glm::distance(goal, route_goal_) > 1.0F) {
        world.level.paths.find_path(hero, goal, route_);
        route_goal_ = goal;
        route_age_ = 0.0F;
    }
    const glm::vec2 way = route_.steer(hero, 0.5F);
    return route_.finished()
               ? goal
               : hero + way * std::min(glm::distance(hero, route_.points[route_.next]), 4.0F);
}

}  // namespace adventure

#include "adventure/session.hpp"

namespace adventure {
namespace {

xgfx::CameraRigOptions camera_preset(int number) {
    using Options = xgfx::CameraRigOptions;
    if (number == 2) {
        Options options = Options::over_the_shoulder();
        options.yaw.start = turn / 8.0F;
        options.pitch.start = 0.4F;
        options.zoom.start = 6.0F;
        options.far_plane = 120.0F;
        options.turning_lag = 0.08F;
        return options;
    }
    Options options = number == 0 ? Options::isometric() : Options::locked_perspective();
    options.zoom = {number == 0 ? 15.0F : 19.0F, 8.0F, 30.0F};
    options.pitch = xgfx::RigAxis::locked(glm::radians(number == 0 ? 36.0F : 50.0F));
    options.target_offset = up(1.0F);
    options.near_plane = 1.0F;
    return options;
}

}  // namespace

xgame::Actions default_actions() {
    using mingl::GamepadButton;
    using mingl::Key;
    using mingl::MouseButton;
    using mingl::Tilt;
    return xgame::Actions({{"forward", {Key::w, Key::up, Tilt::left_stick_up}},
                           {"back", {Key::s, Key::down, Tilt::left_stick_down}},
                           {"left", {Key::a, Key::left, Tilt::left_stick_left}},
                           {"right", {Key::d, Key::right, Tilt::left_stick_right}},
                           {"walk", {MouseButton::left}, "Walk to cursor"},
                           {"attack", {Key::space, MouseButton::right, GamepadButton::a}},
                           {"turn_left", {Key::q, Tilt::right_stick_left}},
                           {"turn_right", {Key::e, Tilt::right_stick_right}},
                           {"camera", {Key::c, GamepadButton::y}, "Next camera"},
                           {"shadows", {Key::h}},
                           {"pause", {Key::p, Key::escape, GamepadButton::start}},
                           {"restart", {Key::r}, "Start again"}},
                          {.axes = {{"walk_x", "left", "right"},
                                    {"walk_y", "back", "forward"},
                                    {"turning", "turn_right", "turn_left"}}});
}

Session::Session(std::uint32_t seed, Settings& settings)
    : world(seed),
      rig(camera_preset(settings.camera)),
      settings_(&settings),
      camera_(settings.camera) {
    rig.set_obstacles([this](const xcore::Ray& ray, float radius, float distance) {
        // Only a camera at the hero's back pulls in. From above, he shows through walls instead.
        const std::uint32_t layers = settings_->camera == 2 ? ground_layer | masonry_layer : 0;
        const auto hit = world.solids.shapecast(xgame::Shape::sphere(radius), {ray.origin},
                                                ray.direction, distance, {.layers = layers});
        return hit ? hit->distance : distance;
    });
    move_camera({});
}

void Session::tick(const xgame::TickInput& controls, const xgame::Tick& tick) {
    if (controls.pressed(Control::camera)) {
        settings_->camera = (settings_->camera + 1) % 3;
    }
    if (controls.pressed(Control::shadows)) {
        settings_->shadows = !settings_->shadows;
    }
    turning_ = controls.value(Control::turning);

    const glm::vec2 stick(controls.value(Control::walk_x), controls.value(Control::walk_y));
    world.tick(
        {.way = towards({}, flat(rig.ground_direction(stick))) * std::min(glm::length(stick), 1.0F),
         .destination = controls.held(Control::walk) ? pointer_ : std::nullopt,
         .attack = controls.held(Control::attack)},
        tick);
}

void Session::watch_mouse(const mingl::Input& input, glm::ivec2 picture_size) {
    pointer_ = pick(input.cursor(), picture_size);
    rig.zoom_by(std::pow(0.9F, input.wheel().y));
}

void Session::move_camera(const xgame::Frame& frame) {
    if (camera_ != settings_->camera) {
        camera_ = settings_->camera;
        rig.set_options(camera_preset(camera_));
    }
    for (const News& news : world.news) {
        const bool is_heavy = news.kind == News::stomped || news.kind == News::opened;
        if (is_heavy || (news.kind == News::hurt && news.object == world.hero)) {
            rig.shake({.magnitude = settings_->shake * (is_heavy ? 0.2F : 0.08F),
                       .damping = news.kind == News::opened ? 2.5F : 7.0F});
        }
    }
    rig.turn(2.5F * turning_ * frame.seconds, 0.0F);
    rig.update(world.hero_body().drawn_at(frame.fraction), frame.seconds);
}

std::optional<glm::vec2> Session::pick(glm::vec2 pixel, glm::ivec2 picture_size) const {
    const auto hit = world.level.ground->raycast(rig.camera().ray(pixel, picture_size));
    return hit ? std::optional(flat(hit->position)) : std::nullopt;
}

}  // namespace adventure

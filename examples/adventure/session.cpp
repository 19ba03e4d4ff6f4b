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

float axis(const xgame::TickInput& controls, Control less, Control more) {
    return (controls.held(more) ? 1.0F : 0.0F) - (controls.held(less) ? 1.0F : 0.0F);
}

}  // namespace

void feed(xgame::TickInput& controls, const mingl::Input& input) {
    using mingl::Key;
    controls.feed(Control::left, input, Key::a, Key::left);
    controls.feed(Control::right, input, Key::d, Key::right);
    controls.feed(Control::forward, input, Key::w, Key::up);
    controls.feed(Control::back, input, Key::s, Key::down);
    controls.feed(Control::walk, input, mingl::MouseButton::left);
    controls.feed(Control::attack, input, Key::space, mingl::MouseButton::right);
    controls.feed(Control::turn_left, input, Key::q);
    controls.feed(Control::turn_right, input, Key::e);
    controls.feed(Control::camera, input, Key::c);
    controls.feed(Control::shadows, input, Key::h);
    controls.feed(Control::pause, input, Key::p);
    controls.feed(Control::confirm, input, Key::enter);
    controls.feed(Control::restart, input, Key::r);
}

Session::Session(std::uint32_t seed, Settings& settings)
    : world(seed), rig(camera_preset(settings.camera)), settings_(&settings) {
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
        rig.set_options(camera_preset(settings_->camera));
    }
    if (controls.pressed(Control::shadows)) {
        settings_->shadows = !settings_->shadows;
    }
    turning_ = axis(controls, Control::turn_right, Control::turn_left);

    const glm::vec2 stick(axis(controls, Control::left, Control::right),
                          axis(controls, Control::back, Control::forward));
    world.tick({.way = towards({}, flat(rig.ground_direction(stick))),
                .destination = controls.held(Control::walk) ? pointer_ : std::nullopt,
                .attack = controls.held(Control::attack)},
               tick);
}

void Session::watch_mouse(const mingl::Input& input, glm::ivec2 picture_size) {
    pointer_ = pick(input.cursor(), picture_size);
    rig.zoom_by(std::pow(0.9F, input.wheel().y));
}

void Session::move_camera(const xgame::Frame& frame) {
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

#include "adventure/session.hpp"

#include <xcore/files/files.hpp>
#include <xgfx/import.hpp>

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

constexpr int save_version = 2;

std::uint32_t seed_of(const std::filesystem::path& save) {
    const std::optional<xworld::SaveInfo> info = xworld::read_save_info(save);
    if (!info || !info->problem.empty()) {
        xcore::reject(info ? info->problem
                           : xcore::concat("there is no save called '", save.string(), "'"));
    }
    const xcore::Value* seed = info->summary.find("adventure_seed");
    if (seed == nullptr) {
        xcore::reject("'", save.string(), "' is a save of another game");
    }
    if (info->version < save_version) {
        xcore::reject("'", save.string(), "' is from before the game had quests");
    }
    return static_cast<std::uint32_t>(seed->as_integer());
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
                           {"restart", {Key::r}, "Start again"},
                           {"talk", {Key::f, GamepadButton::right_bumper}},
                           {"journal", {Key::j, GamepadButton::back}}},
                          {.axes = {{"walk_x", "left", "right"},
                                    {"walk_y", "back", "forward"},
                                    {"turning", "turn_right", "turn_left"}}});
}

Session::Session(const Start& start, Settings& settings)
    : world({.mounts = {xcore::executable_folder(), xcore::executable_folder() / "chalice"},
             .importer = xgfx::cook_asset,
             .seed = start.save.empty() ? start.seed : seed_of(start.save)},
            start.mods),
      rig(camera_preset(settings.camera)),
      settings_(&settings),
      camera_(settings.camera) {
    if (!start.save.empty()) {
        load(start.save);
    } else if (!start.is_empty) {
        populate(world);
    }
    world.objects.on<Fleeting, xworld::Spawned>(
        [this](Object self, Fleeting& effect, const auto&) { feel(self, effect); });
    world.objects.on<Fleeting, xworld::Arrived>([this](Object self, Fleeting& effect, auto news) {
        if (news.is_new) {
            feel(self, effect);
        }
    });
    rig.set_obstacles([this](const xcore::Ray& ray, float radius, float distance) {
        // Only a camera at the hero's back pulls in. From above, he shows through walls instead.
        const auto hit =
            world.solids.shapecast(xgame::Shape::sphere(radius), {ray.origin}, ray.direction,
                                   distance, {.layers = camera_ == 2 ? opaque_layers : 0});
        return hit ? hit->distance : distance;
    });
    show({});
}

void Session::load(const std::filesystem::path& file) {
    const xworld::SaveInfo info = xworld::load_game(world, file, {.version = save_version});
    for (const xworld::ModVersion& mod : info.missing_mods) {
        world.problems.push_back(xcore::concat("This game was saved with the mod '", mod.name,
                                               "', which is not loaded. Its data is kept."));
    }
}

void Session::feel(Object object, const Fleeting& effect) {
    const float nearness =
        std::min(1.5F - glm::distance(world.place(object), target_) / 8.0F, 1.0F);
    if (effect.shake > 0.0F && nearness > 0.0F) {
        rig.shake({.magnitude = settings_->shake * effect.shake * nearness,
                   .damping = 3.5F / std::max(effect.seconds, 0.1F)});
    }
}

void Session::save(const std::filesystem::path& file) {
    xworld::SaveOptions options{.version = save_version, .summary = xcore::Value::Map()};
    options.summary["adventure_seed"] = world.island.seed;
    xworld::save_game(world, file, options);
}

void Session::watch_mouse(const mingl::Input& input, glm::ivec2 picture_size) {
    pointer_ = rig.camera().ray(input.cursor(), picture_size);
    rig.zoom_by(std::pow(0.9F, input.wheel().y));
}

void Session::tick(const xgame::TickInput& controls, const xgame::Tick& tick, bool autoplays) {
    if (controls.pressed(Control::camera)) {
        settings_->camera = (settings_->camera + 1) % 3;
    }
    if (controls.pressed(Control::shadows)) {
        settings_->shadows = !settings_->shadows;
    }
    turning_ = controls.value(Control::turning);

    const glm::vec2 stick = controls.vector(Control::walk_x, Control::walk_y);
    const Orders orders{.way = towards({}, flat(rig.ground_direction(stick))) * glm::length(stick),
                        .destination = controls.held(Control::walk) ? pointed_at() : std::nullopt,
                        .attack = controls.held(Control::attack),
                        .talk = controls.pressed(Control::talk)};
    world.play(autoplays ? autoplay(world) : orders, tick);
}

void Session::show(const xgame::Frame& frame) {
    if (!world.hero()) {
        return;
    }
    if (camera_ != settings_->camera) {
        camera_ = settings_->camera;
        rig.set_options(camera_preset(camera_));
    }
    if (view) {
        view->update(frame, rig.camera());
    }
    if (const glm::vec3 before = std::exchange(target_, hero_as_drawn());
        glm::distance(before, target_) > 10.0F) {
        rig.switch_target(0.0F);
    }
    rig.turn(2.5F * turning_ * frame.seconds, 0.0F);
    rig.update(target_, frame.seconds);
    if (view) {
        // A camera at his back is below the floor above, which is then the room's ceiling.
        view->frame_for(rig, camera_ == 2 ? FLT_MAX : ceiling(), camera_ == 2, settings_->shadows,
                        frame.seconds);
    }
}

glm::vec3 Session::hero_as_drawn() {
    return view ? view->mirror.transform(world.hero()).position : world.place(world.hero());
}

float Session::ceiling() {
    float lowest = FLT_MAX;
    const float feet = world.place(world.hero()).y;
    world.objects.each<const Storey>([&](Object object, const Storey& /*storey*/) {
        const float height = world.place(object).y;
        lowest = height > feet + 2.0F ? std::min(lowest, height - 0.5F) : lowest;
    });
    return lowest;
}

// The ray starts below the floors that are hidden, and does not reach from the island to the
// dungeon.
std::optional<glm::vec3> Session::pointed_at() {
    xcore::Ray ray = pointer_;
    if (const float top = ceiling(); camera_ != 2 && ray.origin.y > top && ray.direction.y < 0.0F) {
        ray.origin += ray.direction * (top - ray.origin.y) / ray.direction.y;
    }
    const auto hit = world.raycast(ray, 250.0F, {.layers = ground_layer});
    const bool is_here = hit && is_underground(hit->position) == is_underground(target_);
    return is_here ? std::optional(hit->position) : std::nullopt;
}

}  // namespace adventure

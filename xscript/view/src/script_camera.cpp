#include <xscript/script_camera.hpp>

#include <xcore/error.hpp>
#include <xscript/scripts.hpp>
#include <xworld/view.hpp>

namespace xscript {
namespace {

constexpr float camera_extent = 1e6F;
constexpr float nearest_zoom = 0.01F;
constexpr float farthest_zoom = 10'000.0F;
constexpr float steepest_pitch = 1.5708F;

struct LensOptions {
    float field_of_view = glm::radians(45.0F);
    float far_plane = 1000.0F;
    bool orthographic = false;
    float glide = 0.0F;
};

struct FollowOptions : LensOptions {
    float distance = 8.0F;
    float yaw = 0.0F;
    float pitch = 0.5F;
    glm::vec3 offset{0.0F, 1.0F, 0.0F};
    float lag = 0.15F;
    std::uint32_t blocked_by = 0;
};

template <typename Options>
void describe_lens(xcore::FieldTable<Options>& table) {
    table
        .field("field_of_view", &Options::field_of_view,
               {.min = 0.01, .max = 3, .hint = xcore::FieldHint::angle})
        .field("far_plane", &Options::far_plane, {.min = 1, .max = camera_extent})
        .field("orthographic", &Options::orthographic)
        .field("glide", &Options::glide, {.min = 0, .max = 60});
}

void describe(xcore::FieldTable<LensOptions>& table) {
    describe_lens(table.name("lens_options"));
}

void describe(xcore::FieldTable<FollowOptions>& table) {
    using enum xcore::FieldHint;
    describe_lens(table.name("follow_options"));
    table.field("distance", &FollowOptions::distance, {.min = nearest_zoom, .max = farthest_zoom})
        .field("yaw", &FollowOptions::yaw, {.min = -1e6, .max = 1e6, .hint = angle})
        .field("pitch", &FollowOptions::pitch, {.min = -1.5708, .max = 1.5708, .hint = angle})
        .field("offset", &FollowOptions::offset, {.min = -1000, .max = 1000})
        .field("lag", &FollowOptions::lag, {.min = 0, .max = 60})
        .field("blocked_by", &FollowOptions::blocked_by);
}

xgfx::CameraRigOptions rig_options(const FollowOptions& options) {
    using enum xgfx::Projection;
    return {.projection = options.orthographic ? orthographic : perspective,
            .yaw = {options.yaw},
            .pitch = {options.pitch, -steepest_pitch, steepest_pitch},
            .zoom = {options.distance, nearest_zoom, farthest_zoom},
            .target_offset = options.offset,
            .tracking_lag = options.lag,
            .field_of_view = options.field_of_view,
            .far_plane = options.far_plane};
}

bool is_in_reach(const glm::vec3& point) {
    return glm::all(glm::lessThanEqual(glm::abs(point), glm::vec3(camera_extent)));
}

}  // namespace

ScriptCamera::ScriptCamera(Scripts& scripts, const xworld::View& view)
    : scripts_(&scripts), view_(&view), rig_(rig_options({})) {
    rig_.set_obstacles([this](const xcore::Ray& ray, float radius, float distance) {
        return sweep(ray, radius, distance);
    });
    rig_.update(target_, 0.0F);
    expose_placing();
    expose_steering();
}

void ScriptCamera::expose_placing() {
    scripts_->expose(
        "camera.follow",
        [this](xgame::Object object, const std::optional<FollowOptions>& given) {
            const FollowOptions options = given.value_or(FollowOptions());
            const xgame::ObjectId id = scripts_->world().objects.id_of(object);
            rig_.set_options(rig_options(options));
            blocked_by_ = options.blocked_by;
            if (std::exchange(followed_, id) != id) {
                rig_.switch_target(options.glide);
            }
        },
        {"object, options", "Follows an object. Without options, from 8 m behind and above it."});
    scripts_->expose(
        "camera.look",
        [this](const glm::vec3& from, const glm::vec3& at, const std::optional<LensOptions>& lens) {
            const glm::vec3 back = from - at;
            if (!is_in_reach(from) || !is_in_reach(at) || glm::length(back) < nearest_zoom) {
                xcore::reject("a camera needs two places that are apart, and within 1,000 km");
            }
            FollowOptions options{lens.value_or(LensOptions())};
            options.distance = glm::length(back);
            options.yaw = std::atan2(back.x, back.z);
            options.pitch = std::atan2(back.y, std::hypot(back.x, back.z));
            options.offset = glm::vec3(0.0F);
            options.lag = 0.0F;
            rig_.set_options(rig_options(options));
            blocked_by_ = 0;
            target_ = at;
            if (std::exchange(followed_, 0) != 0) {
                rig_.switch_target(options.glide);
            }
        },
        {"from, at, options", "Puts the camera at one place, looking at another."});
    scripts_->expose("camera.position", [this] { return camera().position; },
                     {"", "Returns where the camera was in the last frame."});
}

void ScriptCamera::expose_steering() {
    scripts_->expose(
        "camera.turn",
        [this](float yaw, std::optional<float> pitch) {
            rig_.turn(std::clamp(yaw, -1e6F, 1e6F), std::clamp(pitch.value_or(0.0F), -4.0F, 4.0F));
        },
        {"yaw, pitch", "Turns it round its target, to the left and downwards, in radians."});
    scripts_->expose("camera.zoom", [this](float factor) { rig_.zoom_by(factor); },
                     {"factor", "Multiplies its distance from its target."});
    scripts_->expose(
        "camera.shake",
        [this](float metres) { rig_.shake({.magnitude = std::clamp(metres, 0.0F, 10.0F)}); },
        {"metres", "Shakes it by up to that much, for about half a second."});
    scripts_->expose(
        "camera.direction", [this](const glm::vec2& stick) { return rig_.ground_direction(stick); },
        {"stick", "Turns a stick's right and up into a level direction in the world."});
}

float ScriptCamera::sweep(const xcore::Ray& ray, float radius, float distance) const {
    const xworld::World& world = scripts_->world();
    if (blocked_by_ == 0) {
        return distance;
    }
    const auto hit = world.solids.shapecast(
        xgame::Shape::sphere(radius), {ray.origin}, ray.direction, distance,
        {.layers = blocked_by_, .ignore = world.collider_of(world.objects.with_id(followed_))});
    return hit ? hit->distance : distance;
}

// It stays where it was if its object has died, or has gone where no camera can.
const xgfx::Camera& ScriptCamera::update(float seconds) {
    if (const xgame::Object object = scripts_->world().objects.with_id(followed_)) {
        const glm::vec3 place = view_->transform(object).position;
        target_ = is_in_reach(2.0F * place) ? place : target_;
    }
    return rig_.update(target_, seconds);
}

}  // namespace xscript

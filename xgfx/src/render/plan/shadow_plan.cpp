#include "render/plan/shadow_plan.hpp"

#include <glm/gtc/quaternion.hpp>

#include <algorithm>
#include <utility>

namespace xgfx::detail {
namespace {

// The outer part of a box, where the shader goes over to the next one, is added to what is asked.
constexpr double room_to_blend = 1.0 / 0.88;
// Casters farther towards the sun, in radii, would cost the depths too much of their precision.
constexpr double longest_reach = 1000.0;

/// What a box must hold, along the sun's axes. Doubles keep texels exact far from the origin.
struct Region {
    glm::dvec2 center{0.0};
    double radius = 0.0;
    double lowest = -DBL_MAX;  ///< Z.
    double highest = DBL_MAX;
};

class Extent {
public:
    void add(const glm::dvec3& point) {
        lower_ = glm::min(lower_, point);
        upper_ = glm::max(upper_, point);
    }
    [[nodiscard]] Region region() const {
        const glm::dvec2 half = (upper_ - lower_) / 2.0;
        return {glm::dvec2(lower_) + half, std::max(half.x, half.y), lower_.z, upper_.z};
    }

private:
    glm::dvec3 lower_{DBL_MAX};
    glm::dvec3 upper_{-DBL_MAX};
};

glm::dmat3 rotation_towards(const glm::dvec3& to_sun) {
    const glm::dvec3 up = std::abs(to_sun.y) < 0.9999 ? glm::dvec3(0, 1, 0) : glm::dvec3(0, 0, -1);
    const glm::dvec3 right = glm::normalize(glm::cross(up, to_sun));
    return glm::transpose(glm::dmat3(right, glm::cross(to_sun, right), to_sun));
}

class Planner {
public:
    explicit Planner(const ShadowRequest& request)
        : request_(&request),
          eye_(request.camera.position),
          axes_(glm::mat3_cast(glm::normalize(request.camera.rotation))),
          rotation_(rotation_towards(-glm::normalize(glm::dvec3(request.sun.direction)))) {
        scene_ = region_of(request.receivers);
        highest_caster_ = region_of(request.scene_bounds).highest;
        plan_.map_size = request.map_size;
        plan_.rotation = rotation_;
    }

    ShadowPlan plan() {
        const Camera& camera = request_->camera;
        if (camera.projection == Projection::orthographic) {
            add(orthographic_view());
            return plan_;
        }
        const auto& [lower, upper] = request_->receivers;
        const double to_scene =
            glm::distance(camera.position, glm::clamp(camera.position, lower, upper));
        const double reach = std::min(
            request_->sun.shadow_distance.value_or(1500.0F * camera.near_plane), camera.far_plane);
        plan_.cascaded = request_->may_cascade;
        if (!plan_.cascaded) {
            const double share = request_->sun.shadow_distance ? 1.0 : 0.25;
            const Region near_eye = slice(to_scene, to_scene + reach * share);
            const Region below = view_from_above().value_or(near_eye);
            add(below.radius < near_eye.radius ? below : near_eye);
            return plan_;
        }
        double nearer = to_scene;
        for (const double share : {1.0 / 27.0, 1.0 / 9.0, 1.0 / 3.0, 1.0}) {
            const double farther = to_scene + reach * share;
            const Region region = slice(std::exchange(nearer, farther), farther);
            add(region);
            if (region.radius >= scene_.radius) {
                break;
            }
        }
        return plan_;
    }

private:
    [[nodiscard]] Region region_of(const xcore::Aabb& box) const {
        Extent extent;
        for (unsigned corner = 0; corner < 8; ++corner) {
            const glm::bvec3 is_upper(corner & 1U, corner & 2U, corner & 4U);
            extent.add(rotation_ * glm::dvec3(glm::mix(box.lower, box.upper, is_upper)));
        }
        return extent.region();
    }

    // A sphere, since that has the same size however the camera turns.
    [[nodiscard]] Region slice(double nearer, double farther) const {
        const double slope =
            std::tan(request_->camera.field_of_view / 2.0) * std::hypot(1.0, request_->aspect);
        const double depth = std::min(farther, (nearer + farther) / 2.0 * (1.0 + slope * slope));
        const double radius = std::hypot(farther - depth, farther * slope);
        const glm::dvec3 center = rotation_ * (eye_ - axes_[2] * depth);
        return {center, radius, center.z - radius, center.z + radius};
    }

    // All that a perspective camera can see, if it looks down so steeply as to see no horizon.
    [[nodiscard]] std::optional<Region> view_from_above() const {
        const glm::dvec2 half =
            glm::dvec2(request_->aspect, 1.0) * std::tan(request_->camera.field_of_view / 2.0);
        Extent extent;
        for (unsigned corner = 0; corner < 8; ++corner) {
            const glm::dvec2 side = (glm::dvec2(corner & 1U, corner >> 1U & 1U) * 2.0 - 1.0) * half;
            const glm::dvec3 way = axes_ * glm::dvec3(side, -1.0);
            if (way.y > -1e-3) {
                return std::nullopt;
            }
            const xcore::Aabb& bounds = request_->receivers;
            const double drop = (corner < 4 ? bounds.upper.y : bounds.lower.y) - eye_.y;
            extent.add(rotation_ * (eye_ + way * std::max(drop / way.y, 0.0)));
        }
        return extent.region();
    }

    // The part of the view that is between the receivers' lowest and highest points.
    [[nodiscard]] Region orthographic_view() const {
        const Camera& camera = request_->camera;
        const glm::dvec3 forward = -axes_[2];
        const glm::dvec2 half = glm::dvec2(request_->aspect, 1.0) * (camera.height / 2.0);
        Extent extent;
        for (unsigned corner = 0; corner < 8; ++corner) {
            const glm::dvec2 side = (glm::dvec2(corner & 1U, corner >> 1U & 1U) * 2.0 - 1.0) * half;
            const glm::dvec3 start = eye_ + axes_[0] * side.x + axes_[1] * side.y;
            const bool first = corner < 4;
            double depth = first ? camera.near_plane : camera.far_plane;
            if (std::abs(forward.y) > 1e-3) {
                const xcore::Aabb& bounds = request_->receivers;
                depth = std::clamp<double>(
                    ((first ? bounds.upper.y : bounds.lower.y) - start.y) / forward.y,
                    camera.near_plane, camera.far_plane);
            }
            extent.add(rotation_ * (start + forward * depth));
        }
        return extent.region();
    }

    void add(Region region) {
        if (region.radius >= scene_.radius) {
            region = scene_;
        }
        const auto index = static_cast<int>(plan_.count);
        const int side = plan_.cascaded ? plan_.map_size / 2 : plan_.map_size;
        Cascade& cascade = plan_.cascades.at(plan_.count++);
        // A clear rim leaves what is outside a box lit, where a texture is simply clamped.
        cascade.area = {glm::ivec2(index % 2, index / 2) * side + 1, glm::ivec2(side - 2)};

        // In steps, so that small changes to the scene or the lens change nothing.
        const double wanted = std::max(region.radius * room_to_blend, 1e-6);
        const double radius = std::exp2(std::ceil(std::log2(wanted) * 4.0) / 4.0);
        const double texel = 2.0 * radius / cascade.area.size.x;
        const double margin = 0.2 * radius;
        const double bottom = std::max(region.lowest, scene_.lowest) - margin;
        const double top =
            std::clamp(highest_caster_, bottom, bottom + longest_reach * radius) + margin;
        const glm::dvec3 center(glm::round(region.center / texel) * texel, (bottom + top) / 2.0);
        const glm::dvec3 half(radius, radius, (top - bottom) / 2.0);

        const glm::dvec3 scale = glm::dvec3(1, 1, -1) / half;
        cascade.scale = scale;
        cascade.offset = (rotation_ * eye_ - center) * scale;
        cascade.texel = static_cast<float>(texel);
        for (int plane = 0; plane < 6; ++plane) {
            const int axis = plane / 2;
            const double sign = plane % 2 == 0 ? 1.0 : -1.0;
            cascade.frustum.planes.at(plane) = {
                glm::transpose(rotation_)[axis] * sign,
                static_cast<float>(half[axis] - sign * center[axis])};
        }
    }

    const ShadowRequest* request_;
    glm::dvec3 eye_;
    glm::dmat3 axes_;
    glm::dmat3 rotation_;
    Region scene_;  // Of the receivers.
    double highest_caster_ = 0.0;
    ShadowPlan plan_;
};

}  // namespace

glm::mat4 Cascade::projection() const {
    return {{scale.x, 0, 0, 0}, {0, scale.y, 0, 0}, {0, 0, scale.z, 0}, {offset, 1.0F}};
}

glm::vec4 ShadowPlan::place_in_map(const Cascade& cascade) const {
    const glm::vec2 half = glm::vec2(cascade.area.size) / 2.0F;
    return glm::vec4(glm::vec2(cascade.area.position) + half, half.x, -half.y) /
           static_cast<float>(map_size);
}

ShadowPlan plan_shadows(const ShadowRequest& request) {
    return request.receivers.empty() ? ShadowPlan() : Planner(request).plan();
}

}  // namespace xgfx::detail

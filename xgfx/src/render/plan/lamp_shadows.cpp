#include "render/plan/lamp_shadows.hpp"

#include "camera/pixel_error.hpp"
#include "render/plan/shadow_plan.hpp"

#include <glm/ext/matrix_clip_space.hpp>
#include <glm/ext/matrix_transform.hpp>

#include <algorithm>

namespace xgfx::detail {
namespace {

constexpr float fade_seconds = 0.4F;
// Several cameras may show a scene in each frame, so what the last few have seen is still in use.
constexpr std::uint64_t recent_plans = 16;
constexpr float widest_single_face = 0.96F;  // Radians.

int face_count_of(const LightDesc& light) {
    return light.kind == LightKind::spot && light.outer_angle <= widest_single_face ? 1 : 6;
}

/// The lens that all faces of a lamp have.
struct LampLens {
    LampLens(const LightDesc& light, int size)
        // A face sees a little past its edges, so that the filter never leaves it.
        : zoom((1.0F - 4.0F / static_cast<float>(size)) /
               (face_count_of(light) == 1 ? std::tan(std::max(light.outer_angle, 0.01F)) : 1.0F)),
          nearest(std::min(light.range / 1000.0F, 0.05F)),
          farthest(light.range * 1.1F) {}

    float zoom;
    float nearest;
    float farthest;
};

// Those of a camera, which looks down its -Z. The faces of a cube look down +X, -X, +Y and so on.
glm::mat3 axes_of_face(const PlacedLight& light, int face) {
    glm::vec3 forward = light.axis;
    if (face_count_of(light.desc) == 6) {
        forward = glm::vec3(0.0F);
        forward[face / 2] = face % 2 == 0 ? 1.0F : -1.0F;
    }
    const glm::vec3 right = glm::normalize(
        glm::cross(forward, std::abs(forward.y) < 0.99F ? glm::vec3(0, 1, 0) : glm::vec3(0, 0, 1)));
    return {right, glm::cross(right, forward), -forward};
}

xcore::Frustum frustum_of_face(const glm::vec3& lamp, const glm::mat3& axes, const LampLens& lens,
                               float margin) {
    xcore::Frustum frustum;
    for (int side = 0; side < 4; ++side) {
        const glm::vec3 aside = axes[side / 2] * (side % 2 == 0 ? lens.zoom : -lens.zoom);
        frustum.planes.at(side) = xcore::Plane::through(lamp, aside - axes[2]);
    }
    frustum.planes[4] = xcore::Plane::through(lamp, -axes[2]);
    frustum.planes[5] = xcore::Plane::through(lamp - axes[2] * lens.farthest, axes[2]);
    return widened(frustum, margin);
}

bool is_face_in(const xcore::Frustum& view, const glm::vec3& lamp, const glm::mat3& axes,
                const LampLens& lens) {
    return std::ranges::all_of(view.planes, [&](const xcore::Plane& plane) {
        const glm::vec3 inwards = plane.normal * axes;
        const float gain = (std::abs(inwards.x) + std::abs(inwards.y)) / lens.zoom - inwards.z;
        return plane.distance(lamp) + std::max(gain, 0.0F) * lens.farthest >= 0.0F;
    });
}

}  // namespace

void LampShadows::plan(const SceneView& scene, const LampShadowRequest& request,
                       std::span<const PlacedLight> lights) {
    if (std::exchange(unconfirmed_, true) || atlas_.size() != request.atlas_size) {
        lamps_.clear();
        atlas_.reset(request.atlas_size);
    }
    ++plans_;
    // A fade goes on in a game that is paused.
    const auto seconds = static_cast<float>(scene.seconds - std::exchange(seconds_, scene.seconds));
    choose(request, lights, (seconds > 0.0F ? seconds : 1.0F / 120.0F) / fade_seconds);
    resize_tiles();

    stale_.clear();
    stale_.reserve(6 * scene.lights.lamps.all().size());
    digests_.restart(scene, request.camera, request.layers);
    for (const Candidate& each : shadowed_) {
        find_stale_faces(scene, request, *each.light, *each.lamp);
    }
    // Lamps that have been removed are among those that have long been out of view.
    if (lamps_.size() > 2 * scene.lights.lamps.all().size()) {
        release_unseen();
        std::erase_if(lamps_, [this](const auto& entry) { return entry.second.seen_at != plans_; });
    }
}

void LampShadows::choose(const LampShadowRequest& request, std::span<const PlacedLight> lights,
                         float step) {
    const float pixels_per_metre = PixelError(request.camera, request.picture_height, 1.0F).reach;
    const bool perspective = request.camera.projection == Projection::perspective;
    shadowed_.clear();
    for (const PlacedLight& light : lights) {
        if (!light.has_shadows()) {
            continue;
        }
        Lamp& lamp = lamps_[light.serial];
        const float range = light.desc.range;
        const float distance = glm::length(light.position);
        const float radius =
            pixels_per_metre * range / (perspective ? std::max(distance, range) : 1.0F);
        const float coverage =
            std::max(radius, 128.0F) * (face_count_of(light.desc) == 1 ? 2.0F : 1.0F);
        if (coverage >= lamp.coverage || plans_ - lamp.covered_at > recent_plans) {
            lamp.coverage = coverage;
            lamp.covered_at = plans_;
        }
        // A caster that was drawn coarsely would shadow its own finer level of detail.
        const float detail =
            pixels_per_metre /
            (perspective ? std::max(distance, std::min(range / 4.0F, 2.0F)) : 1.0F);
        if (detail > 1.5F * lamp.detail) {
            lamp.detail = detail;
            ++lamp.refinements;
        }
        if (detail >= lamp.detail || plans_ - lamp.detailed_at > recent_plans) {
            lamp.detail = std::min(lamp.detail, detail);
            lamp.detailed_at = plans_;
        }
        // A lamp that has its shadows keeps them against one that is only a little nearer.
        shadowed_.push_back(
            {&light, &lamp, range / (distance + 0.1F * range) * (1.0F + 0.2F * lamp.strength)});
    }
    std::ranges::sort(shadowed_, std::greater(), [](const Candidate& each) {
        return std::pair(each.importance, each.light->serial);
    });

    // Half of the smallest tiles are left for lamps that are fading out.
    const int side = atlas_.size() / TileAllocator::smallest_tile;
    const auto budget = static_cast<std::size_t>(std::min(request.most_lamps, side * side / 12));
    for (std::size_t rank = 0; rank < shadowed_.size(); ++rank) {
        Lamp& lamp = *shadowed_[rank].lamp;
        // One that was not in the picture has nothing to fade from.
        const bool is_new = lamp.seen_at == 0 || plans_ - lamp.seen_at > recent_plans;
        const float change = is_new ? 1.0F : step;
        lamp.strength = std::clamp(lamp.strength + (rank < budget ? change : -change), 0.0F, 1.0F);
        lamp.seen_at = plans_;
        if (lamp.strength == 0.0F) {
            release(lamp);
        }
    }
    const auto faded = std::ranges::remove_if(
        shadowed_, [](const Candidate& each) { return each.lamp->strength == 0.0F; });
    shadowed_.resize(shadowed_.size() - faded.size());
}

// A face would have a texel for each pixel of its lamp's radius, and two if it is the only one.
// All shrink alike until they fit.
void LampShadows::resize_tiles() {
    const auto side = static_cast<float>(atlas_.size());
    const auto wanted = [side](const Lamp& lamp) { return std::min(lamp.coverage, side / 4.0F); };
    float area = 0.0F;
    for (const auto& [serial, lamp] : lamps_) {
        if (lamp.strength > 0.0F && plans_ - lamp.seen_at <= recent_plans) {
            area += (lamp.face_count == 1 ? 1.0F : 6.0F) * wanted(lamp) * wanted(lamp);
        }
    }
    const float scale = std::min(side * std::sqrt(0.75F / std::max(area, 1.0F)), 1.0F);
    const auto ideal = [&](const Lamp& lamp) {
        return std::max<float>(wanted(lamp) * scale, TileAllocator::smallest_tile);
    };

    for (const auto& [light, lamp, importance] : shadowed_) {
        const float ratio = ideal(*lamp) / static_cast<float>(std::max(lamp->asked_size, 1));
        if (lamp->face_count != face_count_of(light->desc) || ratio < 0.8F || ratio > 2.5F) {
            release(*lamp);
        }
    }
    for (const auto& [light, lamp, importance] : shadowed_) {
        if (lamp->face_count > 0) {
            continue;
        }
        const int face_count = face_count_of(light->desc);
        int size = static_cast<int>(std::bit_floor(static_cast<unsigned>(ideal(*lamp))));
        lamp->asked_size = size;
        if (allocate(*lamp, face_count, size)) {
            continue;
        }
        release_unseen();
        while (size >= TileAllocator::smallest_tile && !allocate(*lamp, face_count, size)) {
            size /= 2;
        }
    }
}

bool LampShadows::allocate(Lamp& lamp, int face_count, int size) {
    while (lamp.face_count < face_count) {
        const std::optional<mingl::Rect> tile = atlas_.allocate(size);
        if (!tile) {
            release(lamp);
            return false;
        }
        lamp.faces.at(lamp.face_count++) = {*tile};
    }
    return true;
}

void LampShadows::release(Lamp& lamp) {
    while (lamp.face_count > 0) {
        atlas_.release(lamp.faces.at(--lamp.face_count).tile);
    }
}

void LampShadows::release_unseen() {
    for (auto& [serial, lamp] : lamps_) {
        if (lamp.seen_at != plans_) {
            release(lamp);
        }
    }
}

void LampShadows::find_stale_faces(const SceneView& scene, const LampShadowRequest& request,
                                   const PlacedLight& light, Lamp& lamp) {
    if (lamp.face_count == 0 || (light.hidden && !request.uses_levels)) {
        return;
    }
    const glm::vec3 position = scene.hierarchy.position_and_scale(light.row).position;
    const LampLens lens(light.desc, lamp.faces.front().tile.size.x);
    std::array<bool, 6> is_due{};
    for (int face = 0; face < lamp.face_count; ++face) {
        is_due.at(face) = (!light.hidden || lamp.faces.at(face).refinements != lamp.refinements) &&
                          is_face_in(request.frustum, position, axes_of_face(light, face), lens);
    }
    if (std::ranges::none_of(is_due, std::identity())) {
        return;
    }
    std::array<xcore::Frustum, 6> frustums;
    for (int face = 0; face < lamp.face_count; ++face) {
        frustums.at(face) =
            frustum_of_face(position, axes_of_face(light, face), lens, request.margin);
    }
    const std::array<FaceCasters, 6> casters =
        digest_casters(scene, {position, light.desc.range + request.margin}, lamp.refinements,
                       std::span(frustums).first(lamp.face_count));

    for (int index = 0; index < lamp.face_count; ++index) {
        if (!is_due.at(index)) {
            continue;
        }
        const glm::mat3 axes = axes_of_face(light, index);
        Digest digest;
        digest.add(casters.at(index).digest);
        // A face without casters is clear wherever its lamp goes.
        if (casters.at(index).digest != 0) {
            digest.add(glm::vec4(position, lens.farthest));
            digest.add(glm::vec4(axes[2], lens.zoom));
        }
        Face& face = lamp.faces.at(index);
        face.refinements = lamp.refinements;
        if (face.digest != digest.value() && (!light.hidden || casters.at(index).have_levels)) {
            face.digest = digest.value();
            const float half = lens.nearest / lens.zoom;
            stale_.push_back({face.tile,
                              glm::translate(glm::mat4(glm::transpose(axes)), -light.position),
                              glm::frustum(-half, half, -half, half, lens.nearest, lens.farthest),
                              frustums.at(index)});
        }
    }
}

// Sums, since rows come in another order once they have come to rest.
std::array<LampShadows::FaceCasters, 6> LampShadows::digest_casters(
    const SceneView& scene, const xcore::Sphere& reach, std::uint64_t refinements,
    std::span<const xcore::Frustum> faces) {
    xcore::Frustum box;
    for (int side = 0; side < 6; ++side) {
        glm::vec3 inwards(0.0F);
        inwards[side / 2] = side % 2 == 0 ? 1.0F : -1.0F;
        box.planes.at(side) = xcore::Plane::through(reach.center - inwards * reach.radius, inwards);
    }
    rows_.clear();
    clusters_.clear();
    scene.visibility().cull(box, rows_, clusters_);
    for (const xcore::KdCluster& cluster : clusters_) {
        rows_.append(cluster.ids);
    }

    std::array<FaceCasters, 6> sums{};
    for (const Row row : rows_) {
        const xcore::Aabb bounds = scene.visibility().box(row);
        const std::uint64_t digest =
            overlaps(reach, bounds) ? digests_.of(scene, row, reach, refinements) : 0;
        for (std::size_t face = 0; face < faces.size() && digest != 0; ++face) {
            if (overlaps(faces[face], bounds)) {
                sums.at(face).digest += digest;
                sums.at(face).have_levels |= has_levels(scene.renderables.appearance(row));
            }
        }
    }
    return sums;
}

void LampShadows::describe(const PlacedLight& light, xcore::CArray<glm::vec4>& texels) const {
    const auto found = lamps_.find(light.serial);
    if (!light.has_shadows() || found == lamps_.end() || found->second.face_count == 0) {
        return;
    }
    const Lamp& lamp = found->second;
    const int size = lamp.faces.front().tile.size.x;
    const LampLens lens(light.desc, size);
    const auto side = static_cast<float>(atlas_.size());
    const float depth_scale = lens.farthest / (lens.farthest - lens.nearest);
    texels[1].a = lamp.strength;
    texels.push_back({lamp.face_count == 1 ? -lens.zoom : lens.zoom,
                      static_cast<float>(size) / side, depth_scale, -depth_scale * lens.nearest});
    for (int face = 0; face < lamp.face_count; ++face) {
        const glm::mat3 axes = axes_of_face(light, face);
        const glm::vec2 middle = glm::vec2(lamp.faces.at(face).tile.position + size / 2) / side;
        texels.push_back({axes[0], middle.x});
        texels.push_back({axes[1], middle.y});
    }
}

}  // namespace xgfx::detail

#include "render/shading/environment_atlas.hpp"

#include <xcore/profile.hpp>

#include "render/plan/placed_box.hpp"

#include <glm/gtc/quaternion.hpp>

namespace xgfx::detail {
namespace {

// The atlas has this many probes' slots across and down, of which the sky takes two by two.
constexpr glm::ivec2 probe_slots(4, 8);

bool has_sky_light(const SceneView& scene) {
    const std::optional<Sky>& sky = scene.environment().sky;
    return sky && sky->lights_scene == true;
}

// A cube map is a mirror image, so one that is mirrored in Z, as a sky box is, takes plain cameras.
Camera camera_for_face(const glm::vec3& position, int face, float room) {
    const glm::mat3 axes = glm::mat3(1, 0, 0, 0, 1, 0, 0, 0, -1) * cube_face_axes(face);
    return {.position = position,
            .rotation = glm::quat_cast(glm::mat3(axes[0], -axes[1], -axes[2])),
            .field_of_view = glm::radians(90.0F),
            .near_plane = room / 200.0F,
            .far_plane = room * 100.0F};
}

}  // namespace

bool EnvironmentAtlas::is_needed(const SceneView& scene) {
    return has_sky_light(scene) || !scene.lights.probes.all().empty();
}

void EnvironmentAtlas::update(mingl::Device& device, Prefilter& prefilter, const SceneView& scene,
                              const xcore::Frustum& frustum, const glm::vec3& eye,
                              const Photograph& photograph) {
    const mingl::RenderTarget& atlas = make_room(device, !scene.lights.probes.all().empty());
    update_sky(prefilter, scene, atlas);
    assign_slots(scene, frustum, eye);

    const float exposure = scene.environment().exposure;
    for (Slot& slot : slots_) {
        if (slot.seen_at != updates_ || slot.gain != 0.0F || exposure == 0.0F) {
            continue;
        }
        const xcore::ProfileScope scope("Probe");
        const ProbeDesc& probe = scene.lights.probes.all().at(slot.row).desc;
        const float room = glm::length(transform_vector(slot.world, probe.size));
        // The first picture shows the room without light from all round, and the second shows it
        // lit by the first. So the sky does not get into a closed room, and lamplight bounces.
        for (int bounce = probe.diffuse ? 0 : 1; bounce < 2; ++bounce) {
            const mingl::RenderTarget& cube = prefilter.cube_for(slot.place);
            for (int face = 0; face < 6; ++face) {
                photograph(camera_for_face(transform_point(slot.world, probe.eye), face, room),
                           probe.layers, cube, face);
            }
            prefilter.store(cube, atlas, slot.place);
            slot.gain = 1.0F / exposure;
        }
    }
}

const mingl::RenderTarget& EnvironmentAtlas::make_room(mingl::Device& device, bool for_probes) {
    if (atlas_ && (!for_probes || !slots_.empty())) {
        return *atlas_;
    }
    largest_slot_ = std::min(device.caps().max_texture_size / 4, 512);
    const glm::ivec2 cell = glm::ivec2(3, 2) * largest_slot_ / 4;
    atlas_.emplace(device,
                   mingl::RenderTargetDesc{cell * (for_probes ? probe_slots : glm::ivec2(2)),
                                           mingl::PixelFormat::rgba16f, mingl::DepthStorage::none});
    const mingl::Pass clearing(device, {.target = &*atlas_});
    sky_image_.reset();
    for (int index = 0; for_probes && index < probe_slots.x * probe_slots.y; ++index) {
        const glm::ivec2 place(index % probe_slots.x, index / probe_slots.x);
        if (place.x >= 2 || place.y >= 2) {
            slots_.push_back({{place * cell, largest_slot_ / 2}});
        }
    }
    return *atlas_;
}

void EnvironmentAtlas::update_sky(Prefilter& prefilter, const SceneView& scene,
                                  const mingl::RenderTarget& atlas) {
    const mingl::Image& image = scene.lights.sky_image().light;
    if (!has_sky_light(scene) ||
        (sky_image_ && sky_image_->identity().lock() == image.identity().lock())) {
        return;
    }
    const xcore::ProfileScope scope("Sky light");
    const unsigned wanted = image ? std::bit_ceil(2U * image.size().x) : 256U;
    sky_.size = std::min(std::max(static_cast<int>(wanted), 256), largest_slot_);
    const mingl::RenderTarget& cube = prefilter.cube_for(sky_);
    prefilter.fill(cube, image);
    prefilter.store(cube, atlas, sky_);
    sky_image_ = image;
}

// If more are in view than there are slots, the nearest get them.
void EnvironmentAtlas::assign_slots(const SceneView& scene, const xcore::Frustum& frustum,
                                    const glm::vec3& eye) {
    ++updates_;
    const auto& probes = scene.lights.probes.all();
    candidates_.clear();
    for (const auto& [row, entry] : probes) {
        if (const auto box =
                PlacedBox::of(scene, row, entry.desc.size, entry.desc.fade, frustum, eye)) {
            candidates_.push_back({row, glm::length(box->bounds.center) - box->bounds.radius});
        }
    }
    std::ranges::sort(candidates_, {}, &Candidate::distance);
    candidates_.resize(std::min(candidates_.size(), slots_.size()));

    for (Slot& slot : slots_) {
        const auto probe = probes.find(slot.row);
        if (probe == probes.end() || probe->second.revision != slot.revision ||
            scene.hierarchy.world(slot.row).rows != slot.world.rows) {
            slot = {slot.place};
        } else if (std::ranges::count(candidates_, slot.row, &Candidate::row) > 0) {
            slot.seen_at = updates_;
        }
    }
    for (const Candidate& candidate : candidates_) {
        const Row row = candidate.row;
        if (std::ranges::count(slots_, row, &Slot::row) == 0) {
            Slot& slot = *std::ranges::min_element(slots_, {}, &Slot::seen_at);
            slot = {slot.place, row,     probes.at(row).revision, scene.hierarchy.world(row),
                    0.0F,       updates_};
        }
    }
}

void EnvironmentAtlas::place_probes(const SceneView& scene, const xcore::Frustum& frustum,
                                    const glm::vec3& eye,
                                    xcore::CArray<PlacedProbe>& placed) const {
    placed.reserve(slots_.size());
    for (const Slot& slot : slots_) {
        if (slot.row == none) {
            continue;
        }
        const ProbeDesc& probe = scene.lights.probes.all().at(slot.row).desc;
        if (const auto box =
                PlacedBox::of(scene, slot.row, probe.size, 2.0F * probe.fade, frustum, eye)) {
            const auto& [x, y, z] = box->to_box.rows;
            placed.push_back({box->bounds,
                              {x, y, z, glm::vec4(box->half_size, std::max(probe.fade, 0.01F)),
                               glm::vec4(transform_point(slot.world, probe.eye) - eye,
                                         probe.diffuse ? 1.0F : 0.0F),
                               glm::vec4(slot.place.corner, slot.place.size, slot.gain)}});
        }
    }
    std::ranges::sort(placed, {}, [](const PlacedProbe& probe) {
        return std::tuple(probe.reach.radius, probe.texels[5].x, probe.texels[5].y);
    });
}

void EnvironmentAtlas::add_to(const SceneView& scene, SurfaceInputs& inputs) const {
    if (!atlas_) {
        return;
    }
    inputs.uniforms.push_back({"u_environment", mingl::Sampled{&atlas_->color()}});
    inputs.probes = !scene.lights.probes.all().empty();
    inputs.sky_light = has_sky_light(scene);
    if (const std::optional<Sky>& sky = scene.environment().sky; sky && inputs.sky_light) {
        const glm::mat3 tint = sky->cube_map ? glm::mat3(scene.lights.sky_image().light_scale)
                                             : glm::mat3(sky->zenith, sky->horizon, sky->ground);
        inputs.uniforms.insert(inputs.uniforms.end(),
                               {{"u_sky_slot", glm::vec3(sky_.corner, sky_.size)},
                                {"u_sky_tint", tint * sky->intensity}});
    }
}

}  // namespace xgfx::detail

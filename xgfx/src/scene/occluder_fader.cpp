#include <xgfx/occluder_fader.hpp>

#include <xcore/profile.hpp>

#include "access.hpp"
#include "scene/queries.hpp"
#include "scene/scene_state.hpp"

#include <algorithm>

namespace xgfx {

using namespace detail;

OccluderFader::OccluderFader(const OccluderFaderOptions& options) : options_(options) {
    const bool valid =
        options.opacity >= 0.0F && options.opacity <= 1.0F && options.seconds >= 0.0F;
    if (!valid) {
        xcore::reject("a fader needs an opacity from 0 to 1, and a time that is not negative");
    }
}

void OccluderFader::update(Scene& scene, const Camera& camera, Node subject, float seconds) {
    const xcore::ProfileScope scope("Occluder fader");
    if (!std::isfinite(seconds) || seconds < 0.0F) {
        xcore::reject("the time step is ", seconds);
    }
    if (subject) {
        find_occluders(scene, camera, subject);
    }
    std::erase_if(fades_, [&scene](const Fade& fade) { return !scene.contains(fade.node); });
    const float step = options_.seconds > 0.0F ? seconds / options_.seconds : 1.0F;
    for (Fade& fade : fades_) {
        const float change = std::exchange(fade.in_the_way, false) ? step : -step;
        fade.progress = std::clamp(fade.progress + change, 0.0F, 1.0F);
        apply(scene, fade);
    }
    std::erase_if(fades_, [](const Fade& fade) { return fade.progress == 0.0F; });
}

void OccluderFader::apply(Scene& scene, const Fade& fade) const {
    SceneState& state = Access::data(scene);
    Renderables& renderables = state.renderables;
    const Row row = fade.node.index;
    if (fade.progress == 0.0F) {
        renderables.set_opacity(row, fade.had_opacity ? fade.own_alpha : 1.0F);
        Tint tint = renderables.tints()[row];
        tint[3] = xcore::to_half(fade.own_alpha);
        renderables.set_tint(row, tint);
        return;
    }
    const auto blends = [&state](const TileUse& use) {
        return is_transparent(state.materials[use.material].desc);
    };
    const bool shows_alpha =
        fade.had_opacity || std::ranges::any_of(renderables.appearance(row).tiles, blends);
    const float eased = glm::smoothstep(0.0F, 1.0F, fade.progress);
    renderables.set_opacity(
        row, (shows_alpha ? fade.own_alpha : 1.0F) * glm::mix(1.0F, options_.opacity, eased));
}

// Looks back at the camera from the middle of the subject, and from four points round that.
void OccluderFader::find_occluders(Scene& scene, const Camera& camera, Node subject) {
    const glm::mat3 axes = glm::transpose(glm::mat3(camera.view_matrix()));
    const xcore::Aabb box = scene.bounds(subject);
    if (box.empty()) {
        return;
    }
    const SceneView view = Access::data(scene).placed();
    const auto note = [&](const SceneHit& hit) {
        auto fade = std::ranges::lower_bound(fades_, hit.node, {}, &Fade::node);
        if (fade == fades_.end() || fade->node != hit.node) {
            fade = fades_.insert(fade, {hit.node, scene.tint(hit.node).a,
                                        view.renderables.is_faded(hit.node.index)});
        }
        fade->in_the_way = true;
    };
    const glm::vec3 reach = 0.6F * box.half_size();
    for (const glm::vec3& way : {glm::vec3(0.0F), axes[0], -axes[0], axes[1], -axes[1]}) {
        const glm::vec3 point = box.center() + way * reach;
        const glm::vec3 to_eye = camera.projection == Projection::perspective
                                     ? camera.position - point
                                     : axes[2] * glm::dot(camera.position - point, axes[2]);
        for_each_rigid_hit(view, {point, to_eye}, {1.0F, options_.layers, subject},
                           std::cref(note));
    }
}

}  // namespace xgfx

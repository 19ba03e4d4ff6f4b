#include <xgfx/occluder_fader.hpp>

#include "scene/scene_data.hpp"

#include <algorithm>

namespace xgfx {

using namespace detail;

OccluderFader::OccluderFader(const OccluderFaderOptions& options) : options_(options) {
    if (!(options.opacity >= 0.0F && options.opacity <= 1.0F && options.seconds >= 0.0F)) {
        xcore::reject("a fader needs an opacity from 0 to 1, and a time that is not negative");
    }
}

void OccluderFader::update(Scene& scene, const Camera& camera, Node subject, float seconds) {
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
        const float eased = glm::smoothstep(0.0F, 1.0F, fade.progress);
        set_row_opacity(Access::data(scene), fade.node.index,
                        glm::mix(1.0F, options_.opacity, eased));
    }
    std::erase_if(fades_, [](const Fade& fade) { return fade.progress == 0.0F; });
}

// Looks back at the camera from the middle of the subject, and from four points round that.
void OccluderFader::find_occluders(Scene& scene, const Camera& camera, Node subject) {
    const glm::mat3 axes = glm::transpose(glm::mat3(camera.view_matrix()));
    const xcore::Aabb box = scene.bounds(subject);
    if (box.empty()) {
        return;
    }
    SceneData& data = Access::data(scene);
    const auto note = [&](const SceneHit& hit) {
        const auto fade = std::ranges::find(fades_, hit.node, &Fade::node);
        (fade != fades_.end() ? *fade : fades_.emplace_back(Fade{hit.node})).in_the_way = true;
    };
    const glm::vec3 reach = 0.6F * box.half_size();
    for (const glm::vec3& way : {glm::vec3(0.0F), axes[0], -axes[0], axes[1], -axes[1]}) {
        const glm::vec3 point = box.center() + way * reach;
        const glm::vec3 to_eye = camera.projection == Projection::perspective
                                     ? camera.position - point
                                     : axes[2] * glm::dot(camera.position - point, axes[2]);
        for_each_rigid_hit(data, {point, to_eye}, {1.0F, options_.layers, subject},
                           std::cref(note));
    }
}

}  // namespace xgfx

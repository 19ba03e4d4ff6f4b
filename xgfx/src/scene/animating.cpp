#include "scene/scene_data.hpp"

#include <algorithm>

namespace xgfx::detail {
namespace {

// Below this many, waking another thread costs more than it saves.
constexpr std::size_t animuxes_per_task = 128;

void mark_posed_parts(SceneData& scene, Instance& instance) {
    const std::pair pose(&instance.animux().pose(), instance.animux().revision());
    if (std::exchange(instance.placed_pose, pose) != pose) {
        for (const Row row : instance.posed) {
            scene.nodes.mark_dirty(row);
        }
    }
}

/// Says whose turn it is to be posed.
class Schedule {
public:
    explicit Schedule(const AnimationFocus& focus)
        : focus_(focus), frustum_(focus.camera.frustum(focus.max_aspect)) {
        if (!(focus.distance > 0.0F) || focus.max_interval < 1) {
            xcore::reject("an animation focus needs a distance and an interval above zero");
        }
    }

    // Neighbours take turns, so that every update does about the same work.
    [[nodiscard]] bool is_due(const SceneData& scene, const Instance& instance) const {
        return (scene.updates + instance.entry.index) % interval_of(scene, instance) == 0;
    }

private:
    [[nodiscard]] std::uint64_t interval_of(const SceneData& scene,
                                            const Instance& instance) const {
        if (instance.model->bounds.empty()) {
            return 1;  // It is there for what it wears or carries.
        }
        // Twice the size at rest leaves room for limbs, and for a shadow just out of view.
        const xcore::Sphere rest = xcore::bounding_sphere(
            xcore::transform_box(scene.nodes.world(instance.root), instance.model->bounds));
        if (scene.nodes.flags[instance.root].concealed() ||
            !xcore::overlaps(frustum_, xcore::Sphere{rest.center, 2.0F * rest.radius})) {
            return focus_.max_interval;
        }
        // With an orthographic camera nothing gets smaller with distance.
        const float distance = focus_.camera.projection == Projection::perspective
                                   ? glm::distance(rest.center, focus_.camera.position)
                                   : focus_.camera.height;
        const float interval = 1.0F + distance / focus_.distance;
        return interval < static_cast<float>(focus_.max_interval) ? static_cast<int>(interval)
                                                                  : focus_.max_interval;
    }

    AnimationFocus focus_;
    xcore::Frustum frustum_;
};

}  // namespace

void hold_joint(SceneData& scene, Row row, const xcore::Transform& transform) {
    const PartLink link = scene.nodes.links[row];
    // NOLINTNEXTLINE(clang-analyzer-core.CallAndMessage): a joint has a link.
    link.instance->animux().set_transform(link.plan->joint, transform);
    link.instance->animux().evaluate();
    mark_posed_parts(scene, *link.instance);
}

void animate(SceneData& scene, float seconds, const std::optional<AnimationFocus>& focus) {
    std::optional<Schedule> schedule;
    if (focus) {
        schedule.emplace(*focus);
        place_dirty_rows(scene);
    }
    const std::span instances(scene.animated.begin(), scene.animated.size());
    const auto advance = [&](std::size_t begin, std::size_t end) {
        for (const auto& instance : instances.subspan(begin, end - begin)) {
            xanim::Animux& animux = instance->animux();
            animux.advance(seconds);
            if (!std::exchange(instance->was_posed, true) || !schedule ||
                schedule->is_due(scene, *instance)) {
                animux.evaluate();
            }
        }
    };
    if (instances.size() <= animuxes_per_task) {
        advance(0, instances.size());
    } else {
        if (!scene.thread_pool) {
            scene.thread_pool = std::make_shared<xcore::ThreadPool>();
        }
        scene.thread_pool->parallel_for(instances.size(), animuxes_per_task, advance);
    }
    notice_new_poses(scene);
}

void notice_new_poses(SceneData& scene) {
    for (const auto& instance : scene.animated) {
        mark_posed_parts(scene, *instance);
    }
}

}  // namespace xgfx::detail

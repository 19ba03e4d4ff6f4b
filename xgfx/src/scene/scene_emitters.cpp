// The calls of `Scene` whose data `Emitters` owns.

#include <xgfx/scene.hpp>

#include "access.hpp"
#include "scene/scene_state.hpp"

namespace xgfx {
namespace {

detail::ParticleSystem& system_of(const Scene& owner, Node node) {
    detail::SceneState& scene = detail::Access::data(owner);
    return scene.emitters.system(scene.hierarchy.row_of(node));
}

}  // namespace

Node Scene::add_emitter(const EmitterDesc& emitter, const Placement& placement) {
    detail::SceneState& scene = detail::Access::data(*this);
    return scene.hierarchy.node_at(scene.emitters.add(emitter, placement));
}

EmitterDesc Scene::emitter(Node node) const {
    return system_of(*this, node).desc();
}

void Scene::set_emitter(Node node, const EmitterDesc& emitter) {
    detail::SceneState& scene = detail::Access::data(*this);
    scene.emitters.set(scene.hierarchy.row_of(node), emitter);
}

void Scene::burst(Node emitter, int count) {
    detail::SceneState& scene = detail::Access::data(*this);
    const detail::Row row = scene.hierarchy.row_of(emitter);
    if (count < 0) {
        xcore::reject("a burst cannot have ", count, " particles");
    }
    scene.resolve_world(row);
    scene.emitters.burst(row, static_cast<std::size_t>(count));
}

void Scene::start_emitter(Node emitter) {
    system_of(*this, emitter).start();
}

void Scene::stop_emitter(Node emitter) {
    system_of(*this, emitter).stop();
}

bool Scene::is_emitting(Node emitter) const {
    return system_of(*this, emitter).is_emitting();
}

std::size_t Scene::particle_count(Node emitter) const {
    return system_of(*this, emitter).particles().size();
}

}  // namespace xgfx

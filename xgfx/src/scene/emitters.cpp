#include "scene/emitters.hpp"

#include <xcore/error.hpp>
#include <xcore/profile.hpp>

#include "particles/sprites.hpp"

namespace xgfx::detail {
namespace {

std::shared_ptr<MeshData> make_emitter_proxy() {
    auto mesh = std::make_shared<MeshData>();
    mesh->levels.front().tiles = {{.positions = {glm::vec3(0.0F)}, .indices = {0, 0, 0}}};
    mesh->billboard = Billboard::full;
    mesh->measure();
    return mesh;
}

MaterialDesc particle_material() {
    return {.color_map = {.sampler = {.wrap_u = mingl::Wrap::clamp, .wrap_v = mingl::Wrap::clamp}},
            .double_sided = true,
            .name = "particles",
            .specular = 0.0F};
}

// The other fields are the game's to change.
MaterialDesc with_look_of(const EmitterDesc& emitter, MaterialDesc material) {
    material.color_map.image = sprite_image(emitter);
    material.shading = emitter.lit ? Shading::lit : Shading::unlit;
    material.alpha_mode = emitter.additive ? AlphaMode::additive : AlphaMode::blended;
    material.sort_offset = emitter.sort_offset;
    return material;
}

}  // namespace

Emitters::Emitters(Hierarchy& hierarchy, Materials& materials, Appearances& appearances,
                   Renderables& renderables)
    : hierarchy_(&hierarchy),
      materials_(&materials),
      appearances_(&appearances),
      renderables_(&renderables) {
    hierarchy.add_listener(*this);
}

Row Emitters::add(const EmitterDesc& desc, const Placement& placement) {
    check(desc);
    const Row row = hierarchy_->add(placement);
    const Entry added{std::make_shared<ParticleSystem>(desc, next_seed_++), make_emitter_proxy(),
                      materials_->add(with_look_of(desc, particle_material()), true)};
    entries_.emplace(row, added);
    Appearance appearance = Appearance::of(added.proxy, added.material);
    appearance.casts_shadow = false;
    appearance.emitter = added.system;
    renderables_->set_appearance(row, appearances_->acquire(appearance));
    return row;
}

Emitters::Entry& Emitters::entry(Row row) {
    const auto found = entries_.find(row);
    if (found == entries_.end()) {
        xcore::reject("the node is not an emitter");
    }
    return found->second;
}

void Emitters::set(Row row, const EmitterDesc& desc) {
    const Entry& edited = entry(row);
    check(desc);
    materials_->set(edited.material, with_look_of(desc, (*materials_)[edited.material].stated()));
    edited.system->set_desc(desc);
    traced_ = false;
}

void Emitters::burst(Row row, std::size_t count) {
    system(row).burst(count, hierarchy_->world(row));
    traced_ = false;
}

void Emitters::advance(float seconds) {
    if (entries_.empty()) {
        return;
    }
    const xcore::ProfileScope scope("Particles");
    done_.clear();
    for (const auto& [row, each] : entries_) {
        ParticleSystem& moved = *each.system;
        moved.advance(seconds, hierarchy_->world(row));
        if (moved.desc().remove_when_done && moved.particles().empty() && !moved.is_emitting()) {
            done_.push_back(hierarchy_->node_at(row));
        }
    }
    for (const Node node : done_) {
        if (hierarchy_->contains(node)) {
            hierarchy_->remove(node.index);
        }
    }
    traced_ = false;
    trace();
}

// The proxy tells only how large the particles' box is. `Renderables` asks the system where it is.
void Emitters::trace() {
    if (std::exchange(traced_, true)) {
        return;
    }
    for (const auto& [row, each] : entries_) {
        if (each.system->trace()) {
            const xcore::Aabb box = each.system->bounds();
            const glm::vec3 half_size = box.empty() ? glm::vec3(0.0F) : box.half_size();
            each.proxy->bounds = each.proxy->tile_bounds.front() = {-half_size, half_size};
            renderables_->remeasure(row);
        }
    }
}

}  // namespace xgfx::detail

#include "scene/appearances.hpp"

#include <xcore/error.hpp>

#include "assets/model_data.hpp"

#include <tuple>

namespace xgfx::detail {

Material Appearances::add_material(const MaterialDesc& desc, bool automatic) {
    check_material(desc);
    return materials_.insert({desc, automatic});
}

void Appearances::remove_material(Material material) {
    if (materials_[material].users != 0) {
        xcore::reject("material '", materials_[material].desc.name, "' is still in use");
    }
    materials_.erase(material);
}

void Appearances::set_material(Material material, const MaterialDesc& desc) {
    check_material(desc);
    materials_[material].desc = desc;
}

void Appearances::release(Material material) {
    if (MaterialEntry& entry = materials_[material]; --entry.users == 0 && entry.automatic) {
        materials_.erase(material);
    }
}

std::uint32_t Appearances::acquire(const Appearance& appearance) {
    if (const auto known = ids_.find(appearance); known != ids_.end()) {
        retain(known->second);
        return known->second;
    }
    if (unused_.empty()) {
        entries_.emplace_back();
        unused_.push_back(static_cast<std::uint32_t>(entries_.size() - 1));
    }
    const std::uint32_t id = unused_.back();
    entries_[id] = {appearance, 1};
    bounds_.resize(entries_.size());
    bounds_[id] = appearance.mesh.bounds();
    ids_.emplace(appearance, id);
    unused_.pop_back();
    for (const Material material : appearance.materials) {
        retain(material);
    }
    return id;
}

void Appearances::release(std::uint32_t id) {
    Entry& entry = entries_[id];
    if (--entry.users != 0) {
        return;
    }
    for (const Material material : entry.appearance.materials) {
        release(material);
    }
    ids_.erase(entry.appearance);
    entry = {};
    unused_.push_back(id);
}

bool Appearances::Order::operator()(const Appearance& first, const Appearance& second) const {
    if (first.mesh.tiles().data() != second.mesh.tiles().data()) {
        return std::less()(first.mesh.tiles().data(), second.mesh.tiles().data());
    }
    return std::tie(first.skinned, first.morphed, first.materials) <
           std::tie(second.skinned, second.morphed, second.materials);
}

}  // namespace xgfx::detail

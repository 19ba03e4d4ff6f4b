#include "scene/materials.hpp"

#include <xcore/assert.hpp>
#include <xcore/error.hpp>

#include "assets/glass.hpp"
#include "assets/materials.hpp"

namespace xgfx::detail {
namespace {

std::size_t hash_of_source(const std::string& source) {
    return source.empty() ? 0 : std::hash<std::string>()(source) | 1U;
}

// A function can reach metallic and roughness only by name, or by making a Surface of its own.
void describe(MaterialEntry& entry, const MaterialDesc& desc) {
    entry.desc = desc;
    entry.packed = pack_material(entry.desc);
    const std::string& source = desc.surface_function.source;
    entry.function_hash = hash_of_source(source);
    entry.vertex_function_hash = hash_of_source(desc.surface_function.vertex_source);
    entry.function_sets_finish = source.find("metallic") != std::string::npos ||
                                 source.find("roughness") != std::string::npos ||
                                 source.find("Surface") != source.rfind("Surface");
}

void fill_entry(MaterialEntry& entry, const MaterialDesc& desc) {
    check_material(desc);
    const std::optional<MaterialDesc> blended = blended_glass(desc);
    describe(entry, blended ? *blended : desc);
    entry.glass.reset();
    if (blended) {
        const auto glass = std::make_shared<MaterialEntry>();
        describe(*glass, desc);
        entry.glass = glass;
    }
    ++entry.revision;
}

template <typename Handle>
const MaterialDesc* find_user(std::span<const MaterialEntry> entries, Handle TextureSlot::* field,
                              Handle handle) {
    const MaterialDesc* user = nullptr;
    for (const MaterialEntry& entry : entries) {
        for_each_slot(entry.desc, [&](const TextureSlot& slot) {
            user = handle && slot.*field == handle ? &entry.desc : user;
        });
    }
    return user;
}

}  // namespace

Material Materials::add(const MaterialDesc& desc, bool automatic) {
    MaterialEntry entry{.automatic = automatic};
    fill_entry(entry, desc);
    return entries_.insert(std::move(entry));
}

void Materials::set(Material material, const MaterialDesc& desc) {
    fill_entry(entries_[material], desc);
}

void Materials::remove(Material material) {
    if (entries_[material].users != 0) {
        xcore::reject("material '", entries_[material].desc.name, "' is still in use");
    }
    entries_.remove(material);
}

void Materials::release(Material material) {
    MaterialEntry& entry = entries_[material];
    XCORE_ASSERT(entry.users > 0);
    if (--entry.users == 0 && entry.automatic) {
        entries_.remove(material);
    }
}

const MaterialDesc* Materials::user_of(DynamicImage image) const {
    return find_user(entries_, &TextureSlot::dynamic_image, image);
}

const MaterialDesc* Materials::user_of(ViewTarget target) const {
    return find_user(entries_, &TextureSlot::view_target, target);
}

float Materials::widest_margin() const {
    float widest = 0.0F;
    for (const MaterialEntry& entry : entries_) {
        const float reach =
            entry.vertex_function_hash != 0 ? entry.desc.surface_function.vertex_reach : 0.0F;
        widest = std::max(widest, entry.desc.outline.width + reach);
    }
    return widest;
}

}  // namespace xgfx::detail

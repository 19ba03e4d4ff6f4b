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

float margin_of(const MaterialEntry& entry) {
    const bool moves = entry.vertex_function_hash != 0;
    return entry.desc.outline.width + (moves ? entry.desc.surface_function.vertex_reach : 0.0F);
}

void add_slot(Key& key, const TextureSlot& slot) {
    key.add(is_filled(slot));
    if (is_filled(slot)) {
        const mingl::Sampler& sampler = slot.sampler;
        key.add(slot.image.identity().lock().get(), slot.dynamic_image, slot.view_target,
                slot.uv_set, slot.uv_transform, sampler.magnify, sampler.minify, sampler.mipmaps,
                sampler.wrap_u, sampler.wrap_v, sampler.anisotropy, sampler.compare_depth);
    }
}

// All that a draw takes from a material on the `gl3` tier, other than its packed numbers.
void add_drawing_state(Key& key, const MaterialEntry& entry) {
    const MaterialDesc& desc = entry.desc;
    const bool is_lit = desc.shading == Shading::lit;
    key.add(desc.shading, desc.double_sided, desc.sort_offset, desc.outline.width > 0.0F,
            is_lit ? entry.is_specular() : entry.may_be_metal(),
            is_lit ? desc.clear_coat > 0.0F : entry.may_be_smooth(), entry.function_hash,
            entry.vertex_function_hash, desc.surface_function.parameters.size());
    if (desc.alpha_mode == AlphaMode::cutout) {
        key.add(desc.alpha_cutoff, texture_cutoff(desc).value_or(-1.0F));
    }
    for (const glm::vec4& parameter : desc.surface_function.parameters) {
        key.add(parameter);
    }
    for_each_slot(desc, [&key](const TextureSlot& slot) { add_slot(key, slot); });
}

template <typename Handle>
const MaterialDesc* find_user(std::span<const MaterialEntry> entries, std::span<const int> uses,
                              Handle TextureSlot::* field, Handle handle) {
    if (handle.index >= uses.size() || uses[handle.index] == 0) {
        return nullptr;
    }
    const MaterialDesc* user = nullptr;
    for (const MaterialEntry& entry : entries) {
        for_each_slot(entry.desc, [&](const TextureSlot& slot) {
            user = handle && slot.*field == handle ? &entry.desc : user;
        });
    }
    return user;
}

}  // namespace

bool MaterialEntry::may_be_smooth() const {
    return desc.roughness < 1.0F || function_sets_finish || is_filled(desc.metallic_roughness_map);
}

Material Materials::add(const MaterialDesc& desc, bool automatic) {
    MaterialEntry entry{.automatic = automatic};
    fill_entry(entry, desc);
    const Material material = entries_.insert(std::move(entry));
    entries_[material].template_id = acquire_template(material);
    margins_.insert(margin_of(entries_[material]));
    store_numbers(material);
    return material;
}

void Materials::set(Material material, const MaterialDesc& desc) {
    MaterialEntry& entry = entries_[material];
    const float old_margin = margin_of(entry);
    fill_entry(entry, desc);
    auto margin = margins_.extract(old_margin);
    margin.value() = margin_of(entry);
    margins_.insert(std::move(margin));
    store_numbers(material);

    const std::uint32_t old = std::exchange(entry.template_id, acquire_template(material));
    templates_.release(old);
    if (entry.template_id != old) {
        ++entry.template_changes;
        template_revision_ += entry.users > 0 ? 1 : 0;
    }
}

void Materials::remove(Material material) {
    const MaterialEntry& entry = entries_[material];
    if (entry.users != 0) {
        xcore::reject("material '", entry.desc.name, "' is still in use");
    }
    count_images(entry.desc, -1);
    templates_.release(entry.template_id);
    margins_.erase(margins_.find(margin_of(entry)));
    entries_.remove(material);
}

void Materials::release(Material material) {
    MaterialEntry& entry = entries_[material];
    XCORE_ASSERT(entry.users > 0);
    if (--entry.users == 0 && entry.automatic) {
        remove(material);
    }
}

// A change of template makes renderers sort the whole scene again. So a material that keeps
// changing more than its numbers, as one with scrolling UVs does, gets a template of its own.
std::uint32_t Materials::acquire_template(Material material) {
    constexpr int changes_before_own = 2;
    const MaterialEntry& entry = entries_[material];
    const bool has_own = entry.glass || entry.template_changes >= changes_before_own;
    key_.clear();
    key_.add(entry.desc.alpha_mode, entry.desc.self_overlap, entry.vertex_function_hash != 0,
             has_own ? material : Material());
    if (!has_own) {
        add_drawing_state(key_, entry);
    }
    return templates_.acquire(key_);
}

void Materials::store_numbers(Material material) {
    const std::size_t row = material.index * rows_per_material;
    number_changes_.reach(row);
    number_changes_.mark(row);
    grow_to(numbers_, number_changes_.page_count() * rows_per_page / rows_per_material);
    numbers_[material.index] = entries_[material].packed;
}

void Materials::fill_entry(MaterialEntry& entry, const MaterialDesc& desc) {
    check_material(desc);
    const std::optional<MaterialDesc> blended = blended_glass(desc);
    count_images(entry.desc, -1);
    describe(entry, blended ? *blended : desc);
    count_images(entry.desc, 1);
    entry.glass.reset();
    if (blended) {
        const auto glass = std::make_shared<MaterialEntry>();
        describe(*glass, desc);
        entry.glass = glass;
    }
    ++entry.revision;
}

void Materials::count_images(const MaterialDesc& desc, int change) {
    const auto count = [change](std::vector<int>& uses, auto handle) {
        if (handle) {
            uses.resize(std::max<std::size_t>(uses.size(), handle.index + 1));
            uses[handle.index] += change;
        }
    };
    for_each_slot(desc, [&](const TextureSlot& slot) {
        count(image_uses_, slot.dynamic_image);
        count(target_uses_, slot.view_target);
    });
}

const MaterialDesc* Materials::user_of(DynamicImage image) const {
    return find_user(entries_, image_uses_, &TextureSlot::dynamic_image, image);
}

const MaterialDesc* Materials::user_of(ViewTarget target) const {
    return find_user(entries_, target_uses_, &TextureSlot::view_target, target);
}

}  // namespace xgfx::detail

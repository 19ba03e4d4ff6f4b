#pragma once

#include <xgfx/scene_types.hpp>

#include <xcore/containers/index_array.hpp>

#include "assets/material_table.hpp"
#include "scene/key_table.hpp"
#include "scene/paged_array.hpp"

#include <set>

namespace xgfx::detail {

/// A material, and what is worked out from it when it is set.
struct MaterialEntry {
    MaterialDesc desc{};
    /// For glass, the material as the game gave it. `desc` is then a blended one that stands in for
    /// it wherever it does not refract.
    std::shared_ptr<const MaterialEntry> glass{};
    PackedMaterial packed{};
    std::size_t function_hash = 0;  ///< Of the surface function's source; 0 without one.
    std::size_t vertex_function_hash = 0;
    bool function_sets_finish = false;  ///< If not, a matt material can take the cheaper shader.
    std::uint64_t revision = 0;         ///< Rises whenever it is set.
    bool automatic = false;
    std::size_t users = 0;
    /// Materials of one template differ only in `packed`, so one draw can show them all.
    std::uint32_t template_id = 0;
    int template_changes = 0;

    [[nodiscard]] const MaterialDesc& stated() const { return glass ? glass->desc : desc; }
    [[nodiscard]] bool may_be_metal() const { return desc.metallic > 0.0F || function_sets_finish; }
    [[nodiscard]] bool may_be_smooth() const;
    /// Whether, as `Shading::lit` on the `gl3` tier, it has any highlight or reflection.
    [[nodiscard]] bool is_specular() const {
        return may_be_metal() || desc.specular > 0.0F || desc.clear_coat > 0.0F;
    }
};

/// The materials of a scene, and how many use each. A handle that is not valid throws.
class Materials {
public:
    /// A material's numbers take so many rows of `number_changes`, which makes a page as long as a
    /// line of a texture can be.
    static constexpr std::size_t rows_per_material = 2;

    /// With `automatic`, the material goes when its last user does.
    Material add(const MaterialDesc& desc, bool automatic = false);
    void set(Material material, const MaterialDesc& desc);
    /// Throws while it is in use.
    void remove(Material material);

    void retain(Material material) { ++entries_[material].users; }
    void release(Material material);

    void check(Material material) const { static_cast<void>(entries_[material]); }
    [[nodiscard]] const MaterialEntry& operator[](Material material) const {
        return entries_[material];
    }
    /// A material that has `image` in one of its slots, or null.
    [[nodiscard]] const MaterialDesc* user_of(DynamicImage image) const;
    [[nodiscard]] const MaterialDesc* user_of(ViewTarget target) const;
    /// The most metres by which an outline or a vertex function takes a surface out of its box.
    [[nodiscard]] float widest_margin() const { return *margins_.rbegin(); }

    /// Each material's `packed`, by the index of its handle, in whole pages.
    [[nodiscard]] std::span<const PackedMaterial> numbers() const { return numbers_; }
    [[nodiscard]] const PageChanges& number_changes() const { return number_changes_; }
    /// Rises when a material that is in use gets another template.
    [[nodiscard]] std::uint64_t template_revision() const { return template_revision_; }

private:
    [[nodiscard]] std::uint32_t acquire_template(Material material);
    void store_numbers(Material material);
    void fill_entry(MaterialEntry& entry, const MaterialDesc& desc);
    void count_images(const MaterialDesc& desc, int change);

    xcore::IndexArray<MaterialEntry, MaterialTag> entries_{"material"};
    std::multiset<float> margins_{0.0F};  // One for each material, and a zero.
    xcore::CArray<PackedMaterial> numbers_;
    PageChanges number_changes_;
    // By the handle's index, how many slots have each, so that one without users needs no search.
    std::vector<int> image_uses_;
    std::vector<int> target_uses_;
    KeyTable templates_;
    Key key_;
    std::uint64_t template_revision_ = 0;
};

}  // namespace xgfx::detail

#pragma once

#include <xgfx/scene_types.hpp>

#include <xcore/containers/index_array.hpp>

#include "assets/material_table.hpp"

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

    [[nodiscard]] const MaterialDesc& stated() const { return glass ? glass->desc : desc; }
};

/// The materials of a scene, and how many use each. A handle that is not valid throws.
class Materials {
public:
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
    [[nodiscard]] float widest_margin() const;

private:
    xcore::IndexArray<MaterialEntry, MaterialTag> entries_{"material"};
};

}  // namespace xgfx::detail

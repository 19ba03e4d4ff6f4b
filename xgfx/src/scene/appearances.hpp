#pragma once

#include <xgfx/scene.hpp>

#include <xcore/containers/index_array.hpp>

#include <map>

namespace xgfx::detail {

/// All that nodes must share to be drawn together.
struct Appearance {
    Mesh mesh{};
    std::vector<Material> materials{};  ///< By tile.
    bool skinned = false;
    bool morphed = false;

    [[nodiscard]] bool deforms() const { return skinned || morphed; }

    /// A number for each way of being skinned, morphed, both or neither.
    static constexpr std::size_t deformations = 4;
    [[nodiscard]] std::size_t deformation() const { return (skinned ? 1 : 0) + (morphed ? 2 : 0); }
};

/// A scene's materials, and each distinct `Appearance` once, under a small number.
class Appearances {
public:
    /// With `automatic`, the material goes when its last user does.
    Material add_material(const MaterialDesc& desc, bool automatic);
    void remove_material(Material material);
    [[nodiscard]] const MaterialDesc& material(Material material) const {
        return materials_[material].desc;
    }
    /// Throws if the handle is not valid.
    void check(Material material) const { static_cast<void>(materials_[material]); }
    void set_material(Material material, const MaterialDesc& desc);
    void retain(Material material) { ++materials_[material].users; }
    void release(Material material);

    /// The number of `appearance`, with one more user.
    [[nodiscard]] std::uint32_t acquire(const Appearance& appearance);
    void retain(std::uint32_t id) { ++entries_[id].users; }
    void release(std::uint32_t id);

    [[nodiscard]] const Appearance& operator[](std::uint32_t id) const {
        return entries_[id].appearance;
    }
    /// Of the meshes, by number.
    [[nodiscard]] std::span<const xcore::Aabb> bounds() const { return bounds_; }
    /// All numbers are below this.
    [[nodiscard]] std::size_t id_count() const { return entries_.size(); }

private:
    struct MaterialEntry {
        MaterialDesc desc;
        bool automatic = false;
        std::size_t users = 0;
    };
    struct Entry {
        Appearance appearance;
        std::size_t users = 0;
    };
    struct Order {
        bool operator()(const Appearance& first, const Appearance& second) const;
    };

    xcore::IndexArray<MaterialEntry, MaterialTag> materials_{"material"};
    std::vector<Entry> entries_;
    std::vector<xcore::Aabb> bounds_;
    std::vector<std::uint32_t> unused_;
    std::map<Appearance, std::uint32_t, Order> ids_;
};

}  // namespace xgfx::detail

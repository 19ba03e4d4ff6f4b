#pragma once

#include <xcore/geometry/sphere.hpp>

#include "assets/mesh_data.hpp"
#include "scene/materials.hpp"

#include <map>

namespace xgfx::detail {

class ParticleSystem;
struct TerrainData;

/// One tile of a node: by default that of its own mesh.
struct TileUse {
    SharedMesh mesh{};
    std::size_t tile = 0;
    Material material{};
    bool visible = true;

    /// At the coarsest level that strays by no more than `error`.
    [[nodiscard]] const Tile& within(float error) const;

    friend auto operator<=>(const TileUse&, const TileUse&) = default;
};

/// All that nodes must share to be drawn together.
struct Appearance {
    SharedMesh mesh{};  ///< Its levels are the node's.
    std::vector<TileUse> tiles{};
    bool skinned = false;
    bool morphed = false;
    bool faded = false;
    /// Its tint's alpha is the share of its pixels that are drawn. Unlike a faded one, it stays
    /// solid.
    bool dissolved = false;
    bool casts_shadow = true;
    Layers layers = 1;
    std::optional<std::array<float, 4>> ghost{};
    std::shared_ptr<TerrainData> terrain{};  ///< If so, the mesh only stands for its tiles.
    Material splat{};                        ///< The material that blends the terrain's layers.
    /// If so, the mesh is a billboard that only stands for its particles.
    std::shared_ptr<const ParticleSystem> emitter{};

    /// Every tile gets `material`. `room` is an empty vector whose memory it may use.
    [[nodiscard]] static Appearance of(const SharedMesh& mesh, Material material,
                                       std::vector<TileUse> room = {});

    [[nodiscard]] bool deforms() const { return skinned || morphed; }
    [[nodiscard]] bool is_billboard() const { return mesh->billboard != Billboard::off; }

    friend auto operator<=>(const Appearance&, const Appearance&) = default;
};

/// What choosing a level of detail needs of a mesh, close together.
struct LodTable {
    xcore::Sphere sphere{};
    std::array<float, max_levels + 1> errors{};  ///< Infinite past the last level.
    std::uint8_t last_level = 0;
    bool skinned = false;
};

/// What placing a row needs of its appearance, close together.
struct AppearanceBounds {
    xcore::Aabb box{};  ///< Round the visible tiles, at rest.
    bool billboard = false;
    bool deforms = false;
};

/// Each distinct `Appearance` of a scene once, under a small number.
class Appearances {
public:
    explicit Appearances(Materials& materials) : materials_(&materials) {}

    /// The number of `appearance`, with one more user.
    [[nodiscard]] std::uint32_t acquire(const Appearance& appearance);
    /// The same for `Appearance::of`. It allocates nothing if that is known.
    [[nodiscard]] std::uint32_t acquire(const SharedMesh& mesh, Material material);
    void retain(std::uint32_t id) { ++entries_[id].users; }
    void release(std::uint32_t id);

    [[nodiscard]] const Appearance& operator[](std::uint32_t id) const {
        return entries_[id].appearance;
    }
    /// Each is by number.
    [[nodiscard]] std::span<const AppearanceBounds> bounds() const { return bounds_; }
    [[nodiscard]] std::span<const LodTable> lod_tables() const { return lod_tables_; }
    /// After a dynamic mesh has changed.
    void measure(std::uint32_t id);
    /// All numbers are below this.
    [[nodiscard]] std::size_t id_count() const { return entries_.size(); }
    /// Tells apart the appearances that have had a number. It is 0 while the number is free.
    [[nodiscard]] std::uint64_t serial(std::uint32_t id) const { return entries_[id].serial; }
    /// Of the serials.
    [[nodiscard]] const PageChanges& changes() const { return changes_; }

private:
    struct Entry {
        Appearance appearance;
        std::size_t users = 0;
        std::uint64_t serial = 0;
    };

    Materials* materials_;
    std::vector<Entry> entries_;
    std::vector<AppearanceBounds> bounds_;
    std::vector<LodTable> lod_tables_;
    PageChanges changes_;
    std::vector<TileUse> spare_tiles_;
    std::vector<std::uint32_t> unused_;
    std::map<Appearance, std::uint32_t> ids_;
};

}  // namespace xgfx::detail

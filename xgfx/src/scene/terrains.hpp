#pragma once

#include "scene/dynamic_assets.hpp"

namespace xgfx::detail {

/// The terrains of a scene. Each is a pinned row whose mesh has the terrain's bounds and nothing
/// else of it, so it is culled, hidden, tinted and given materials like any other.
class Terrains final : public RowListener {
public:
    Terrains(Hierarchy& hierarchy, Materials& materials, Appearances& appearances,
             Renderables& renderables, DynamicAssets& dynamic);

    Row add(const std::shared_ptr<TerrainData>& terrain);
    /// Marks the rows of those whose height field has been edited.
    void follow_edits();
    /// Throws for a terrain.
    void require_movable(Row row) const;

private:
    struct Entry {
        std::shared_ptr<TerrainData> terrain;
        std::shared_ptr<MeshData> proxy;
        Material splat;
        std::array<DynamicImage, 2> maps;
    };

    void on_row_removed(Row row) override;

    Hierarchy* hierarchy_;
    Materials* materials_;
    Appearances* appearances_;
    Renderables* renderables_;
    DynamicAssets* dynamic_;
    std::map<Row, Entry> entries_;
};

}  // namespace xgfx::detail

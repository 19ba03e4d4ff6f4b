#pragma once

#include <xcore/half.hpp>

#include "scene/appearances.hpp"
#include "scene/hierarchy.hpp"
#include "scene/visibility_index.hpp"

namespace xgfx::detail {

/// What a row is drawn with: twice the number of its appearance, plus one if it is mirrored.
using Batch = std::uint32_t;

[[nodiscard]] constexpr std::uint32_t appearance_id(Batch batch) {
    return batch / 2;
}
[[nodiscard]] constexpr bool is_mirrored(Batch batch) {
    return batch % 2 == 1;
}

using Tint = std::array<xcore::Half, 4>;

[[nodiscard]] Tint to_tint(const glm::vec4& color);
[[nodiscard]] glm::vec4 to_color(const Tint& tint);

/// What a pose makes of a skinned or morphed row, before its world matrix.
struct PosedBounds {
    xcore::Aabb box;
    bool mirrored = false;
};

/// The rows that have a mesh: what each is drawn with, its tint, and its box in the world. Each
/// holds one use of its appearance, and is in the visibility index unless it is concealed.
class Renderables final : public RowListener {
public:
    using PoseSource = std::function<PosedBounds(Row, const xcore::Aabb& rest_box)>;

    Renderables(Hierarchy& hierarchy, Appearances& appearances);

    /// Adds a row whose tiles all have `material`, which is valid.
    Row add(const SharedMesh& mesh, Material material, const Placement& placement);
    /// Takes over one use of the appearance with that number.
    void set_appearance(Row row, std::uint32_t id);
    /// Calls `edit` with a copy of the row's appearance, if it has one, and gives it the result.
    template <typename Edit>
    void edit_appearance(Row row, const Edit& edit) {
        if (has_mesh(row)) {
            Appearance edited = appearance(row);
            edit(edited);
            set_appearance(row, appearances_->acquire(edited));
        }
    }
    /// Follows a change in the bounds of the row's mesh.
    void remeasure(Row row);

    [[nodiscard]] bool has_mesh(Row row) const {
        return row < batches_.size() && batches_[row] != none;
    }
    /// The row must have a mesh for these two.
    [[nodiscard]] Batch batch(Row row) const {
        XCORE_ASSERT(has_mesh(row));
        return batches_[row];
    }
    [[nodiscard]] const Appearance& appearance(Row row) const {
        return (*appearances_)[appearance_id(batch(row))];
    }
    [[nodiscard]] bool is_billboard(Row row) const {
        return appearances_->bounds()[appearance_id(batch(row))].billboard;
    }

    /// A faded row keeps its alpha, which is its opacity.
    void set_tint(Row row, Tint tint);
    /// Below 1 the row is faded.
    void set_opacity(Row row, float opacity);
    /// Below 1 the row is dissolved, unless its alpha is in use for something else.
    void set_presence(Row row, float share);
    [[nodiscard]] bool is_faded(Row row) const { return has_mesh(row) && appearance(row).faded; }
    [[nodiscard]] const PagedArray<Tint>& tints() const { return tints_; }

    /// Takes what `Hierarchy::update` reports.
    void place(std::span<const Row> rows, std::span<const xcore::Affine> worlds,
               const PoseSource& posed_bounds);
    /// Takes the plain chunks that are moving copies of one rigid mesh.
    [[nodiscard]] Hierarchy::PlacedChunk chunk_placer();
    /// Counts a frame, for the rows that have stopped moving.
    void tick() { visibility_.tick(); }
    [[nodiscard]] const VisibilityIndex& visibility() const { return visibility_; }

private:
    void on_row_removed(Row row) override;
    void make_room();

    Hierarchy* hierarchy_;
    Appearances* appearances_;
    xcore::CArray<Batch> batches_;  // `none` without a mesh.
    PagedArray<Tint> tints_{to_tint(glm::vec4(1.0F))};
    VisibilityIndex visibility_;
    std::array<xcore::Aabb, Hierarchy::chunk_size> boxes_;
};

}  // namespace xgfx::detail

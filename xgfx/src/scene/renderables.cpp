#include "scene/renderables.hpp"

#include <xcore/detail/transform_kernels.hpp>

#include "particles/particle_system.hpp"
#include "scene/billboards.hpp"

namespace xgfx::detail {
namespace {

// It may be turned any way about its origin.
xcore::Aabb billboard_box(const xcore::Affine& world, const xcore::Aabb& box) {
    const glm::vec3 corner = glm::max(glm::abs(box.lower), glm::abs(box.upper));
    const float reach = glm::length(corner * axis_lengths(world));
    return {world.position() - reach, world.position() + reach};
}

Batch with_mirroring(Batch batch, bool mirrored) {
    return (batch & ~1U) | (mirrored ? 1U : 0U);
}

}  // namespace

Tint to_tint(const glm::vec4& color) {
    const glm::vec4 held = glm::clamp(color, 0.0F, 65504.0F);
    return {xcore::to_half(held.r), xcore::to_half(held.g), xcore::to_half(held.b),
            xcore::to_half(held.a)};
}

glm::vec4 to_color(const Tint& tint) {
    return {to_float(tint[0]), to_float(tint[1]), to_float(tint[2]), to_float(tint[3])};
}

Renderables::Renderables(Hierarchy& hierarchy, Appearances& appearances)
    : hierarchy_(&hierarchy), appearances_(&appearances) {
    hierarchy.add_listener(*this);
}

Row Renderables::add(const SharedMesh& mesh, Material material, const Placement& placement) {
    const Row row = hierarchy_->add(placement);
    set_appearance(row, appearances_->acquire(mesh, material));
    return row;
}

void Renderables::set_appearance(Row row, std::uint32_t id) {
    make_room();
    const Batch old = batches_[row];
    batches_[row] = with_mirroring(2 * id, old != none && is_mirrored(old));
    if (old != none) {
        appearances_->release(appearance_id(old));
        visibility_.touch(row);
    }
}

void Renderables::remeasure(Row row) {
    appearances_->measure(appearance_id(batch(row)));
    hierarchy_->mark_dirty(row);
}

void Renderables::set_tint(Row row, Tint tint) {
    if (is_faded(row)) {
        tint[3] = tints_[row][3];
    }
    tints_.set(row, tint);
}

void Renderables::set_opacity(Row row, float opacity) {
    const bool faded = opacity < 1.0F;
    if (faded != is_faded(row)) {
        edit_appearance(row, [faded](Appearance& edited) { edited.faded = faded; });
    }
    Tint tint = tints_[row];
    tint[3] = xcore::to_half(opacity);
    tints_.set(row, tint);
}

void Renderables::set_presence(Row row, float share) {
    Tint tint = tints_[row];
    if (!has_mesh(row) || is_faded(row) ||
        (!appearance(row).dissolved && to_color(tint).a != 1.0F)) {
        return;
    }
    if (const bool dissolved = share < 1.0F; dissolved != appearance(row).dissolved) {
        edit_appearance(row, [dissolved](Appearance& edited) { edited.dissolved = dissolved; });
    }
    tint[3] = xcore::to_half(share);
    tints_.set(row, tint);
}

// Each step is a loop of its own, so that it is short and keeps its pointers in registers.
void Renderables::place(std::span<const Row> rows, std::span<const xcore::Affine> worlds,
                        const PoseSource& posed_bounds) {
    make_room();
    const Hierarchy& hierarchy = *hierarchy_;
    const std::span<const AppearanceBounds> bounds = appearances_->bounds();
    const std::span boxes(boxes_.data(), rows.size());
    bool all_plain = true;
    for (std::size_t index = 0; index < rows.size(); ++index) {
        const Row row = rows[index];
        if (const Batch batch = batches_[row]; batch != none && !hierarchy.is_concealed(row))
            [[likely]] {
            const AppearanceBounds& own = bounds[appearance_id(batch)];
            boxes[index] = own.box;
            all_plain &= !own.billboard && !own.deforms;
            batches_[row] = with_mirroring(batch, hierarchy.is_mirrored(row));
        } else {
            boxes[index] = {};
        }
    }
    const auto for_each_that_is = [&](bool AppearanceBounds::* kind, const auto& visit) {
        for (std::size_t index = 0; !all_plain && index < rows.size(); ++index) {
            if (!boxes[index].empty() && bounds[appearance_id(batch(rows[index]))].*kind) {
                visit(index, batches_[rows[index]]);
            }
        }
    };
    for_each_that_is(&AppearanceBounds::deforms, [&](std::size_t index, Batch& batch) {
        const PosedBounds posed = posed_bounds(rows[index], boxes[index]);
        boxes[index] = posed.box;
        batch = with_mirroring(batch, is_mirrored(batch) != posed.mirrored);
    });
    xcore::transform_boxes(worlds, boxes);
    for_each_that_is(&AppearanceBounds::billboard, [&](std::size_t index, Batch& batch) {
        const auto& emitter = (*appearances_)[appearance_id(batch)].emitter;
        boxes[index] = emitter ? emitter->bounds(worlds[index])
                               : billboard_box(worlds[index], bounds[appearance_id(batch)].box);
        batch = with_mirroring(batch, false);
    });
    visibility_.place(rows, boxes);
}

// A swarm is many copies of one mesh. A chunk of those needs no look at any single row.
Hierarchy::PlacedChunk Renderables::chunk_placer() {
    return [this](Row first, std::span<const xcore::Transform> transforms) {
        make_room();
        const Batch batch = batches_[first];
        if (batch == none || is_mirrored(batch) || !is_sequence<0>(&batches_[first])) {
            return false;
        }
        const AppearanceBounds& bounds = appearances_->bounds()[appearance_id(batch)];
        return !bounds.billboard && !bounds.deforms &&
               !xcore::detail::any_negative_scale(transforms) &&
               visibility_.try_place_copies(first, transforms, bounds.box);
    };
}

void Renderables::on_row_removed(Row row) {
    tints_.reset(row);
    if (has_mesh(row)) {
        visibility_.remove(row);
        appearances_->release(appearance_id(std::exchange(batches_[row], none)));
    }
}

void Renderables::make_room() {
    if (const std::size_t count = hierarchy_->row_count(); count > batches_.size()) {
        grow_to(batches_, count, none);
        visibility_.resize(count);
    }
}

}  // namespace xgfx::detail

#pragma once

#include <xgfx/scene.hpp>

#include <xcore/half.hpp>

#include "assets/model_data.hpp"
#include "scene/paged_array.hpp"
#include "scene/sparse_array.hpp"

#include <algorithm>

namespace xgfx::detail {

/// A node's place in the parallel arrays: its handle's index.
using Row = std::uint32_t;
inline constexpr std::uint32_t none = ~0U;

struct Instance;

struct Family {
    Row parent = none;
    Row first_child = none;
    Row next_sibling = none;
    Row previous_sibling = none;
};

struct NodeFlags {
    bool dirty : 1 = false;         ///< It is in `NodeRows::dirty`.
    bool hidden : 1 = false;        ///< By the game.
    bool below_hidden : 1 = false;  ///< A node above it is hidden.
    bool related : 1 = false;       ///< It has had a parent or a child. Most nodes never do.
    bool is_joint : 1 = false;      ///< Its transform is in a pose.
    bool fogged : 1 = false;        ///< By the lightmap.
    bool billboard : 1 = false;
    bool is_terrain : 1 = false;

    [[nodiscard]] bool concealed() const { return hidden || below_hidden || fogged; }
};

/// Set for an instance's root, which has no plan, and for the parts that depend on the instance.
struct PartLink {
    Instance* instance = nullptr;
    const PartPlan* plan = nullptr;
};

/// What a row is drawn with: twice its appearance, plus one if it is mirrored.
using Batch = std::uint32_t;

using Tint = std::array<xcore::Half, 4>;

[[nodiscard]] Tint to_tint(const glm::vec4& color);
[[nodiscard]] glm::vec4 to_color(const Tint& tint);

/// Where a row is in the world, and how large.
struct Stance {
    glm::vec3 position;
    float scale_squared;  ///< Of the axis that is scaled most.
};

/// All nodes of a scene, one array a property.
struct NodeRows {
    xcore::HandlePool<NodeTag> handles;
    xcore::CArray<xcore::Transform> locals;
    xcore::CArray<NodeFlags> flags;
    SparseArray<Family> families;
    SparseArray<PartLink> links;
    xcore::CArray<Batch> batches;        ///< `none` without a mesh.
    xcore::CArray<std::uint8_t> levels;  ///< Of detail, as last chosen.
    PagedArray<Tint> tints{to_tint(glm::vec4(1.0F))};

    /// Only for related rows. The world matrix of any other is its own transform.
    SparseArray<xcore::Affine> related_worlds;
    PageChanges world_changes;

    /// Rows whose world matrix and bounds are out of date, as are those of all below them.
    /// It may also hold removed rows and repeats; `NodeFlags::dirty` has the last word.
    xcore::CArray<Row> dirty;

    [[nodiscard]] Row row_of(Node node) const { return handles.check(node, "node"); }

    void mark_dirty(Row row) {
        if (!flags[row].dirty) {
            dirty.push_back(row);
            flags[row].dirty = true;
        }
    }

    /// False, with nothing done, for a joint or a terrain, or if that would have to allocate.
    [[nodiscard]] bool try_set_local(Row row, const xcore::Transform& transform) {
        if (flags[row].is_joint || flags[row].is_terrain || dirty.capacity() - dirty.size() < 1) {
            return false;
        }
        if (!flags[row].dirty) {
            *dirty.extend(1) = row;
            flags[row].dirty = true;
        }
        // By member: the caller has just stored them so, and a wider load would wait for that.
        xcore::Transform& local = locals[row];
        local.position = transform.position;
        local.rotation = transform.rotation;
        local.scale = transform.scale;
        return true;
    }

    // These four are for rows that are not dirty, and have none above them that is.

    [[nodiscard]] xcore::Affine world(Row row) const {
        return flags[row].related ? related_worlds[row] : xcore::to_affine(locals[row]);
    }
    /// Those of the rows from `first` on.
    void worlds(Row first, std::span<xcore::Affine> matrices) const;

    [[nodiscard]] glm::vec3 to_world(Row row, const glm::vec3& point) const {
        return !flags[row].related && point == glm::vec3(0.0F)
                   ? locals[row].position
                   : xcore::transform_point(world(row), point);
    }

    [[nodiscard, gnu::always_inline]] Stance stance(Row row) const {
        if (!flags[row].related) {
            const glm::vec3 squares = locals[row].scale * locals[row].scale;
            return {locals[row].position, std::max({squares.x, squares.y, squares.z})};
        }
        const xcore::Affine& matrix = related_worlds[row];
        const auto& [x, y, z] = matrix.rows;
        const glm::vec4 squares = x * x + y * y + z * z;
        return {matrix.position(), std::max({squares.x, squares.y, squares.z})};
    }

    /// An empty node. `parent` may be `none`.
    Row add(const xcore::Transform& local, Row parent);
    /// Makes the handle stale. The row's family is the caller's business.
    void release(Row row);
    void set_parent(Row row, Row parent);

    /// The row after `row` in a walk over `root` and all below it, parents first; `none` at the
    /// end.
    [[nodiscard]] Row next_below(Row root, Row row) const;
    [[nodiscard]] bool is_at_or_below(Row root, Row row) const;
};

}  // namespace xgfx::detail

#pragma once

#include <xgfx/scene_types.hpp>

#include <xcore/assert.hpp>
#include <xcore/detail/transform_kernels.hpp>

#include "scene/paged_array.hpp"
#include "scene/row.hpp"
#include "scene/sparse_array.hpp"

#include <algorithm>
#include <functional>

namespace xgfx::detail {

/// Where a row is in the world, and how large.
struct PositionAndScale {
    glm::vec3 position;
    float scale_squared;  ///< Of the axis that is scaled most.
};

/// The nodes of a scene: their handles, parents, transforms and whether they are hidden. A change
/// only marks its row as dirty. World matrices and `is_concealed` are valid after `update`.
class Hierarchy {
public:
    /// The most rows that `update` reports at once.
    static constexpr std::size_t chunk_size = rows_per_chunk;

    /// Gives the matrix that a child's transform is relative to, if that is not its parent's.
    using FrameSource = std::function<std::optional<xcore::Affine>(Row)>;
    using PlacedRows = std::function<void(std::span<const Row>, std::span<const xcore::Affine>)>;

    /// Is offered a plain chunk, by its first row and its transforms: a whole chunk of rows that
    /// follow each other, and are all unrelated and shown. What a game adds and moves in a loop
    /// mostly is. It says whether it has taken them, and if not they go to `PlacedRows`.
    using PlacedChunk = std::function<bool(Row, std::span<const xcore::Transform>)>;

    class Subtree;

    /// Listeners are called in the order in which they were added, and must outlive all removals.
    void add_listener(RowListener& listener) { listeners_.push_back(&listener); }

    /// Throws if the placement is not valid.
    Row add(const Placement& placement);
    /// Removes the row and all below it.
    void remove(Row row);

    [[nodiscard]] bool contains(Node node) const { return handles_.contains(node); }
    /// Throws if the handle is not valid.
    [[nodiscard]] Row row_of(Node node) const { return handles_.check(node, "node"); }
    /// Null for `none`.
    [[nodiscard]] Node node_at(Row row) const { return row != none ? handles_.at(row) : Node(); }
    [[nodiscard]] std::size_t node_count() const { return handles_.size(); }
    /// All rows are below this.
    [[nodiscard]] std::size_t row_count() const { return locals_.size(); }

    [[nodiscard]] Row parent(Row row) const { return links_[row].parent; }
    /// The oldest comes first.
    [[nodiscard]] std::vector<Node> children(Row row) const;
    /// `root` and all below it, parents first.
    [[nodiscard]] Subtree subtree(Row root) const;
    [[nodiscard]] bool is_at_or_below(Row root, Row row) const;
    /// `parent` may be `none`, and is not at or below `row`.
    void set_parent(Row row, Row parent);

    /// Throws unless a node may have that transform.
    static void check(const xcore::Transform& transform);
    [[nodiscard]] const xcore::Transform& local(Row row) const { return locals_[row]; }
    void set_local(Row row, const xcore::Transform& transform);
    /// Does the same without a call. It gives false, with nothing done, if an argument is not
    /// valid, the row is pinned, or it would have to allocate.
    [[nodiscard]] bool try_set_local(Node node, const xcore::Transform& transform);
    /// Whether all the handles are valid, and none of their rows is pinned.
    [[nodiscard]] bool are_unpinned(std::span<const Node> nodes) const;
    /// Does `set_local` for such nodes and as many valid transforms. It offers plain chunks at
    /// once, while they are in the cache, and the next `update` does not report those that are
    /// taken.
    void set_locals(std::span<const Node> nodes, std::span<const xcore::Transform> transforms,
                    const PlacedChunk& placed_chunk);
    /// A pinned row's transform belongs to another owner, as that of a joint or a terrain does.
    void set_pinned(Row row, bool pinned) { flags_[row].pinned = pinned; }

    [[nodiscard]] bool is_hidden(Row row) const { return flags_[row].hidden; }
    void set_hidden(Row row, bool hidden);
    /// The fog of war hides a row whatever the game has set.
    void set_fogged(Row row, bool fogged);
    /// Whether the row, or any above it, is hidden or fogged.
    [[nodiscard]] bool is_concealed(Row row) const { return flags_[row].concealed(); }

    /// Makes the next `update` report the row and all below it.
    void mark_dirty(Row row) {
        if (!flags_[row].dirty) {
            dirty_.push_back(row);
            flags_[row].dirty = true;
        }
    }
    [[nodiscard]] bool is_dirty() const { return !dirty_.empty() || !deferred_.empty(); }
    /// Works out the world matrices of the dirty rows, and reports them, parents first.
    void update(const FrameSource& frame_of, const PlacedRows& placed,
                const PlacedChunk& placed_chunk);

    [[nodiscard]] xcore::Affine world(Row row) const {
        XCORE_ASSERT(!flags_[row].dirty);
        return flags_[row].related ? related_worlds_[row] : xcore::to_affine(locals_[row]);
    }
    /// Gives the row's world matrix without an `update`. It works out only those above the row that
    /// are out of date, so that setting and reading each link of a chain takes linear time.
    [[nodiscard]] xcore::Affine resolve_world(Row row, const FrameSource& frame_of);
    /// Gives those of the rows from `first` on.
    void worlds(Row first, std::span<xcore::Affine> matrices) const;
    [[nodiscard]] const PageChanges& world_changes() const { return world_changes_; }

    // These three give what `world` would, but most rows need no matrix for it.

    [[nodiscard]] glm::vec3 to_world(Row row, const glm::vec3& point) const {
        return !flags_[row].related && point == glm::vec3(0.0F)
                   ? locals_[row].position
                   : xcore::transform_point(world(row), point);
    }
    [[nodiscard]] bool is_mirrored(Row row) const {
        const glm::vec3& scale = locals_[row].scale;
        return (flags_[row].related ? xcore::determinant(related_worlds_[row])
                                    : scale.x * scale.y * scale.z) < 0.0F;
    }
    [[nodiscard, gnu::always_inline]] PositionAndScale position_and_scale(Row row) const {
        if (!flags_[row].related) {
            const glm::vec3 squares = locals_[row].scale * locals_[row].scale;
            return {locals_[row].position, std::max({squares.x, squares.y, squares.z})};
        }
        const xcore::Affine& matrix = related_worlds_[row];
        const auto& [x, y, z] = matrix.rows;
        const glm::vec4 squares = x * x + y * y + z * z;
        return {matrix.position(), std::max({squares.x, squares.y, squares.z})};
    }

    /// Measures the rows' origins from `eye`. There are no more of them than fit.
    void measure_distances(std::span<const Row> rows, const glm::vec3& eye,
                           xcore::detail::ScaledDistances& result) const;

private:
    struct TreeLinks {
        Row parent = none;
        Row first_child = none;
        Row next_sibling = none;
        Row previous_sibling = none;
    };

    struct Flags {
        bool dirty : 1 = false;
        bool hidden : 1 = false;
        bool fogged : 1 = false;
        bool below_concealed : 1 = false;
        bool related : 1 = false;  // It has had a parent or a child. Most nodes never do.
        bool pinned : 1 = false;
        bool deferred : 1 = false;  // It is in `deferred_`.
        bool stale : 1 = false;     // Its stored matrix is out of date, and so are all below it.

        [[nodiscard]] bool concealed() const { return hidden || fogged || below_concealed; }
    };

    [[nodiscard]] Row next_below(Row root, Row row) const;
    void unlink(Row row);
    /// Says whether any of those rows is related.
    bool keep_first_wave();
    /// Says whether the rows are a plain chunk that was taken, with the transforms from `locals`
    /// on.
    [[nodiscard]] bool offer_chunk(std::span<const Row> rows, const xcore::Transform* locals,
                                   const PlacedChunk& placed_chunk);
    void make_local_matrices(std::span<const Row> rows, std::span<xcore::Affine> matrices);
    void follow_parent(Row row, const FrameSource& frame_of, xcore::Affine& world);
    void store_world(Row row, const FrameSource& frame_of, xcore::Affine& world);
    void defer_dirty_rows();

    std::vector<RowListener*> listeners_;
    xcore::HandlePool<NodeTag> handles_;
    xcore::CArray<xcore::Transform> locals_;
    xcore::CArray<Flags> flags_;
    SparseArray<TreeLinks> links_;
    // Only for related rows. The world matrix of any other is its own transform.
    SparseArray<xcore::Affine> related_worlds_;
    PageChanges world_changes_;
    // It may also hold removed rows and repeats; `Flags::dirty` has the last word.
    xcore::CArray<Row> dirty_;
    // Dirty rows that `resolve_world` has seen, which wait here for `update`.
    xcore::CArray<Row> deferred_;
    std::vector<Row> stack_;
    std::array<xcore::Transform, chunk_size> gathered_;
    bool has_had_relatives_ = false;  // Some row is related, or has been.
};

/// A range of rows, which is its own iterator.
class Hierarchy::Subtree {
public:
    Subtree(const Hierarchy& hierarchy, Row root) : hierarchy_(&hierarchy), root_(root) {}

    [[nodiscard]] Subtree begin() const { return *this; }
    [[nodiscard]] static std::default_sentinel_t end() { return {}; }
    [[nodiscard]] Row operator*() const { return row_; }
    void operator++() { row_ = hierarchy_->next_below(root_, row_); }
    bool operator==(std::default_sentinel_t /*end*/) const { return row_ == none; }

private:
    const Hierarchy* hierarchy_;
    Row root_;
    Row row_ = root_;
};

inline Hierarchy::Subtree Hierarchy::subtree(Row root) const {
    return {*this, root};
}

inline bool Hierarchy::try_set_local(Node node, const xcore::Transform& transform) {
    const Row row = node.index;
    if (!contains(node) || !xcore::is_valid(transform) || flags_[row].pinned ||
        dirty_.capacity() - dirty_.size() < 1) {
        return false;
    }
    if (!flags_[row].dirty) {
        *dirty_.extend(1) = row;
        flags_[row].dirty = true;
    }
    // By member: the caller has just stored them so, and a wider load would wait for that.
    xcore::Transform& local = locals_[row];
    local.position = transform.position;
    local.rotation = transform.rotation;
    local.scale = transform.scale;
    return true;
}

}  // namespace xgfx::detail

#include "scene/hierarchy.hpp"

#include <xcore/error.hpp>

#include <hwy/cache_control.h>

#include <cstring>

namespace xgfx::detail {

Row Hierarchy::add(const Placement& placement) {
    const xcore::Transform transform{placement.position, placement.rotation, placement.scale};
    check(transform);
    const Row parent = placement.parent ? row_of(placement.parent) : none;
    const Row row = handles_.acquire().index;
    if (row >= row_count()) {
        grow_to(locals_, row + 1);
        grow_to(flags_, row + 1);
        world_changes_.reach(row);
    }
    XCORE_ASSERT(links_[row].parent == none && links_[row].first_child == none);
    locals_[row] = transform;
    set_parent(row, parent);
    return row;
}

void Hierarchy::remove(Row row) {
    unlink(row);
    for (Row leaf = row; leaf != none;) {
        while (links_[leaf].first_child != none) {
            leaf = links_[leaf].first_child;
        }
        for (RowListener* listener : listeners_) {
            listener->on_row_removed(leaf);
        }
        const Row above = parent(leaf);
        unlink(leaf);
        flags_[leaf] = {};
        handles_.release(handles_.at(std::exchange(leaf, above)));
    }
}

std::vector<Node> Hierarchy::children(Row row) const {
    std::vector<Node> nodes;
    for (Row child = links_[row].first_child; child != none; child = links_[child].next_sibling) {
        nodes.push_back(node_at(child));
    }
    std::ranges::reverse(nodes);  // The newest is linked first.
    return nodes;
}

Row Hierarchy::next_below(Row root, Row row) const {
    if (links_[row].first_child != none) {
        return links_[row].first_child;
    }
    while (row != root && links_[row].next_sibling == none) {
        row = parent(row);
    }
    return row == root ? none : links_[row].next_sibling;
}

bool Hierarchy::is_at_or_below(Row root, Row row) const {
    if (links_[root].first_child == none) {
        return row == root;
    }
    while (row != none && row != root) {
        row = parent(row);
    }
    return row == root;
}

void Hierarchy::unlink(Row row) {
    if (parent(row) == none) {
        return;
    }
    TreeLinks& links = links_.edit(row);
    if (links.next_sibling != none) {
        links_.edit(links.next_sibling).previous_sibling = links.previous_sibling;
    }
    if (links.previous_sibling != none) {
        links_.edit(links.previous_sibling).next_sibling = links.next_sibling;
    } else {
        links_.edit(links.parent).first_child = links.next_sibling;
    }
    links = {.first_child = links.first_child};
}

void Hierarchy::set_parent(Row row, Row parent) {
    XCORE_ASSERT(links_[row].first_child == none || !is_at_or_below(row, parent));
    mark_dirty(row);
    unlink(row);
    if (parent == none) {
        return;
    }
    TreeLinks& links = links_.edit(row);
    links.parent = parent;
    links.next_sibling = std::exchange(links_.edit(parent).first_child, row);
    if (links.next_sibling != none) {
        links_.edit(links.next_sibling).previous_sibling = row;
    }
    flags_[row].related = has_had_relatives_ = true;
    if (!flags_[parent].related) {
        flags_[parent].related = true;
        mark_dirty(parent);  // Its world matrix has yet to be stored.
    }
}

void Hierarchy::check(const xcore::Transform& transform) {
    if (!xcore::is_valid(transform)) {
        xcore::reject("a node's transform must be finite, and its rotation must have a length");
    }
}

void Hierarchy::set_local(Row row, const xcore::Transform& transform) {
    mark_dirty(row);
    locals_[row] = transform;
}

bool Hierarchy::are_unpinned(std::span<const Node> nodes) const {
    return std::ranges::all_of(
        nodes, [this](Node node) { return contains(node) && !flags_[node.index].pinned; });
}

// The old transforms have left the cache. They come back while the chunk is placed.
void Hierarchy::set_locals(std::span<const Node> nodes,
                           std::span<const xcore::Transform> transforms,
                           const PlacedChunk& placed_chunk) {
    XCORE_ASSERT(nodes.size() == transforms.size() && are_unpinned(nodes));
    std::array<Row, chunk_size> chunk{};
    for (std::size_t first = 0; first < nodes.size(); first += chunk_size) {
        const std::span rows(chunk.data(), std::min(chunk_size, nodes.size() - first));
        for (std::size_t index = 0; index < rows.size(); ++index) {
            rows[index] = nodes[first + index].index;
            hwy::Prefetch(&locals_[rows[index]]);
        }
        if (offer_chunk(rows, &transforms[first], placed_chunk)) {
            std::copy_n(&transforms[first], chunk_size, &locals_[rows.front()]);
            continue;
        }
        for (std::size_t index = 0; index < rows.size(); ++index) {
            set_local(rows[index], transforms[first + index]);
        }
    }
}

bool Hierarchy::offer_chunk(std::span<const Row> rows, const xcore::Transform* locals,
                            const PlacedChunk& placed_chunk) {
    static_assert(sizeof(Flags) == 1, "all eight bits are named, so flags compare as bytes");
    static constexpr std::array<Flags, chunk_size> no_flags{};
    if (rows.size() < chunk_size || !is_sequence<1>(rows.data()) ||
        std::memcmp(&flags_[rows.front()], no_flags.data(), sizeof(no_flags)) != 0) {
        return false;
    }
    world_changes_.mark(rows.front());
    world_changes_.mark(rows.back());
    return placed_chunk(rows.front(), {locals, chunk_size});
}

void Hierarchy::set_hidden(Row row, bool hidden) {
    if (flags_[row].hidden != hidden) {
        mark_dirty(row);
        flags_[row].hidden = hidden;
    }
}

void Hierarchy::set_fogged(Row row, bool fogged) {
    if (flags_[row].fogged != fogged) {
        mark_dirty(row);
        flags_[row].fogged = fogged;
    }
}

// Dirty rows are placed in waves: first those with nothing dirty above them, then their children,
// and so on. The rows of one wave do not depend on each other, so they go through the SIMD kernels
// together.
void Hierarchy::update(const FrameSource& frame_of, const PlacedRows& placed,
                       const PlacedChunk& placed_chunk) {
    for (const Row row : deferred_) {
        if (flags_[row].deferred) {
            flags_[row].deferred = false;
            mark_dirty(row);
        }
    }
    deferred_.clear();
    const bool has_relatives = keep_first_wave();
    std::array<Row, chunk_size> chunk{};
    std::array<xcore::Affine, chunk_size> matrices;
    for (std::size_t next = 0, wave_end = 0; next < dirty_.size();) {
        wave_end = next < wave_end ? wave_end : dirty_.size();
        const std::size_t count = std::min(chunk_size, wave_end - next);
        // A copy, since each wave appends the next, which may move the list.
        std::copy_n(&dirty_[std::exchange(next, next + count)], count, chunk.begin());
        if (offer_chunk({chunk.data(), count}, &locals_[chunk[0]], placed_chunk)) {
            continue;
        }
        make_local_matrices({chunk.data(), count}, {matrices.data(), count});
        for (std::size_t index = 0; has_relatives && index < count; ++index) {
            if (flags_[chunk[index]].related) {
                follow_parent(chunk[index], frame_of, matrices[index]);
            }
        }
        placed({chunk.data(), count}, {matrices.data(), count});
    }
    dirty_.clear();
}

// Leaves in the list each dirty row that has none above it, once, and clears their flags.
bool Hierarchy::keep_first_wave() {
    Flags* flags = flags_.data();
    bool has_relatives = false;
    const auto comes_later = [&](Row row) {
        if (!flags[row].related) {
            return false;
        }
        has_relatives = true;
        do {
            row = parent(row);
        } while (row != none && !flags[row].dirty);
        return row != none;
    };
    const Row* end = std::remove_if(dirty_.begin(), dirty_.end(), comes_later);
    Row* kept = dirty_.begin();
    for (const Row row : std::span<const Row>(kept, end)) {
        *kept = row;
        kept += flags[row].dirty ? 1 : 0;
        flags[row].dirty = false;
    }
    dirty_.resize(kept - dirty_.begin());
    return has_relatives;
}

// Rows that follow each other, as those that a game moves in a loop do, need no copies.
void Hierarchy::make_local_matrices(std::span<const Row> rows, std::span<xcore::Affine> matrices) {
    static_assert(chunk_size <= rows_per_page, "a chunk without gaps is on the pages of its ends");
    const auto is_gap = [](Row row, Row next) { return next != row + 1; };
    if (std::ranges::adjacent_find(rows, is_gap) == rows.end()) {
        world_changes_.mark(rows.front());
        world_changes_.mark(rows.back());
        xcore::to_affine({&locals_[rows.front()], rows.size()}, matrices);
        return;
    }
    for (std::size_t index = 0; index < rows.size(); ++index) {
        gathered_[index] = locals_[rows[index]];
        world_changes_.mark(rows[index]);
    }
    xcore::to_affine({gathered_.data(), rows.size()}, matrices);
}

// Turns the row's own matrix into its world matrix, and queues its children.
void Hierarchy::follow_parent(Row row, const FrameSource& frame_of, xcore::Affine& world) {
    const TreeLinks& links = links_[row];
    for (Row child = links.first_child; child != none; child = links_[child].next_sibling) {
        flags_[child].dirty = false;
        dirty_.push_back(child);
    }
    flags_[row].below_concealed = links.parent != none && is_concealed(links.parent);
    store_world(row, frame_of, world);
}

void Hierarchy::store_world(Row row, const FrameSource& frame_of, xcore::Affine& world) {
    if (const Row above = parent(row); above != none) {
        const std::optional<xcore::Affine> frame = frame_of(row);
        world = (frame ? *frame : related_worlds_[above]) * world;
    }
    related_worlds_.edit(row) = world;
    flags_[row].stale = false;
}

// Makes the dirty rows and all below them stale, which stops at those that are so already. They
// lose their dirty flag, so that the next change of one is heard of.
void Hierarchy::defer_dirty_rows() {
    for (const Row row : dirty_) {
        Flags& flags = flags_[row];
        if (flags.dirty && flags.related) {
            stack_.push_back(row);
        }
        if (flags.dirty && !flags.deferred) {
            deferred_.push_back(row);
            flags.deferred = true;
        }
        flags.dirty = false;
    }
    dirty_.clear();
    while (!stack_.empty()) {
        const Row row = stack_.back();
        stack_.pop_back();
        if (flags_[row].stale) {
            continue;
        }
        flags_[row].stale = true;
        for (Row child = links_[row].first_child; child != none;
             child = links_[child].next_sibling) {
            stack_.push_back(child);
        }
    }
}

xcore::Affine Hierarchy::resolve_world(Row row, const FrameSource& frame_of) {
    defer_dirty_rows();
    for (Row above = row; above != none && flags_[above].stale; above = parent(above)) {
        stack_.push_back(above);
    }
    while (!stack_.empty()) {
        const Row next = stack_.back();
        stack_.pop_back();
        xcore::Affine matrix;
        // The kernel that `update` uses, so that both round alike.
        xcore::to_affine({&locals_[next], 1}, {&matrix, 1});
        store_world(next, frame_of, matrix);
    }
    return world(row);
}

void Hierarchy::worlds(Row first, std::span<xcore::Affine> matrices) const {
    XCORE_ASSERT(!is_dirty());
    xcore::to_affine({&locals_[first], matrices.size()}, matrices);
    if (!related_worlds_.has_any(first, matrices.size())) {
        return;
    }
    for (std::size_t index = 0; index < matrices.size(); ++index) {
        if (flags_[first + index].related) {
            matrices[index] = related_worlds_[first + index];
        }
    }
}

void Hierarchy::measure_distances(std::span<const Row> rows, const glm::vec3& eye,
                                  xcore::detail::ScaledDistances& result) const {
    XCORE_ASSERT(rows.size() <= result.distances.size());
    xcore::detail::measure_distances(locals_.data(), rows, eye, result);
    for (std::size_t index = 0; has_had_relatives_ && index < rows.size(); ++index) {
        if (flags_[rows[index]].related) [[unlikely]] {
            const auto [position, scale_squared] = position_and_scale(rows[index]);
            result.scales[index] = scale_squared;
            result.distances[index] = glm::dot(position - eye, position - eye) / scale_squared;
        }
    }
}

}  // namespace xgfx::detail

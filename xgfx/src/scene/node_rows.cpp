#include "scene/node_rows.hpp"

namespace xgfx::detail {
namespace {

template <typename T>
void put(xcore::CArray<T>& array, Row row, const T& value) {
    if (row >= array.size()) {
        grow_to(array, row + 1);
    }
    array[row] = value;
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

void NodeRows::worlds(Row first, std::span<xcore::Affine> matrices) const {
    xcore::to_affine({&locals[first], matrices.size()}, matrices);
    if (!related_worlds.has_any(first, matrices.size())) {
        return;
    }
    for (std::size_t index = 0; index < matrices.size(); ++index) {
        if (flags[first + index].related) {
            matrices[index] = related_worlds[first + index];
        }
    }
}

Row NodeRows::add(const xcore::Transform& local, Row parent) {
    const Row row = handles.acquire().index;
    put(locals, row, local);
    put(flags, row, {});
    families.reset(row);
    links.reset(row);
    put(batches, row, none);
    put(levels, row, {});
    tints.reset(row);
    world_changes.reach(row);
    set_parent(row, parent);
    return row;
}

void NodeRows::release(Row row) {
    flags[row] = {};
    handles.release(handles.at(row));
}

void NodeRows::set_parent(Row row, Row parent) {
    mark_dirty(row);
    if (parent == families[row].parent && parent == none) {
        return;
    }
    Family& family = families.edit(row);
    if (family.next_sibling != none) {
        families.edit(family.next_sibling).previous_sibling = family.previous_sibling;
    }
    if (family.previous_sibling != none) {
        families.edit(family.previous_sibling).next_sibling = family.next_sibling;
    } else if (family.parent != none) {
        families.edit(family.parent).first_child = family.next_sibling;
    }

    family = {.parent = parent, .first_child = family.first_child};
    if (parent != none) {
        family.next_sibling = std::exchange(families.edit(parent).first_child, row);
        if (family.next_sibling != none) {
            families.edit(family.next_sibling).previous_sibling = row;
        }
        flags[row].related = true;
        if (!flags[parent].related) {
            flags[parent].related = true;
            mark_dirty(parent);  // Its world matrix has yet to be stored.
        }
    }
}

Row NodeRows::next_below(Row root, Row row) const {
    if (families[row].first_child != none) {
        return families[row].first_child;
    }
    while (row != root && families[row].next_sibling == none) {
        row = families[row].parent;
    }
    return row == root ? none : families[row].next_sibling;
}

bool NodeRows::is_at_or_below(Row root, Row row) const {
    while (row != none && row != root) {
        row = families[row].parent;
    }
    return row == root;
}

}  // namespace xgfx::detail

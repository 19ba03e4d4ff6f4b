#include <xcore/geometry/box_array.hpp>

#include "simd/cull_kernel.hpp"

namespace xcore {

using detail::BoxGroup;

void BoxArray::push_back(std::uint32_t id, const Aabb& box) {
    // Small arrays are a tree's leaves, of which there are many, so they get little spare room.
    if (constexpr std::size_t step = 2 * BoxGroup::size;
        size() == ids_.capacity() && size() < 16 * step) {
        groups_.reserve((size() + step) / BoxGroup::size);
        ids_.reserve(size() + step);
    }
    groups_.resize(size() / BoxGroup::size + 1);
    ids_.push_back(id);
    set_box(size() - 1, box);
}

void BoxArray::swap_remove(std::size_t position) {
    set_box(position, box(size() - 1));
    ids_.swap_remove(position);
}

void BoxArray::set_boxes(std::size_t first, std::span<const Transform> transforms,
                         const Aabb& box) {
    for (std::size_t done = 0; done < transforms.size();) {
        const std::size_t position = first + done;
        const std::size_t whole = (transforms.size() - done) / BoxGroup::size;
        if (position % BoxGroup::size == 0 && whole > 0 && !box.empty()) {
            fill_groups({&groups_[position / BoxGroup::size], whole}, &transforms[done], box);
            done += whole * BoxGroup::size;
        } else {
            set_box(position, transform_box(to_affine(transforms[done++]), box));
        }
    }
}

void BoxArray::cull(std::span<const Plane> planes, CArray<std::uint32_t>& visible) const {
    const std::size_t before = visible.size();
    const std::size_t kept = cull_groups(groups_.data(), ids_, planes, visible.extend(size()));
    visible.resize(before + kept);
}

}  // namespace xcore

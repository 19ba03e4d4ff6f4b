#pragma once

#include "simd/blend_kernel.hpp"

#include <algorithm>

namespace xanim::detail {

/// The trails of a layer's inputs. Each lasts for as long as every blend asks for it by its key.
class Trails {
public:
    /// For four voices of three clips, the echo and what is below.
    static constexpr std::size_t capacity = 14;

    /// Allocates, the first time.
    void make_room(const SkeletonData& skeleton) {
        if (values_.empty()) {
            keys_.resize(capacity);
            length_ = skeleton.groups() * kernels::trail_group_floats;
            values_.resize(capacity * length_);
        }
    }

    [[nodiscard]] bool empty() const { return used_ == 0; }

    /// Forgets all but these.
    void keep_only(std::span<const std::uint64_t> keys) {
        const auto kept = std::span(keys_).first(used_);
        std::ranges::replace_if(
            kept, [&](std::uint64_t key) { return std::ranges::find(keys, key) == keys.end(); },
            unused);
        used_ = keys.empty() ? 0 : used_;
    }

    /// A new one is all zeros. No key is 0.
    [[nodiscard]] float* of(std::uint64_t key) {
        const auto place_of = [&](std::uint64_t wanted) {
            const auto kept = std::span(keys_).first(used_);
            return static_cast<std::size_t>(std::ranges::find(kept, wanted) - kept.begin());
        };
        std::size_t place = place_of(key);
        if (place == used_) {
            place = place_of(unused);
            used_ = std::max(used_, place + 1);
            keys_[place] = key;
            std::fill_n(values_.data() + place * length_, length_, 0.0F);
        }
        return values_.data() + place * length_;
    }

private:
    static constexpr std::uint64_t unused = 0;

    std::size_t used_ = 0;    // No key is further on.
    std::size_t length_ = 0;  // Of one trail.
    xcore::CArray<float> values_;
    xcore::CArray<std::uint64_t> keys_;
};

}  // namespace xanim::detail

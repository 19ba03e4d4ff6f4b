#pragma once

#include "render/plan/instance_sets.hpp"
#include "render/plan/pose_texels.hpp"

namespace xgfx::detail {

/// Copies of one tile.
struct Draw {
    const CachedDraw* cached = nullptr;
    Batch batch = none;  ///< Of one of the copies. The others differ in their materials' numbers.
    std::uint32_t tile = 0;
    std::uint32_t first =
        0;  ///< Among the list's `instances` if it is `listed`, or else its `rows`.
    std::uint32_t count = 0;
    /// The cached pipeline, doubled, and one more if it is mirrored.
    std::uint32_t order = 0;
    /// Each copy's material is at this index plus that in its `Instance`, if it has one.
    std::uint32_t material = 0;
    std::uint8_t level = 0;
    bool listed = false;
    bool faded = false;
    bool merges = false;
};

using Draws = xcore::CArray<Draw>;

/// How many of the first draws can be one draw call. There must be some.
[[nodiscard]] inline std::size_t run_length(std::span<const Draw> draws) {
    std::size_t length = 1;
    while (draws.front().merges && length < draws.size() && draws[length].merges &&
           draws[length].order == draws.front().order) {
        ++length;
    }
    return length;
}

/// Brings together the draws that can be one draw call.
class DrawMerger {
public:
    /// Orders them by pipeline, and otherwise leaves them as they came.
    void sort(std::span<Draw> draws);

    /// Where a run of draws has several materials, this appends an instance with its material for
    /// each copy, and points the draws at those.
    static void list_materials(const SceneView& scene, const InstanceSets& sets,
                               std::span<const Row> rows, xcore::CArray<Instance>& instances,
                               std::span<Draw> draws);

private:
    xcore::CArray<std::uint32_t> places_;  // By `Draw::order`.
    Draws unsorted_;
};

}  // namespace xgfx::detail

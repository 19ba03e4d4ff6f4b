#pragma once

#include "render/occlusion/occluder.hpp"
#include "scene/scene_view.hpp"

#include <map>

namespace xgfx::detail {

/// Decides which tiles hide what is behind them, and keeps the occluder for each set of such tiles
/// for as long as their meshes live.
class OccluderCache {
public:
    /// Starts on a view. Each makes occluders for only so many triangles, to keep its frame short.
    void restart();
    /// Whether this view has had its share, so that other occluders must wait for the next.
    [[nodiscard]] bool is_busy() const;

    /// Whether the appearance is drawn solid and just where its triangles are.
    [[nodiscard]] static bool may_occlude(const Appearance& appearance);
    /// Gives the occluder for the triangles that are drawn at that level of detail, with the
    /// materials as they now are. It is null if there is none, or none yet.
    [[nodiscard]] const Occluder* find(const SceneView& scene, const Appearance& appearance,
                                       std::size_t level);

private:
    /// Each opaque tile, and whether it is double-sided.
    using Key = std::vector<std::pair<const Tile*, bool>>;
    struct Entry {
        Occluder occluder;
        std::vector<std::weak_ptr<const MeshData>> meshes;

        [[nodiscard]] bool has_expired() const;
    };

    [[nodiscard]] Entry make_entry(const Appearance& appearance);

    std::map<Key, Entry> entries_;
    Key key_;
    std::size_t triangles_taken_ = 0;
    std::size_t size_after_sweep_ = 0;
};

}  // namespace xgfx::detail

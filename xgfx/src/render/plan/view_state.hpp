#pragma once

#include <mingl/device.hpp>
#include <mingl/rect.hpp>

#include "scene/scene_view.hpp"

namespace xgfx::detail {

/// The rows of one cluster of still nodes, grouped by instance set and level of detail.
struct CachedCluster {
    std::uint64_t revision = 0;  ///< The cluster's.
    double expires = 0.0;        ///< On the odometer. Infinite if no row has levels.
    /// Its place in `ClusterCache::words`: a key and a count for each run, and then the rows.
    std::uint32_t first = 0;
    std::uint16_t room = 0;
    std::uint16_t runs = 0;  ///< 0 if its rows are not grouped.
    /// Its rows are too unlike to group, so its words are just a key for each.
    bool keyed = false;
};

/// A cluster keeps its batches until one of its nodes changes, and its levels of detail until the
/// eye has gone a certain way. So most frames only copy its rows, already grouped.
struct ClusterCache {
    /// The longest that a cluster with levels lasts, in metres.
    static constexpr float longest = 1000.0F;

    xcore::CArray<CachedCluster> clusters;
    /// It grows only with the scene. When it is full, all is forgotten.
    xcore::CArray<std::uint32_t> words;
    bool full = false;
    std::uint64_t sets_revision = 0;  ///< Of the `InstanceSets` whose numbers are in its keys.

    double odometer = 0.0;
    glm::vec3 eye{0.0F};
    float lens = 0.0F;  ///< Stands for all that levels depend on, besides the eye.
};

/// What one draw looks at, and where that is shown.
struct ViewKey {
    std::weak_ptr<const void> scene;
    std::weak_ptr<const void> device;
    ViewTarget target;
    Layers layers;
    mingl::Rect area;
    Camera camera;
    std::uint64_t frame;  ///< Any number that changes from one frame of the game to the next.
};

/// What the renderer keeps for one camera from frame to frame. The camera's shadow cascades share
/// it, since a caster must have the level of detail at which it is seen.
struct ViewState {
    ViewKey last;  ///< Of the latest draw.
    std::uint64_t drawn_in_round = 0;
    xcore::CArray<std::uint8_t> levels{};  ///< Of detail, by row, as last chosen.
    ClusterCache cluster_cache{};
    int frames_without_occlusion = 0;  ///< Those that are left.
};

/// A state for each camera that has been drawn lately. A game does not name its cameras, so they
/// are told apart by how alike their draws are. A wrong guess costs only time.
class ViewStates {
public:
    /// A state that has gone undrawn for this many rounds is dropped.
    static constexpr std::uint64_t rounds_to_keep = 120;

    /// Gives the state that this draw continues, or a new one.
    [[nodiscard]] std::shared_ptr<ViewState> find(const ViewKey& key);

    /// Counts the times that a view has come round again, which is once a frame in most games.
    [[nodiscard]] std::uint64_t round() const { return round_; }
    [[nodiscard]] bool any_has_size(glm::ivec2 size) const;

private:
    std::vector<std::shared_ptr<ViewState>> states_;
    std::uint64_t round_ = 0;
};

}  // namespace xgfx::detail

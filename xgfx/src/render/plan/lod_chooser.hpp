#pragma once

#include "camera/pixel_error.hpp"
#include "render/plan/view_state.hpp"

namespace xgfx::detail {

/// A key is a batch, with a level of detail in so many bits below it.
inline constexpr unsigned level_bits = 3;

struct KeyRun {
    std::uint32_t key;
    std::uint32_t count;
};

/// Picks for each row the coarsest level whose error stays within so many pixels.
class LodChooser {
public:
    /// Moves the view's odometer on.
    LodChooser(const SceneView& scene, ViewState& view, const PixelError& allowed);

    [[nodiscard]] ClusterCache& cluster_cache() { return view_->cluster_cache; }

    /// Writes the rows' keys as runs, since neighbours are mostly alike, and gives the end of
    /// those.
    KeyRun* make_keys(std::span<const Row> rows, KeyRun* runs);
    /// Writes a key for each row, and gives how far the eye may go before one changes: infinity if
    /// none has levels.
    [[nodiscard]] float make_lasting_keys(std::span<const Row> rows, std::uint32_t* keys);

private:
    /// Sets the row's level, and gives how far the eye may go.
    float choose(Row row, const LodTable& table);
    /// Of the first rows, those that have this key and may keep it.
    [[nodiscard]] std::size_t count_unchanged(std::span<const Row> rows, std::uint32_t key,
                                              const LodTable& table) const;

    const SceneView* scene_;
    ViewState* view_;
    PixelError allowed_;
};

}  // namespace xgfx::detail

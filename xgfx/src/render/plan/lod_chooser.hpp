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

struct LastingKeys {
    KeyRun* end;
    float slack;  ///< How far the eye may go before a key changes: infinity if no row has levels.
};

/// Picks for each row the coarsest level whose error stays within so many pixels.
class LodChooser {
public:
    /// Moves the view's odometer on.
    LodChooser(const SceneView& scene, ViewState& view, const PixelError& allowed);

    [[nodiscard]] ClusterCache& cluster_cache() { return view_->cluster_cache; }

    /// Writes the rows' keys as runs, since neighbours are mostly alike. There must be room for a
    /// run for each row.
    [[nodiscard]] LastingKeys make_lasting_keys(std::span<const Row> rows, KeyRun* runs);
    /// Does the same, and gives only the end of the runs.
    KeyRun* make_keys(std::span<const Row> rows, KeyRun* runs) {
        return make_lasting_keys(rows, runs).end;
    }
    /// Gives the level at which a row that is in view is drawn.
    [[nodiscard]] std::uint32_t level_of(Row row) {
        KeyRun run{};
        make_keys({&row, 1}, &run);
        return run.key % (1U << level_bits);
    }

private:
    using ScaledDistances = xcore::detail::ScaledDistances;

    /// Appends the runs of as many rows as `ScaledDistances` holds.
    void add_runs(std::span<const Row> rows, LastingKeys& keys);
    /// Sets the row's level, and gives how far the eye may go.
    float choose(Row row, const LodTable& table);
    /// Counts the rows from `first` on that have this key and may keep it. It lowers `slack` to a
    /// way that the eye may go before any of those changes.
    [[nodiscard]] std::size_t count_unchanged(std::span<const Row> rows,
                                              const ScaledDistances& measured, std::size_t first,
                                              std::uint32_t key, float& slack) const;

    const SceneView* scene_;
    ViewState* view_;
    PixelError allowed_;
};

}  // namespace xgfx::detail

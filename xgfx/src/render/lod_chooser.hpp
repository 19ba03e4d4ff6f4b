#pragma once

#include "pixel_error.hpp"
#include "scene/scene_data.hpp"

namespace xgfx::detail {

/// A key is a batch, with a level of detail in so many bits below it.
inline constexpr unsigned level_bits = 3;

/// Picks for each row the coarsest level whose error stays within so many pixels.
class LodChooser {
public:
    /// Moves the scene's odometer on.
    LodChooser(SceneData& scene, const PixelError& allowed);

    void make_keys(std::span<const Row> rows, std::uint32_t* keys) const;
    /// Also gives how far the eye may go before one changes: infinity if none has levels.
    [[nodiscard]] float make_lasting_keys(std::span<const Row> rows, std::uint32_t* keys) const;

private:
    /// Sets the row's level, and gives how far the eye may go.
    float choose(Row row, const LodTable& table) const;
    /// Of the first rows, those that have this key and may keep it.
    [[nodiscard]] std::size_t count_unchanged(std::span<const Row> rows, std::uint32_t key,
                                              const LodTable& table) const;

    SceneData* scene_;
    PixelError allowed_;
};

}  // namespace xgfx::detail

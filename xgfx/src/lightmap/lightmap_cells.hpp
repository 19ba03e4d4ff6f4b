#pragma once

#include <xgfx/lightmap.hpp>

#include <xcore/detail/change_log.hpp>

#include "lightmap/light_patch.hpp"

namespace xgfx {

/// What lights and viewers add up to in each cell, and the texels that show it. The sums are
/// integers, so taking a patch away undoes adding it exactly, in any order.
class LightmapCells {
public:
    enum class Change { add, take_away };

    explicit LightmapCells(const LightmapOptions& options);

    void apply_light(const Patch& patch, const glm::vec3& color, Change change);
    void apply_view(const Patch& patch, Change change);
    void set_ambient(const glm::vec3& ambient);
    void set_remembered(const xcore::GridRect& cells, bool remembered);

    /// Brings memory and texels up to date wherever the calls above reached.
    void finish();

    /// Linear, and never negative.
    [[nodiscard]] glm::vec3 light(glm::ivec2 cell) const;
    [[nodiscard]] Sight sight(glm::ivec2 cell) const;
    [[nodiscard]] xcore::ByteView texels() const { return xcore::bytes_of(texels_.values()); }
    /// Makes the followers of `old` see all of this as a change.
    void succeed(LightmapCells& old) noexcept {
        old.changes_ = std::move(changes_);
        changes_ = std::move(old.changes_);
    }
    [[nodiscard]] const xcore::detail::ChangeLog& changes() const { return changes_; }

private:
    using Texel = std::array<std::uint8_t, 4>;

    void touch(const xcore::GridRect& area);
    [[nodiscard]] xcore::GridRect encode(const xcore::GridRect& area);

    bool has_fog_;
    int unseen_level_;
    int remembered_level_;  // Out of 255, as are `views_` and `memory_`.
    glm::uvec3 ambient_{0};
    Grid<glm::uvec3> lights_;  // Signed numbers, kept unsigned so that overflow is harmless.
    Grid<std::uint32_t> views_;
    Grid<std::uint8_t> memory_;  // The clearest that a cell has ever been seen.
    Grid<Texel> texels_;
    std::vector<xcore::GridRect> touched_;
    xcore::detail::ChangeLog changes_;
};

}  // namespace xgfx

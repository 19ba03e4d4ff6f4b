#pragma once

#include <mingl/input.hpp>
#include <mingl/rect.hpp>
#include <xcore/containers/handle.hpp>

#include <memory>
#include <optional>
#include <span>
#include <vector>

namespace xgfx {

using Panel = xcore::Handle<struct PanelTag>;

enum class Side { left, right, top, bottom };

/// In pixels. A negative number throws.
struct PanelsOptions {
    int gap = 4;             ///< The width of a divider.
    int min_size = 32;       ///< What an open panel keeps on each side, while there is room.
    int collapsed_size = 0;  ///< What a collapsed one keeps, for a title bar perhaps.
};

/// Says that `panel` comes of `split(beside, side, share)`.
struct PanelSplit {
    Panel panel{};
    Panel beside{};
    Side side = Side::right;
    float share = 1.0F;
};

/// Divides a rectangle by a KD-tree of panels. It draws nothing. A null, stale or foreign handle
/// throws, and so does a share that is not from 0 to 1.
class Panels {
public:
    /// With one panel, and no area yet.
    explicit Panels(const PanelsOptions& options = {});
    Panels(Panels&&) noexcept;
    Panels& operator=(Panels&&) noexcept;
    ~Panels();

    /// What the panels fill. They keep their shares when it changes. Throws if its size is
    /// negative.
    void set_area(const mingl::Rect& area);

    /// Oldest first. Valid until the next `split` or `remove`.
    [[nodiscard]] std::span<const Panel> all() const;
    /// Of size zero while the panel is out of sight, which as a viewport draws nothing.
    [[nodiscard]] mingl::Rect rect(Panel panel) const;
    /// Null on a divider and outside the area.
    [[nodiscard]] Panel panel_at(glm::vec2 pixel) const;

    /// Tells which way the divider that `drag` would take there moves: 0 is along X and 1 along Y.
    [[nodiscard]] std::optional<int> divider_axis_at(glm::vec2 pixel) const;
    /// Returns the splits that would make this layout again, for saving it. The first is the panel
    /// to start with, and has no `beside`.
    [[nodiscard]] std::vector<PanelSplit> splits() const;

    /// A new panel on that side of `panel`, with `share` of its room.
    Panel split(Panel panel, Side side, float share = 0.5F);
    /// Its room goes to the other side of its divider. Throws for the only panel.
    void remove(Panel panel);

    /// The panel's part of the room on both sides of its divider. 1 for the only panel.
    [[nodiscard]] float share(Panel panel) const;
    void set_share(Panel panel, float share);
    /// Lets the left mouse button drag dividers. Call it each frame; true while it has one.
    bool drag(const mingl::Input& input);

    /// A collapsed panel lends its room to the other side of its divider.
    void set_collapsed(Panel panel, bool collapsed);
    [[nodiscard]] bool collapsed(Panel panel) const;
    /// Gives one panel the whole area. A null handle brings the others back.
    void set_maximized(Panel panel);
    [[nodiscard]] Panel maximized() const;

private:
    struct Tree;
    std::unique_ptr<Tree> tree_;
};

}  // namespace xgfx

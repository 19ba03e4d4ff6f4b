#pragma once

#include "level/level_document.hpp"

namespace xeditor {

/// What the viewports of a level draw over it: icons for objects that have no shape, outlines round
/// the selection, and the previews.
class LevelMarkers {
public:
    /// An object that is shown as an icon.
    struct Marker {
        Object object{};
        glm::vec3 position{0.0F};
    };

    explicit LevelMarkers(LevelDocument& level);
    ~LevelMarkers();

    /// After a drag, the same objects have icons as before.
    void after_change(bool was_drag);
    /// Returns the seconds by which the scene goes on in this frame, which are 0 unless an emitter
    /// is being previewed. If that makes frames slow, it waits while the user is busy.
    [[nodiscard]] float update(float seconds, bool is_user_busy);

    /// Returns the icons that a view shows, the farthest first.
    [[nodiscard]] std::vector<Marker> icons_in(const ViewCamera& view);
    /// Returns the object of the icon at a pixel, or null.
    [[nodiscard]] Object icon_at(const ViewCamera& view, glm::vec2 pixel);
    void draw_icons(const ViewCamera& view, const Pointer* pointer);
    void draw_in_scene(Sketch& sketch);

    /// Where the asset that is being dragged would land.
    std::optional<glm::vec3> drop_point{};

private:
    struct NavPreview;

    [[nodiscard]] bool is_in_selection(Object object) const;
    void update_navigation();
    void draw_outlines(Sketch& sketch);

    LevelDocument& level_;
    std::optional<std::vector<Marker>> icons_;
    std::uint64_t icons_revision_ = 0;
    std::vector<std::pair<Object, xcore::Aabb>> outlines_;  // Each in its object's own space.
    std::uint64_t outlines_revision_ = 0;
    float emitter_seconds_ = 0.0F;
    float idle_seconds_ = 0.0F;
    bool has_run_ = false;  // Whether particles ran in the last frame.
    bool is_slow_ = false;
    std::unique_ptr<NavPreview> navigation_;
};

}  // namespace xeditor

#pragma once

#include "render/plan/view.hpp"

namespace xgfx::detail {

/// Instances that may have moved, and the texel at which their records start.
struct MovingDraw {
    Draw draw;
    int first_record;
};

/// What one camera keeps of the last frame, to tell how far things have moved since. A frame is
/// the time from one `Scene::update` to the next.
class MotionHistory {
public:
    /// Takes note of a view that is being drawn, and says whether it follows on from the last
    /// frame. It does not in a first frame, after a cut or while time stands still. If it does, the
    /// other calls are valid.
    [[nodiscard]] bool advance(const View& view);

    [[nodiscard]] float frame_seconds() const;
    /// The scene's clock in the last frame.
    [[nodiscard]] float previous_time() const { return static_cast<float>(before_.seconds); }
    [[nodiscard]] bool camera_has_moved() const;
    /// Takes a position that is relative to the present eye to the last frame's clip space.
    [[nodiscard]] glm::mat4 previous_to_clip(const View& view) const;

    /// The solid surfaces that do not stand still in the world.
    [[nodiscard]] std::span<const MovingDraw> movers() const { return movers_; }
    /// The last frame's `PoseTexels`, and then a record of four texels for each instance of the
    /// movers. Three are its matrix in the last frame. The fourth says where its palette and its
    /// morph weights were, or has -1 if it was not drawn.
    [[nodiscard]] std::span<const glm::vec4> texels() const { return texels_; }

private:
    struct Frame {
        void copy_nodes(const Hierarchy& hierarchy);
        void copy_poses(const View& view);

        std::optional<std::uint64_t> update;
        double seconds = 0.0;
        Camera camera;
        bool has_one_camera = false;  // It has been drawn, and from only one place.
        glm::vec3 velocity{0.0F};     // The camera's, since the frame before.
        glm::vec3 spin{0.0F};         // The same for its rotation, as an axis times radians.

        std::uint64_t revision = 0;                // Of the hierarchy's world matrices.
        xcore::CArray<xcore::Affine> worlds;       // By row.
        xcore::CArray<std::uint32_t> generations;  // By row, and 0 for what is not shown.
        xcore::CArray<Instance> posed_rows;        // In the order of their rows.
        xcore::CArray<glm::vec4> poses;
    };

    /// Works out the camera's velocity and spin, and says whether they changed as in a cut.
    [[nodiscard]] bool measure_camera_and_find_cut();
    [[nodiscard]] bool was_shown(Row row) const;
    void add_movers(const View& view, std::span<const Draw> draws);
    void add_record(Row row);

    Frame before_;
    Frame now_;
    bool follows_on_ = false;
    xcore::CArray<MovingDraw> movers_;
    xcore::CArray<glm::vec4> texels_;
};

}  // namespace xgfx::detail

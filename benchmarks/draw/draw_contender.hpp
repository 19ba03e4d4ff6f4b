#pragma once

#include "draw/draw_scene.hpp"
#include "workload.hpp"

#include <mingl/window.hpp>

#include <memory>

namespace bench {

/// What a frame showed.
struct Shot {
    mingl::Image picture;
    std::optional<std::size_t> triangles;  ///< As the driver counted them, if it can.
};

/// Draws a scene in a window of its own. Only one may exist at a time, as its context stays
/// current.
class DrawContender {
public:
    explicit DrawContender(const SceneDesc& desc) : wanted_(desc) {}
    DrawContender(const DrawContender&) = delete;
    DrawContender& operator=(const DrawContender&) = delete;
    virtual ~DrawContender() = default;

    /// Update, draw, swap and glFinish.
    void run_frame();
    /// Goes straight to a frame that is still to come, and reads it back.
    [[nodiscard]] Shot shoot(std::size_t frame);

    [[nodiscard]] const DrawScene& wanted() const { return wanted_; }

private:
    /// `seconds` have passed since the frame that was drawn before.
    virtual void draw(std::size_t frame, float seconds) = 0;
    virtual void swap() = 0;
    [[nodiscard]] virtual mingl::Image read_pixels();

    DrawScene wanted_;
    std::size_t next_frame_ = 0;
};

/// One that takes its context from mingl. Its window is on the display if there is one, so that it
/// pays for a swap as the peers do.
class MinglContender : public DrawContender {
protected:
    explicit MinglContender(const SceneDesc& desc);
    [[nodiscard]] mingl::Device& device() { return window_.device(); }

private:
    void swap() override { static_cast<void>(window_.next_frame()); }
    mingl::Image read_pixels() override { return device().read_pixels(); }

    mingl::Window window_;
};

/// Whether there is an X display, which the peers need.
[[nodiscard]] bool has_display();

using MakeContender = std::shared_ptr<DrawContender> (*)(const SceneDesc&);

/// Makes one and runs its first frames, which compile, upload and size the arrays.
[[nodiscard]] std::shared_ptr<DrawContender> warmed_up(MakeContender make, const SceneDesc& desc);

/// How the primitives that a contender draws compare with xengine's triangles.
enum class Primitives {
    same,
    merged,   ///< It culls whole batches, and so may draw more.
    sprites,  ///< It draws a quad or a point for each pair of triangles.
};

struct Entrant {
    std::string name;
    MakeContender make;
    Primitives primitives = Primitives::same;
};

/// An iteration is one frame.
[[nodiscard]] Contender timed(const Entrant& entrant, const SceneDesc& desc);

[[nodiscard]] std::shared_ptr<DrawContender> make_xengine_contender(const SceneDesc& desc);
/// Hand-written GL that culls, uploads and issues one instanced draw. It draws no characters.
[[nodiscard]] std::shared_ptr<DrawContender> make_raw_contender(const SceneDesc& desc);
/// The same for a still scene that is all in view, which it uploads only once.
[[nodiscard]] std::shared_ptr<DrawContender> make_raw_static_contender(const SceneDesc& desc);
/// Hand-written GL for the scenes with shadows, which culls and draws each object in each pass.
[[nodiscard]] std::shared_ptr<DrawContender> make_raw_loop_contender(const SceneDesc& desc);
/// The same with the objects merged into a draw for each texture and one for each cascade.
[[nodiscard]] std::shared_ptr<DrawContender> make_raw_merged_contender(const SceneDesc& desc);

// Each of these is defined only if CMake found its library.

[[nodiscard]] std::shared_ptr<DrawContender> make_osg_contender(const SceneDesc& desc);
/// Still objects are merged into a mesh for each texture, and for each cell if some are out of
/// view.
[[nodiscard]] std::shared_ptr<DrawContender> make_osg_merged_contender(const SceneDesc& desc);
/// The fountain as point sprites.
[[nodiscard]] std::shared_ptr<DrawContender> make_osg_points_contender(const SceneDesc& desc);
[[nodiscard]] std::shared_ptr<DrawContender> make_ogre_contender(const SceneDesc& desc);
/// It culls each instance, and sorts none.
[[nodiscard]] std::shared_ptr<DrawContender> make_ogre_instanced_contender(const SceneDesc& desc);
/// Instances in batches that are declared static, and are then neither moved nor culled one by one.
[[nodiscard]] std::shared_ptr<DrawContender> make_ogre_static_contender(const SceneDesc& desc);
/// The dungeon, merged into a mesh for each room.
[[nodiscard]] std::shared_ptr<DrawContender> make_ogre_merged_contender(const SceneDesc& desc);

}  // namespace bench

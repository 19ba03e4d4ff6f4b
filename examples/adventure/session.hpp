#pragma once

#include <xgame/actions.hpp>
#include <xgfx/camera_rig.hpp>

#include <mingl/input.hpp>

#include "adventure/world.hpp"

namespace adventure {

// clang-format off
/// The actions and then the axes, in the order of `default_actions`.
enum class Control {
    forward, back, left, right, walk, attack, turn_left, turn_right, camera, shadows, pause, restart,
    walk_x, walk_y, turning,
};
// clang-format on

[[nodiscard]] xgame::Actions default_actions();

/// What the settings file keeps.
struct Settings {
    int camera = 0;  ///< Isometric, perspective, or over the shoulder.
    float shake = 1.0F;
    bool shadows = true;
    bool smooth_edges = true;
    bool fullscreen = false;
    float master_volume = 1.0F;  ///< These go from 0 to 1.
    float music_volume = 1.0F;
    float effects_volume = 1.0F;
    xgame::Actions actions = default_actions();
};

/// One attempt at an island: the world, and the camera through which the player steers.
class Session {
public:
    Session(std::uint32_t seed, Settings& settings);

    void tick(const xgame::TickInput& controls, const xgame::Tick& tick);
    /// Before a frame's ticks.
    void watch_mouse(const mingl::Input& input, glm::ivec2 picture_size);
    /// After them.
    void move_camera(const xgame::Frame& frame);

    /// The ground under a pixel.
    [[nodiscard]] std::optional<glm::vec2> pick(glm::vec2 pixel, glm::ivec2 picture_size) const;

    World world;
    xgfx::CameraRig rig;

private:
    Settings* settings_;
    int camera_;  // The preset that the rig has.
    std::optional<glm::vec2> pointer_;
    float turning_ = 0.0F;
};

}  // namespace adventure

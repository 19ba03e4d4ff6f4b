#pragma once

#include <xgame/actions.hpp>

#include <mingl/input.hpp>

#include "adventure/view.hpp"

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

/// Returns the seed of a save's island. Throws an `Error` if the file is missing or damaged.
[[nodiscard]] std::uint32_t seed_of(const std::filesystem::path& save);

/// One attempt at an island: the world, and the camera through which the player steers.
class Session {
public:
    /// Starts on a new island, or goes on from a save of that island.
    Session(std::uint32_t seed, Settings& settings, const std::filesystem::path& save = {});

    void save(const std::filesystem::path& file);

    /// Call this before a frame's ticks, and `show` after them.
    void watch_mouse(const mingl::Input& input, glm::ivec2 picture_size);
    void tick(const xgame::TickInput& controls, const xgame::Tick& tick, bool autoplays);
    void show(const xgame::Frame& frame);

    [[nodiscard]] glm::vec3 hero_as_drawn() const;
    /// Returns the height just below the dungeon's next floor above the hero, or else `FLT_MAX`.
    [[nodiscard]] float ceiling();

    World world;
    xgfx::CameraRig rig;
    std::unique_ptr<View> view;  ///< It is null if the game is neither seen nor heard.

private:
    [[nodiscard]] std::optional<glm::vec3> pointed_at();

    Settings* settings_;
    int camera_;  // The preset that the rig has.
    xcore::Ray pointer_{};
    glm::vec3 target_{0.0F};
    float turning_ = 0.0F;
};

}  // namespace adventure

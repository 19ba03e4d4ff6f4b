#pragma once

#include <xgame/actions.hpp>

#include <mingl/input.hpp>

#include "adventure/view.hpp"

namespace adventure {

// clang-format off
/// The actions and then the axes, in the order of `default_actions`.
enum class Control {
    forward, back, left, right, walk, attack, turn_left, turn_right, camera, shadows, pause, restart,
    talk, journal, walk_x, walk_y, turning,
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
    std::string name{};  ///< What friends call the player. Without one, they use the hero's.
    std::string last_address{};
    xgame::Actions actions = default_actions();
};

/// Says what a session starts with. With a `save`, its island replaces that of the seed.
struct Start {
    std::uint32_t seed = 1;
    std::filesystem::path mods{};
    std::filesystem::path save{};
    bool is_empty = false;  ///< The island is left empty, as for a host to fill.
};

/// A world, and the camera through which this machine's player steers in it.
class Session {
public:
    /// Throws an `Error` if the save is missing or damaged.
    Session(const Start& start, Settings& settings);

    void save(const std::filesystem::path& file);

    /// Call this before a frame's ticks, and `show` after them.
    void watch_mouse(const mingl::Input& input, glm::ivec2 picture_size);
    void tick(const xgame::TickInput& controls, const xgame::Tick& tick, bool autoplays);
    void show(const xgame::Frame& frame);

    [[nodiscard]] glm::vec3 hero_as_drawn();
    /// Returns the height just below the dungeon's next floor above the hero, or else `FLT_MAX`.
    [[nodiscard]] float ceiling();

    World world;
    xgfx::CameraRig rig;
    std::unique_ptr<View> view;  ///< It is null while the game is neither seen nor heard.

private:
    void load(const std::filesystem::path& file);
    void feel(Object object, const Fleeting& effect);
    [[nodiscard]] std::optional<glm::vec3> pointed_at();

    Settings* settings_;
    int camera_;  // The preset that the rig has.
    xcore::Ray pointer_{};
    glm::vec3 target_{0.0F};
    float turning_ = 0.0F;
};

}  // namespace adventure

#pragma once

#include <xgame/object.hpp>
#include <xgfx/camera.hpp>

#include <memory>

namespace xworld {
class View;
class World;
}  // namespace xworld

namespace xeditor {

class LevelDocument;
struct PanelContext;

/// A level that is being played. It is loaded into a world of its own, from the text that saving
/// would write, so nothing that happens there reaches the edited one.
class Play {
public:
    /// Throws if the level could not be saved, or the game refuses it.
    explicit Play(LevelDocument& level);
    ~Play();

    void tick();
    /// Steers the player by the window's input, runs the ticks that are due, and shows and plays
    /// the result. Throws what a tick throws.
    void update(PanelContext& context);

    [[nodiscard]] xworld::World& world();
    /// Returns null before the first `update`.
    [[nodiscard]] xworld::View* view();
    /// Returns the character that the keys steer, or null.
    [[nodiscard]] xgame::Object player() const;
    /// Returns the camera that follows the player, if there is one.
    [[nodiscard]] std::optional<xgfx::Camera> camera() const;

    bool is_paused = false;

private:
    struct State;

    void steer(PanelContext& context);

    std::unique_ptr<State> state_;
};

}  // namespace xeditor

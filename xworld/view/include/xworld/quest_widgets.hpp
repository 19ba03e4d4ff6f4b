#pragma once

// Ready widgets for quests. They belong to the library `xengine::xworld_view`. They only read, so
// they also work on a network's client. They take their look from the `Ui`'s theme.

#include <xworld/quests.hpp>

#include <xgfx/ui.hpp>

namespace xworld {

/// The words that the widgets show of their own accord, for a game to translate.
struct QuestWords {
    std::string go_on = "Continue";
    std::string leave = "Goodbye";
    std::string journal = "Journal";
    std::string no_quests = "You have no quests yet.";
    std::string close = "Close";
    std::string active = "Active";
    std::string succeeded = "Completed";
    std::string failed = "Failed";
    std::string optional = "optional";
    std::string metres = "m";
};

/// Shows a game's quests to one player. The `Ui` and the quests must outlive it. Call `dialogue`,
/// `journal` and `tracker` between `Ui::begin` and `Ui::end`.
class QuestWidgets {
public:
    QuestWidgets(xgfx::Ui& ui, const Quests& quests, QuestWords words = {});
    QuestWidgets(const QuestWidgets&) = delete;
    QuestWidgets& operator=(const QuestWidgets&) = delete;
    ~QuestWidgets();

    /// Shows the player's conversation, if there is one, and returns what they have answered in
    /// this frame. Give that to `Quests::choose`, or send it to the host.
    [[nodiscard]] std::optional<xgame::DialogueAnswer> dialogue(xgame::Object player);

    /// Shows the journal over all else, and returns false when the player closes it.
    [[nodiscard]] bool journal();

    /// Lists the objectives of the newest active quests in a corner. It takes no focus.
    void tracker(xgfx::Anchor corner = xgfx::Anchor::top_right, int most_quests = 3);

    /// Draws a marker over each objective, with its distance from `from`, which is where the
    /// player is. One that is out of sight keeps to the picture's edge and points the way.
    void markers(xgfx::Overlay& overlay, const xgfx::Camera& camera, glm::ivec2 picture_size,
                 const glm::vec3& from);
    /// Draws these in place of the quests' own, as a game does that moves some to a door.
    void markers_at(xgfx::Overlay& overlay, const xgfx::Camera& camera, glm::ivec2 picture_size,
                    std::span<const QuestMarker> places);

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace xworld

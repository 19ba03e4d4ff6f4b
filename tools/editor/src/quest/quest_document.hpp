#pragma once

// A quest is an object for each card of its graph. The first has the `xgame::Quest` without its
// stages and lines, the next two stand for success and failure, and each other has a `QuestStage`
// or a `DialogueLine`. These refer to each other by name, as they do in the file.

#include <xgame/quests/quest_check.hpp>

#include "core/document.hpp"
#include "widgets/icons.hpp"

#include <map>

namespace xeditor {

/// A condition or an action may use this for the quest's own name, which comes from its file.
inline constexpr std::string_view this_quest = "(this quest)";

enum class CardKind { quest, end, stage, line };

struct QuestCard {
    CardKind kind = CardKind::quest;
    std::string name{};  ///< That of its stage or line at the last step, by which others know it.
    glm::vec2 at{0.0F};  ///< Its top left corner, in heights of the font.
    std::int64_t order = 0;   ///< The lowest comes first in the file.
    std::string opened_as{};  ///< Players' saves may know a stage by this name.
};

struct QuestSetting {
    std::string level{};                 ///< The absolute path of the level in which it is played.
    std::vector<std::string> spawned{};  ///< The names of objects that the game adds later.
};

void describe(xcore::FieldTable<CardKind>& table);
void describe(xcore::FieldTable<QuestCard>& table);
void describe(xcore::FieldTable<QuestSetting>& table);

/// What lies outside the quest's file.
struct QuestSurroundings {
    std::string level{};  ///< The level's title, or nothing if there is none.
    std::string problem{};
    /// Counts the level's objects by what an objective can do with them, and by their names.
    std::map<std::pair<xgame::ObjectiveKind, std::string>, int> targets{};
    std::vector<xgame::Quest> quests{};  ///< The others in its folder.
};

class QuestDocument final : public Document {
public:
    explicit QuestDocument(Session& its_session);

    [[nodiscard]] Object root() const { return objects.first<xgame::Quest>(); }
    [[nodiscard]] const QuestCard& card(Object object) const {
        return objects.get<const QuestCard>(object);
    }
    /// Returns the cards of a kind, in the order of the file.
    [[nodiscard]] std::vector<Object> cards(CardKind which) const;
    [[nodiscard]] const std::string& name_of(Object object) const { return card(object).name; }
    /// Returns a card's quest, stage or line, or nothing for an end.
    [[nodiscard]] xcore::AnyRef part_of(Object object);
    /// Adds a card after the others of its kind. Its name gets a number if it is taken.
    Object add_card(CardKind which, const std::string& name, glm::vec2 at = {});
    /// Returns the whole quest, as it is when it has this name.
    [[nodiscard]] xgame::Quest assemble(const std::string& name) const;

    /// Looks at the level and the other quests again.
    void look_around();
    [[nodiscard]] const QuestSurroundings& surroundings() const { return surroundings_; }
    /// Returns what the quest check finds, as of the last step.
    [[nodiscard]] const std::vector<xgame::QuestFinding>& findings();
    /// Returns the card that a finding is about.
    [[nodiscard]] Object card_of(const xgame::QuestFinding& finding) const;

    void start() override;
    void load(xcore::ByteView bytes) override;
    [[nodiscard]] std::vector<OutputFile> encode(const std::filesystem::path& path) override;
    [[nodiscard]] std::vector<std::string> losses() override;
    void before_commit() override;
    void after_change() override { findings_.reset(); }

    void update(PanelContext& context) override;
    void draw_toolbar(PanelContext& context) override;
    [[nodiscard]] std::string hint() override;
    [[nodiscard]] std::vector<PanelKind> panel_kinds() override;
    [[nodiscard]] std::vector<PanelPlace> default_layout() override;

    int frame_requests = 0;  ///< Each graph brings the selection into view when this grows.

private:
    void take_apart(xgame::Quest quest);
    void read_note(const xcore::Value& note);
    void follow_rename(Object object);
    [[nodiscard]] std::string free_name(CardKind which, const std::string& name, Object own) const;

    QuestSurroundings surroundings_;
    std::optional<std::vector<xgame::QuestFinding>> findings_;
    std::optional<std::pair<std::filesystem::path, std::string>> looked_from_;  // File and level.
    int last_frame_ = -2;
};

/// Returns the name that a game gives to the quest in this file.
[[nodiscard]] std::string quest_name_of(const std::filesystem::path& file);

/// Returns a part of a quest as that type, or null if it is of another.
template <typename Part>
[[nodiscard]] Part* part_as(xcore::AnyRef part) {
    return part.type == &xcore::type_of<Part>() ? static_cast<Part*>(part.data) : nullptr;
}
/// Returns a part's field of that name, or nothing.
[[nodiscard]] xcore::AnyRef member_of(xcore::AnyRef part, std::string_view name);
/// Returns the items of a list.
[[nodiscard]] std::vector<xcore::AnyRef> items_of(xcore::AnyRef list);
/// Returns a part and all the conditions, actions, objectives, choices and branches in it.
[[nodiscard]] std::vector<xcore::AnyRef> parts_in(xcore::AnyRef part);
/// Returns the name of a part's kind, as a file spells it, or nothing if it has none.
[[nodiscard]] std::string kind_of_part(xcore::AnyRef part);
/// Returns what a part's field is the name of: "stage", "quest", "flag", "object" and so on.
[[nodiscard]] std::string_view named_by(xcore::AnyRef part, std::string_view field);

/// Returns an objective with a text that suits it.
[[nodiscard]] xgame::QuestObjective make_objective(xgame::ObjectiveKind kind,
                                                   const std::string& target, int count);
[[nodiscard]] Icon icon_of_objective(xgame::ObjectiveKind kind);

[[nodiscard]] std::unique_ptr<Panel> make_quest_graph(QuestDocument& document);
[[nodiscard]] std::unique_ptr<Panel> make_quest_form(QuestDocument& document);

}  // namespace xeditor

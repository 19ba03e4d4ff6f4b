#pragma once

// A quest as its file describes it. `QuestRules` runs these. Each part has a member `unknown`,
// which keeps the names that its file had and this program does not know.

#include <xcore/fields/value.hpp>
#include <xgame/object.hpp>

namespace xgame {

/// The version of the format that `write_quest` writes. Newer files are refused.
inline constexpr int quest_version = 1;
inline constexpr std::size_t max_quest_bytes = std::size_t{1} << 20U;
inline constexpr std::size_t max_quest_stages = 256;
/// Counts a file's stages, objectives, branches, lines, choices, conditions and actions together.
inline constexpr std::size_t max_quest_parts = 10'000;
/// The most objectives, choices, branches or actions in one list, and the most parts of an `if`.
inline constexpr std::size_t max_quest_list = 64;
inline constexpr std::size_t max_quest_name_bytes = 128;
inline constexpr std::size_t max_quest_text_bytes = 4096;
/// Counts of items, flags and events stop at this.
inline constexpr int max_quest_count = 1'000'000'000;

/// A branch leads to one of these in place of a stage, to end the quest.
inline constexpr std::string_view quest_success = "success";
inline constexpr std::string_view quest_failure = "failure";

enum class ConditionKind {
    all,        ///< Each condition in `of` holds.
    any,        ///< At least one of them does.
    none,       ///< None of them does. A file calls it `not`.
    unstarted,  ///< This and the next three ask for the status of the quest `target`.
    active,
    succeeded,
    failed,
    stage,     ///< The quest is active, and at the stage `target`.
    visited,   ///< It is or has been at that stage.
    done,      ///< The objective `target` of its present stage is done.
    flag,      ///< The flag `target` is at least `count`.
    item,      ///< The party holds at least `count` of the item.
    defeated,  ///< At least `count` of these have ever been defeated.
    event,     ///< The event has been reported at least `count` times.
    call,      ///< The game's condition of that name holds.
};

/// A file gives the kind and the target as one pair, as in `{"item": "key", "count": 3}`.
struct QuestCondition {
    ConditionKind kind = ConditionKind::all;
    std::string target{};
    std::vector<QuestCondition> of{};
    std::string quest{};  ///< Whose stage or objective is meant. By default it is this quest's.
    int count = 1;
    xcore::Value with{};  ///< The argument of a `call`.
    xcore::Value unknown{};
};

enum class QuestActionKind {
    give,    ///< Gives the party `count` of the item `target`.
    take,    ///< Takes that many, or all that it has.
    set,     ///< Sets the flag `target` to `count`.
    add,     ///< Adds `count` to it.
    clear,   ///< Sets it to 0.
    start,   ///< Starts the quest `target`.
    go_to,   ///< Moves an active quest to the stage `target`, or to success or failure.
    report,  ///< Reports the event `target`, `count` times.
    call,    ///< Runs the game's action of that name.
};

/// A file gives the kind and the target as one pair, as in `{"give": "gold", "count": 50}`.
struct QuestAction {
    QuestActionKind kind = QuestActionKind::call;
    std::string target{};
    std::string quest{};  ///< The quest that `go_to` moves. By default it is this one.
    int count = 1;
    xcore::Value with{};  ///< The argument of a `call`.
    /// Whether it runs only the first time that its place is reached. By default a `give` does,
    /// unless it is in a choice that also takes something, and the other kinds do not.
    std::optional<bool> once{};
    xcore::Value unknown{};
};

/// A way from one stage to another, or from one line to another. Of several, the first whose
/// conditions all hold is taken.
struct QuestBranch {
    std::vector<QuestCondition> conditions{};
    std::string to{};
    bool early = false;  ///< It does not wait for the stage's objectives.
    xcore::Value unknown{};
};

enum class ObjectiveKind { reach, defeat, collect, talk, event };

/// A file gives the kind and the target as one pair, as in `{"defeat": "rat", "count": 5}`.
struct QuestObjective {
    ObjectiveKind kind = ObjectiveKind::event;
    std::string target{};
    std::string name{};  ///< Progress is kept under it. By default it is like "defeat rat".
    std::string text{};
    int count = 1;
    bool optional = false;  ///< The stage does not wait for it.
    bool hidden = false;    ///< The journal and the markers leave it out.
    /// Counts only what happens from the start of the stage, as `reach` and `talk` always do.
    bool fresh = false;
    float radius = 2.0F;  ///< The metres within which a place is reached.
    /// What the marker points at, if that is not the target. An empty text gives no marker.
    std::optional<std::string> marker{};
    std::vector<QuestAction> actions{};  ///< They run when it is done.
    xcore::Value unknown{};

    /// Returns `name`, or its default.
    [[nodiscard]] std::string full_name() const;
};

struct QuestStage {
    std::string name{};
    std::vector<std::string> was{};      ///< Its former names, at which old saves may be.
    std::string text{};                  ///< What the journal says.
    std::vector<QuestAction> actions{};  ///< They run when it begins.
    std::vector<QuestObjective> objectives{};
    std::vector<QuestBranch> next{};  ///< They are tried once the objectives are done.
    xcore::Value unknown{};
};

/// An answer. It is offered while its conditions hold and the party has all that it takes.
struct DialogueChoice {
    std::string text{};
    std::string name{};  ///< What happens once is remembered under this, or else under the text.
    std::vector<QuestCondition> conditions{};
    bool once = false;  ///< It is not offered again.
    std::vector<QuestAction> actions{};
    std::vector<QuestBranch> next{};  ///< If none is taken, the conversation ends.
    xcore::Value unknown{};
};

/// Something that is said. A line whose conditions do not hold is passed over.
struct DialogueLine {
    std::string name{};
    std::string with{};  ///< It can open a conversation with whoever has this name.
    std::vector<QuestCondition> conditions{};
    bool once = false;      ///< It is not said again.
    bool fallback = false;  ///< It opens a conversation only if no other line does.
    std::string topic{};    ///< Stands for it in a list of topics. By default the title does.
    std::string speaker{};  ///< By default it is that of the line before, or else `with`.
    std::string text{};
    std::vector<QuestAction> actions{};  ///< They run when it is said.
    std::vector<DialogueChoice> choices{};
    std::vector<QuestBranch> next{};  ///< They are tried if no choice is offered.
    xcore::Value unknown{};
};

struct Quest {
    std::string name{};  ///< It is not in the file, but comes from the file's own name.
    std::string title{};
    std::string summary{};
    bool autostart = false;                   ///< It starts by itself at once.
    std::vector<QuestCondition> starts_if{};  ///< If there are any, it starts when all hold.
    std::vector<QuestCondition> fails_if{};   ///< If there are any, it fails when all hold.
    bool repeatable = false;                  ///< It may be started again after it has ended.
    std::vector<QuestStage> stages{};         ///< It begins at the first.
    std::vector<QuestAction> rewards{};       ///< They run when it succeeds.
    std::vector<DialogueLine> dialogue{};
    xcore::Value unknown{};

    /// Returns the stage that has or had this name, or null.
    [[nodiscard]] const QuestStage* find_stage(std::string_view stage) const;
    /// Returns null if no line has the name.
    [[nodiscard]] const DialogueLine* find_line(std::string_view line) const;
};

/// Reads a quest's JSON. Throws an `Error` that names the place and the cause if a value is wrong,
/// a name comes twice or a limit is passed. Names that lead nowhere are left to `check_quests`.
[[nodiscard]] Quest read_quest(std::string name, std::string_view json);

/// Returns JSON with only what differs from the defaults, in the short forms and a stable order.
/// Throws if `read_quest` would refuse it.
[[nodiscard]] std::string write_quest(const Quest& quest);

void describe(xcore::FieldTable<ConditionKind>& table);
void describe(xcore::FieldTable<QuestCondition>& table);
void describe(xcore::FieldTable<QuestActionKind>& table);
void describe(xcore::FieldTable<QuestAction>& table);
void describe(xcore::FieldTable<QuestBranch>& table);
void describe(xcore::FieldTable<ObjectiveKind>& table);
void describe(xcore::FieldTable<QuestObjective>& table);
void describe(xcore::FieldTable<QuestStage>& table);
void describe(xcore::FieldTable<DialogueChoice>& table);
void describe(xcore::FieldTable<DialogueLine>& table);
void describe(xcore::FieldTable<Quest>& table);

}  // namespace xgame

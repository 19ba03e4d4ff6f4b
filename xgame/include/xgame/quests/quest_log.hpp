#pragma once

// All that a party has done in its quests. It knows quests, stages and objectives only by their
// names, so it outlives changes to their files. Only `QuestRules` should write it.

#include <xgame/object.hpp>

#include <string>
#include <vector>

namespace xgame {

enum class QuestStatus { unstarted, active, succeeded, failed };

/// A number with a name. A list of these is sorted by name, and leaves out those that are 0.
struct Tally {
    std::string name{};
    int count = 0;
};

struct ObjectiveProgress {
    std::string name{};
    int count = 0;
    bool done = false;
    int base = 0;  ///< How many of the log's total do not count for it.
};

struct QuestProgress {
    std::string name{};
    QuestStatus status = QuestStatus::unstarted;
    std::string stage{};                          ///< Where it is, or where it ended.
    std::vector<ObjectiveProgress> objectives{};  ///< Those of that stage, while it is active.
    std::vector<std::string> visited{};           ///< Its stages so far, with the latest last.
    std::uint32_t started = 0;                    ///< The log's `clock` when it started.
    std::uint32_t moved = 0;                      ///< The same when it last changed its stage.
    std::string next{};                           ///< The stage that a loop goes on with.
    std::vector<Tally> counted{};                 ///< What each objective has counted already.
    std::vector<Tally> spent{};                   ///< What happens only once, and has happened.
};

/// What one player is being told, and may answer.
struct Conversation {
    Object player{};
    Object other{};      ///< The object that is talked to, if there is one.
    std::string with{};  ///< The name by which quests know it.
    std::string speaker{};
    std::string text{};
    std::vector<std::string> choices{};  ///< If there are none, the answer 0 goes on.
    std::uint32_t turn = 0;              ///< It changes whenever the text or the choices do.
    std::string quest{};                 ///< It is empty while the player picks a topic.
    std::string line{};
    std::uint32_t began = 0;  ///< The log's `clock` when the topic was opened.
};

/// A player's answer in a conversation. A guest sends it to the host.
struct DialogueAnswer {
    /// The `choice` that walks away.
    static constexpr int leave = -1;

    int choice = 0;  ///< Counts from 0 in `Conversation::choices`.
    /// The turn that it answers, so that a late or doubled answer is ignored. 0 stands for any.
    std::uint32_t turn = 0;
};

/// The component that holds a game's progress. Saves keep it, and a server sends it to its clients.
struct QuestLog {
    std::vector<QuestProgress> quests{};  ///< They are sorted by name.
    std::vector<Tally> flags{};
    std::vector<Tally> items{};  ///< What the party holds now.
    std::vector<Tally> collected{};
    std::vector<Tally> defeated{};
    std::vector<Tally> events{};
    std::vector<Conversation> conversations{};
    std::uint32_t clock = 0;  ///< Counts the changes of stage and the turns of conversations.
};

// These messages are broadcast where the rules run, so a network's clients do not get them.

struct QuestStarted {
    std::string quest{};
};

/// A quest has entered a stage, which may be its first.
struct QuestAdvanced {
    std::string quest{};
    std::string stage{};
};

struct ObjectiveDone {
    std::string quest{};
    std::string objective{};
};

struct QuestEnded {
    std::string quest{};
    bool succeeded = false;
};

/// The party has got some of an item, or has lost some if `change` is negative.
struct QuestItemChanged {
    std::string item{};
    int change = 0;
    Object player{};  ///< Whose deed caused it, or null.
};

void describe(xcore::FieldTable<QuestStatus>& table);
void describe(xcore::FieldTable<Tally>& table);
void describe(xcore::FieldTable<ObjectiveProgress>& table);
void describe(xcore::FieldTable<QuestProgress>& table);
void describe(xcore::FieldTable<Conversation>& table);
void describe(xcore::FieldTable<DialogueAnswer>& table);
void describe(xcore::FieldTable<QuestLog>& table);
void describe(xcore::FieldTable<QuestStarted>& table);
void describe(xcore::FieldTable<QuestAdvanced>& table);
void describe(xcore::FieldTable<ObjectiveDone>& table);
void describe(xcore::FieldTable<QuestEnded>& table);
void describe(xcore::FieldTable<QuestItemChanged>& table);

}  // namespace xgame

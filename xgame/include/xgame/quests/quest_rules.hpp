#pragma once

#include <xgame/quests/quest_check.hpp>
#include <xgame/quests/quest_log.hpp>

#include <functional>
#include <memory>

namespace xgame {

class Objects;

namespace detail {
class QuestMachine;
}

inline constexpr std::size_t max_quests = 1024;
/// The log keeps this many different flags, and as many items, enemies and events. It warns of
/// any more, and leaves them out.
inline constexpr std::size_t max_quest_tallies = 65'536;

/// What one of the game's conditions or actions is told. It is valid until that returns.
struct QuestCall {
    std::string_view quest;    ///< The quest that calls.
    const xcore::Value& with;  ///< The file's argument, or null.
    Object player{};           ///< Who is talking, or whose deed led to this. It may be null.
    Object other{};            ///< Who is talked to, or null.
};

struct JournalObjective {
    std::string text{};
    int count = 0;
    int needed = 1;
    bool done = false;
    bool optional = false;
    std::string marker{};  ///< The name of what to point at. It is empty once there is no need.
};

/// What a player may read of one quest.
struct JournalEntry {
    std::string quest{};
    std::string title{};
    std::string summary{};
    QuestStatus status = QuestStatus::active;
    std::vector<std::string> story{};  ///< The texts of its stages so far, with the latest last.
    std::vector<JournalObjective> objectives{};
};

void describe(xcore::FieldTable<JournalObjective>& table);
void describe(xcore::FieldTable<JournalEntry>& table);

/// Runs quests. It keeps all progress in a `QuestLog`, on an object that it spawns when it first
/// needs one. A game with a world uses `xworld::Quests`, which adds files and places to this.
///
/// All that follows from a call has happened when it returns. An action or a handler of a quest's
/// message may make any call, and what follows from that waits its turn. A condition may only read.
/// An exception from any of those is logged, and the quests go on.
class QuestRules {
public:
    /// If it returns nothing or throws, neither it nor its opposite holds.
    using Condition = std::function<std::optional<bool>(const QuestCall& call)>;
    using Action = std::function<void(const QuestCall& call)>;

    /// Adds the log and the messages to the named types. The objects must outlive the rules.
    explicit QuestRules(Objects& objects);
    QuestRules(const QuestRules&) = delete;
    QuestRules& operator=(const QuestRules&) = delete;
    virtual ~QuestRules();

    /// Adds a quest, in place of one with its name. Throws if `read_quest` would refuse it.
    void add(Quest quest);
    /// Removes a quest. Its progress stays in the log, for when it comes back.
    void remove(std::string_view quest);
    /// Returns null if there is no such quest.
    [[nodiscard]] const Quest* find(std::string_view quest) const;

    /// These two supply what a file names with `call`, in place of what had the name. `owner` is
    /// empty for the game. A mod gives its name, and they throw if the name is someone else's.
    void add_condition(std::string name, Condition condition, std::string owner = {});
    void add_action(std::string name, Action action, std::string owner = {});

    /// Runs `check_quests` on all quests, with the conditions and actions that have been added.
    [[nodiscard]] virtual std::vector<QuestFinding> check(QuestNames names = {}) const;

    // In these calls `player` is who did it. The party shares all progress, so it may be null.

    /// Starts a quest, and returns false if it is active, or has ended and is not repeatable.
    /// Throws an `Error` that lists the nearest names if there is no such quest.
    bool start(std::string_view quest, Object player = {});
    /// Moves a quest to a stage, or to "success" or "failure". Returns false unless it is active,
    /// and throws if there is no such quest or stage.
    bool go_to(std::string_view quest, std::string_view stage, Object player = {});
    /// Says that something has happened, whether or not a quest is waiting for it. What is
    /// collected is added to the party's items. Throws if `count` is negative, or if no file could
    /// have the name.
    void report(ObjectiveKind kind, std::string_view name, int count = 1, Object player = {});
    /// Reports an event.
    void report(std::string_view event, int count = 1, Object player = {}) {
        report(ObjectiveKind::event, event, count, player);
    }
    /// Reports that the party has collected an item.
    void give(std::string_view item, int count = 1, Object player = {}) {
        report(ObjectiveKind::collect, item, count, player);
    }
    /// Takes items from the party. If it has too few, this takes none and returns false.
    bool take(std::string_view item, int count = 1, Object player = {});
    void set_flag(std::string_view flag, int value = 1);

    /// Begins the player's conversation with whoever quests know as `with`, and returns false if
    /// they have nothing to say. It ends if `player` or `other` dies.
    bool talk(Object player, std::string_view with, Object other = {});
    /// Answers in the player's conversation. Returns false, and does nothing, if there is none or
    /// that answer is not on offer, so a guest's answer may be passed in unchecked.
    bool choose(Object player, const DialogueAnswer& answer);

    /// Starts quests and takes branches whose conditions have come to hold. Call it once a tick.
    void update();

    // These only read the log, so they also work on a network's client. An unknown name gives
    // `unstarted`, an empty text or 0. What they return is valid until the log changes.

    [[nodiscard]] const QuestLog& log() const;
    [[nodiscard]] QuestStatus status(std::string_view quest) const;
    /// Returns an empty text unless the quest is active.
    [[nodiscard]] std::string_view stage(std::string_view quest) const;
    [[nodiscard]] int flag(std::string_view name) const;
    /// Returns how many of an item the party holds.
    [[nodiscard]] int items(std::string_view item) const;
    /// Returns null if the player is not talking.
    [[nodiscard]] const Conversation* conversation(Object player) const;
    /// Returns the active quests and then those that have ended, each with the newest first. It
    /// leaves out those that have no title. The list is valid until the next call of this.
    [[nodiscard]] const std::vector<JournalEntry>& journal() const;

protected:
    /// Is called before each call that may change the log. With false, that call does nothing.
    virtual bool before_change() { return true; }
    /// Returns a player who is at the place of a `reach` objective, or null.
    virtual Object who_has_reached(const QuestObjective& /*objective*/) { return {}; }

private:
    friend class detail::QuestMachine;

    std::unique_ptr<detail::QuestMachine> machine_;
};

}  // namespace xgame

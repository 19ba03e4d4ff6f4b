#pragma once

// The inside of `QuestRules`. A call changes the log at once, but only queues what runs the game's
// code, which is actions and messages. The outermost call then works through that queue and moves
// quests on until nothing changes. So no reference into the log is held while the game's code may
// change it, and nothing is left half done when a save can be made.

#include <xgame/quests/quest_rules.hpp>

#include <algorithm>
#include <deque>
#include <map>
#include <set>
#include <utility>

namespace xgame::detail {

/// Returns the item of a list that is sorted by name, or null.
template <typename List>
[[nodiscard]] auto* find_sorted(List& list, std::string_view name) {
    const auto found = std::ranges::partition_point(
        list, [&](const auto& item) { return std::string_view(item.name) < name; });
    return found != list.end() && found->name == name ? &*found : nullptr;
}

/// As `find_sorted`, but adds an item that is not there.
template <typename Item>
Item& add_sorted(std::vector<Item>& list, std::string_view name) {
    const auto found = std::ranges::partition_point(
        list, [&](const Item& item) { return std::string_view(item.name) < name; });
    return found != list.end() && found->name == name
               ? *found
               : *list.insert(found, Item{.name = std::string(name)});
}

[[nodiscard]] inline int tally_of(const std::vector<Tally>& tallies, std::string_view name) {
    const Tally* found = find_sorted(tallies, name);
    return found != nullptr ? found->count : 0;
}

class QuestMachine {
public:
    using QuestPointer = std::shared_ptr<const Quest>;

    /// Who has caused what is going on.
    struct Cause {
        Object player{};
        Object other{};
        std::string with{};  ///< It is empty unless the cause is a conversation.
    };

    template <typename Function>
    struct Supplied {
        std::shared_ptr<const Function> function;  // It may replace itself while it runs.
        std::string owner;
    };
    template <typename Function>
    using Supplies = std::map<std::string, Supplied<Function>, std::less<>>;

    QuestMachine(QuestRules& rules, Objects& objects) : rules_(rules), objects_(objects) {}

    // quest_machine.cpp

    /// Calls `begin`, which may use the calls below, and then lets all that follows happen.
    bool change(Cause cause, const std::function<bool()>& begin);
    /// Throws inside a condition.
    void check_may_change() const;
    [[nodiscard]] const QuestLog& log() const;
    /// These two throw an `Error` that lists the nearest names.
    [[nodiscard]] QuestPointer quest(std::string_view name) const;
    static void check_has_stage(const Quest& quest, std::string_view stage);
    void report(ObjectiveKind kind, std::string_view name, int count);
    void take(std::string_view item, int count);
    void set_flag(std::string_view flag, std::int64_t value);

    // stages.cpp

    bool start(const QuestPointer& quest);
    bool go_to(const QuestPointer& quest, std::string_view stage);

    // dialogue.cpp

    bool talk();
    bool choose(const DialogueAnswer& answer);

    // journal.cpp

    [[nodiscard]] const std::vector<JournalEntry>& journal();

    std::map<std::string, QuestPointer, std::less<>> quests;  ///< Each objective has its name.
    Supplies<QuestRules::Condition> conditions;
    Supplies<QuestRules::Action> actions;
    std::set<std::string> warned;

private:
    struct Job {
        std::function<void()> work;
        std::string quest;
        Cause cause;
    };

    /// What a player may pick: a topic if `choice` is null.
    struct Offer {
        QuestPointer quest;
        const DialogueLine* line = nullptr;
        const DialogueChoice* choice = nullptr;
    };

    /// Sets a variable for as long as it lives.
    template <typename T>
    class Setting {
    public:
        Setting(T& variable, T value)
            : variable_(variable), old_(std::exchange(variable, std::move(value))) {}
        Setting(const Setting&) = delete;
        Setting& operator=(const Setting&) = delete;
        ~Setting() { variable_ = std::move(old_); }

    private:
        T& variable_;
        T old_;
    };

    // quest_machine.cpp
    void settle();
    void run(std::deque<Job>& queue);
    void queue(std::string quest, std::function<void()> work);
    void queue_actions(const QuestPointer& quest, const std::string& place,
                       const std::vector<QuestAction>& list, bool is_trade = false);
    void act(const QuestPointer& quest, const QuestAction& action);
    void set_tally(std::vector<Tally>& tallies, std::string_view name, std::int64_t count);
    [[nodiscard]] bool is_spent(const Quest& quest, std::string_view key) const;
    void spend(const Quest& quest, std::string_view key);
    void warn(std::string_view quest, std::string_view problem);

    // conditions.cpp
    [[nodiscard]] bool hold(const Quest& quest, const std::vector<QuestCondition>& list,
                            Object player, Object other);
    [[nodiscard]] std::optional<bool> any_is(bool wanted, const std::vector<QuestCondition>& list,
                                             const QuestCall& call);
    [[nodiscard]] std::optional<bool> truth_of(const QuestCondition& condition,
                                               const QuestCall& call);
    [[nodiscard]] std::optional<bool> ask_game(const QuestCondition& condition,
                                               const QuestCall& call);

    // stages.cpp
    void advance_all();
    bool advance(const QuestPointer& quest);
    bool count_objectives(const QuestPointer& quest, const QuestStage& stage,
                          QuestProgress& progress);
    void match_objectives(const QuestStage& stage, QuestProgress& progress) const;
    void credit(const Quest& quest, ObjectiveKind kind, std::string_view name, int count);
    bool move(const QuestPointer& quest, std::string stage);

    // dialogue.cpp
    [[nodiscard]] bool may_say(const Quest& quest, const DialogueLine& line,
                               const Conversation& talk);
    [[nodiscard]] bool may_pick(const Offer& offer, const Conversation& talk);
    void find_topics(const Conversation& talk);
    bool refresh(Conversation& talk);
    void refresh_conversations();
    void say(Conversation talk, const QuestPointer& quest, const DialogueLine& line);
    void follow(Conversation talk, const QuestPointer& quest, const std::vector<QuestBranch>& next);
    const std::string& key_of(const DialogueLine& line, const DialogueChoice* choice = nullptr);

    QuestRules& rules_;
    Objects& objects_;

    // These are for the time of the outermost `change`.
    QuestLog* log_ = nullptr;
    Cause cause_;
    bool is_asking_ = false;
    int inner_calls_ = 0;
    std::deque<Job> jobs_;
    std::deque<Job> replies_;  // They wait until the quests have moved on.
    std::set<std::pair<std::string, std::string>> entered_;  // Quests and their stages.

    // These only keep their memory.
    std::vector<Offer> offers_;
    std::string key_;
    std::vector<JournalEntry> journal_;
    std::vector<const QuestProgress*> listed_;
};

}  // namespace xgame::detail

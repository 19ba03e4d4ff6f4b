#include <xscript/quests.hpp>

#include <xscript/scripts.hpp>

#include <xworld/quests.hpp>

#include <xcore/error.hpp>

#include <map>
#include <set>

namespace xscript {
namespace {

using xgame::Object;
using xworld::Quests;
using Count = std::optional<int>;
using Player = std::optional<Object>;
using Text = const std::string&;

constexpr std::size_t most_names_of_a_mod = 4096;

/// What a script's condition or action is given.
struct ScriptQuestCall {
    std::string quest{};
    xcore::Value with{};
    Object player{};
    Object other{};
};

void describe(xcore::FieldTable<ScriptQuestCall>& table) {
    table.name("quest_call")
        .field("quest", &ScriptQuestCall::quest)
        .field("with", &ScriptQuestCall::with)
        .field("player", &ScriptQuestCall::player)
        .field("other", &ScriptQuestCall::other);
}

ScriptQuestCall copy_of(const xgame::QuestCall& call) {
    return {std::string(call.quest), call.with, call.player, call.other};
}

std::string owner_of_call(const Scripts& scripts) {
    return std::string(scripts.caller().is_mod ? scripts.caller().name : "");
}

/// Keeps one mod from filling the log, which would leave no room for the game's own names.
class NameAllowance {
public:
    explicit NameAllowance(const Scripts& scripts) : scripts_(scripts) {}

    const std::string& use(const std::string& name) {
        if (scripts_.caller().is_mod && name.size() <= xgame::max_quest_name_bytes) {
            std::set<std::string>& names = names_[owner_of_call(scripts_)];
            if (names.size() >= most_names_of_a_mod && !names.contains(name)) {
                xcore::fail(xcore::ErrorCode::too_large, "a mod may use at most ",
                            most_names_of_a_mod, " names of flags, items, enemies and events");
            }
            names.insert(name);
        }
        return name;
    }

private:
    const Scripts& scripts_;
    std::map<std::string, std::set<std::string>> names_;
};

void expose_deeds(Scripts& scripts, Quests& quests) {
    const auto names = std::make_shared<NameAllowance>(scripts);
    scripts.expose(
        "quests.start",
        [&quests](Text quest, Player player) {
            return quests.start(quest, player.value_or(Object()));
        },
        {"quest, player", "Starts a quest. Returns false if it is active or has ended."});
    scripts.expose(
        "quests.go_to", [&quests](Text quest, Text stage) { return quests.go_to(quest, stage); },
        {"quest, stage", "Moves an active quest to a stage, or to 'success' or 'failure'."});
    const auto reporter = [&](xgame::ObjectiveKind kind) {
        return [&quests, names, kind](Text name, Count count, Player player) {
            quests.report(kind, names->use(name), count.value_or(1), player.value_or(Object()));
        };
    };
    scripts.expose("quests.report", reporter(xgame::ObjectiveKind::event),
                   {"event, count, player", "Reports an event."});
    scripts.expose("quests.give", reporter(xgame::ObjectiveKind::collect),
                   {"item, count, player", "Gives the party items, which count as collected."});
    scripts.expose(
        "quests.take",
        [&quests](Text item, Count count) { return quests.take(item, count.value_or(1)); },
        {"item, count", "Takes items. If the party has too few, it takes none and returns false."});
    scripts.expose(
        "quests.defeat",
        [&quests](Object enemy, Player player) { quests.defeat(enemy, player.value_or(Object())); },
        {"enemy, player", "Reports the defeat of an object. Call it before you kill that."});
    scripts.expose("quests.set_flag",
                   [&quests, names](Text flag, Count value) {
                       quests.set_flag(names->use(flag), value.value_or(1));
                   },
                   {"flag, value", "Sets a flag to a whole number, which is 1 by default."});
}

void expose_queries(Scripts& scripts, Quests& quests) {
    scripts.expose("quests.status", [&quests](Text quest) { return quests.status(quest); },
                   {"quest", "Returns 'unstarted', 'active', 'succeeded' or 'failed'."});
    scripts.expose("quests.stage",
                   [&quests](Text quest) {
                       const std::string_view stage = quests.stage(quest);
                       return stage.empty() ? std::nullopt : std::optional(std::string(stage));
                   },
                   {"quest", "Returns the stage of an active quest, or nil."});
    scripts.expose("quests.flag", [&quests](Text flag) { return quests.flag(flag); },
                   {"flag", "Returns a flag's number, which is 0 if it is not set."});
    scripts.expose("quests.items", [&quests](Text item) { return quests.items(item); },
                   {"item", "Returns how many of an item the party holds."});
    scripts.expose("quests.journal", [&quests] { return quests.journal(); },
                   {"", "Returns the active quests, and then those that have ended."});
    scripts.expose("quests.markers", [&quests](glm::vec3 from) { return quests.markers(from); },
                   {"from", "Returns the nearest place of each open objective."});
    scripts.expose(
        "quests.check",
        [&quests](const xgame::QuestNames::List& later) {
            std::string text;
            for (const xgame::QuestFinding& finding : quests.check({.objects = later})) {
                text += (text.empty() ? "" : "\n") + finding.text();
            }
            return text.empty() ? std::nullopt : std::optional(text);
        },
        {"later", "Returns a line for each mistake, or nil. List the objects that come later.",
         false});
}

void expose_conversations(Scripts& scripts, Quests& quests) {
    scripts.expose("quests.talker_near",
                   [&quests](Object player) { return quests.talker_near(player); },
                   {"player", "Returns the nearest object that the player can talk to, or nil."});
    scripts.expose("quests.talk",
                   [&quests](Object player, std::optional<Object> other) {
                       return other ? quests.talk(player, *other) : quests.talk(player);
                   },
                   {"player, other", "Begins a conversation, by default with the nearest talker."});
    scripts.expose("quests.conversation",
                   [&quests](Object player) {
                       const xgame::Conversation* open = quests.conversation(player);
                       return open != nullptr ? std::optional(*open) : std::nullopt;
                   },
                   {"player", "Returns what the player is being told and may answer, or nil."});
    scripts.expose(
        "quests.choose",
        [&quests](Object player, Count choice, std::optional<std::uint32_t> turn) {
            return choice.value_or(1) >= 1 &&
                   quests.choose(player, {choice.value_or(1) - 1, turn.value_or(0)});
        },
        {"player, choice, turn", "Answers with a choice, counted from 1, or just goes on."});
    scripts.expose(
        "quests.leave",
        [&quests](Object player) { return quests.choose(player, {xgame::DialogueAnswer::leave}); },
        {"player", "Ends the player's conversation."});
}

void expose_supplies(Scripts& scripts, Quests& quests) {
    scripts.expose("quests.condition",
                   [&scripts, &quests](Text name, const Function& test) {
                       const auto ask = [test](const xgame::QuestCall& call) {
                           return test ? test.call<bool>(copy_of(call)) : std::nullopt;
                       };
                       quests.add_condition(name, ask, owner_of_call(scripts));
                   },
                   {"name, test", "Supplies a condition. It gets {quest, with, player, other}."});
    scripts.expose("quests.action",
                   [&scripts, &quests](Text name, const Function& act) {
                       const auto run = [act](const xgame::QuestCall& call) { act(copy_of(call)); };
                       quests.add_action(name, run, owner_of_call(scripts));
                   },
                   {"name, act", "Supplies an action. It gets {quest, with, player, other}."});
}

}  // namespace

void expose_quests(Scripts& scripts, xworld::Quests& quests) {
    expose_deeds(scripts, quests);
    expose_queries(scripts, quests);
    expose_conversations(scripts, quests);
    expose_supplies(scripts, quests);
}

}  // namespace xscript

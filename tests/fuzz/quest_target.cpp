// The input is a quest's file. One that is accepted is written back, checked and played at random.

#include <xgame/objects.hpp>
#include <xgame/quests/quest_rules.hpp>

#include <xcore/error.hpp>

#include "fuzz/target.hpp"

namespace fuzz {
namespace {

void play_quest(const xgame::Quest& quest) {
    xgame::Objects objects;
    xgame::QuestRules rules(objects);
    rules.add(quest);
    Random random(1);
    rules.add_condition("luck",
                        [&](const xgame::QuestCall& /*call*/) { return random() % 2 == 0; });
    rules.add_action("echo", [&](const xgame::QuestCall& call) { rules.choose(call.player, {}); });
    require(rules.check().size() <= 100, "a quest has at most 100 findings");
    const std::array players{objects.spawn(), objects.spawn()};
    for (int step = 0; step < 24; ++step) {
        const xgame::Object player = players[random() % 2];
        if (!rules.choose(player, {static_cast<int>(random() % 4) - 1})) {
            rules.talk(player, "mara");
            rules.report(static_cast<xgame::ObjectiveKind>(random() % 5), "rat");
        }
        require(rules.items("rat") >= 0, "the party never owes an item");
        require(rules.log().conversations.size() <= 2, "a player has one conversation");
        for (const xgame::JournalEntry& entry : rules.journal()) {
            for (const xgame::JournalObjective& objective : entry.objectives) {
                require(objective.count >= 0 && objective.count <= objective.needed,
                        "a count is within its range");
            }
        }
    }
}

bool run_quest(xcore::ByteView input) {
    xgame::Quest quest;
    try {
        quest = xgame::read_quest("q", xcore::text_of(input));
    } catch (const xcore::Error&) {
        return false;
    }
    play_quest(quest);
    try {
        const std::string written = xgame::write_quest(quest);
        require(xgame::write_quest(xgame::read_quest("q", written)) == written,
                "writing again gives the same bytes");
    } catch (const xcore::Error& error) {
        // Unknown data that lay at the limit of nesting may be written deeper than it was read.
        require(error.code() == xcore::ErrorCode::too_large, "a quest that is read can be written");
    }
    return true;
}

void list_quest_values(xcore::Value& value, std::vector<xcore::Value*>& values) {
    if (value.is_list()) {
        for (xcore::Value& item : value.as_list()) {
            values.push_back(&item);
            list_quest_values(item, values);
        }
    } else if (value.is_map()) {
        for (xcore::Value::Member& member : value.as_map()) {
            values.push_back(&member.value);
            list_quest_values(member.value, values);
        }
    }
}

// Most changes to bytes end at the JSON reader, so most of these copy one value over another.
void mutate_quest(xcore::Bytes& input, Random& random) {
    try {
        xcore::Value quest = xcore::parse_json(xcore::text_of(input));
        std::vector<xcore::Value*> values;
        list_quest_values(quest, values);
        if (!values.empty() && random() % 4 != 0) {
            const xcore::Value other = *values[random() % values.size()];
            *values[random() % values.size()] = other;
            input = to_bytes(xcore::to_json(quest));
            return;
        }
    } catch (const xcore::Error&) {
        input.resize(input.size() / 2);
    }
    mutate_bytes(input, random);
}

std::vector<xcore::Bytes> quest_seeds() {
    return {to_bytes(R"({"version": 1, "title": "T", "starts_if": {"not": {"failed": "q"}},
        "repeatable": true, "rewards": [{"give": "rat", "count": 2}, {"start": "q"}], "stages": [
        {"name": "a", "was": "c", "do": {"add": "n"}, "objectives": [{"defeat": "rat", "count": 2},
         {"talk": "mara", "optional": true, "do": "echo"}], "next": [
         {"if": {"any": ["luck", {"done": "talk mara"}]}, "to": "b", "early": true}, "success"]},
        {"name": "b", "objectives": {"collect": "rat", "fresh": true}, "next": "a", "_at": [1]}]})"),
            to_bytes(R"({"version": 1, "title": "T", "stages": [{"name": "a"}], "dialogue": [
        {"name": "hi", "with": "mara", "if": "luck", "do": {"start": "q"}, "choices": [
         {"text": "Pay", "do": [{"take": "rat"}, {"go_to": "a"}, "echo"], "next": "hi"},
         {"text": "Go", "once": true, "if": {"stage": "a"}, "next": ["bye", "hi"]}, "No"]},
        {"name": "bye", "with": "mara", "fallback": true, "do": {"go_to": "failure"}}]})")};
}

}  // namespace

Target quest_target() {
    return {run_quest, quest_seeds, mutate_quest};
}

}  // namespace fuzz

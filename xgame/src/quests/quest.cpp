// The field tables of a quest, with the rules that each part must keep.

#include <xgame/quests/quest.hpp>

#include <xcore/error.hpp>
#include <xcore/fields/field_table.hpp>

#include <algorithm>
#include <set>

namespace xgame {
namespace {

void require(bool holds, const char* problem) {
    if (!holds) {
        xcore::fail(xcore::ErrorCode::bad_data, problem);
    }
}

void require_new(std::set<std::string>& names, const std::string& name, const char* kinds) {
    if (!names.insert(name).second) {
        xcore::fail(xcore::ErrorCode::bad_data, "two ", kinds, " are called '", name,
                    "'; give each a 'name' of its own");
    }
}

void check_action(const QuestAction& action) {
    require(action.count >= 0 || action.kind == QuestActionKind::set ||
                action.kind == QuestActionKind::add,
            "only 'set' and 'add' may have a negative 'count'");
}

void check_stage(const QuestStage& stage) {
    require(!stage.name.empty(), "it has no 'name'");
    require(stage.name != quest_success && stage.name != quest_failure,
            "'success' and 'failure' end a quest, so a stage needs another name");
    std::set<std::string> names;
    for (const QuestObjective& objective : stage.objectives) {
        require_new(names, objective.full_name(), "objectives");
    }
}

void check_quest(const Quest& quest) {
    std::set<std::string> names;
    for (const QuestStage& stage : quest.stages) {
        require_new(names, stage.name, "stages");
    }
    names.clear();
    for (const DialogueLine& line : quest.dialogue) {
        require_new(names, line.name, "lines");
    }
}

}  // namespace

std::string QuestObjective::full_name() const {
    const auto& kinds = xcore::type_of<ObjectiveKind>().enumerators;
    return name.empty() ? kinds.at(static_cast<std::size_t>(kind)).name + ' ' + target : name;
}

const QuestStage* Quest::find_stage(std::string_view stage) const {
    auto found = std::ranges::find(stages, stage, &QuestStage::name);
    if (found == stages.end()) {
        found = std::ranges::find_if(stages, [&](const QuestStage& renamed) {
            return std::ranges::count(renamed.was, stage) > 0;
        });
    }
    return found != stages.end() ? &*found : nullptr;
}

const DialogueLine* Quest::find_line(std::string_view line) const {
    const auto found = std::ranges::find(dialogue, line, &DialogueLine::name);
    return found != dialogue.end() ? &*found : nullptr;
}

void describe(xcore::FieldTable<ConditionKind>& table) {
    table.values({"all", "any", "not", "unstarted", "active", "succeeded", "failed", "stage",
                  "visited", "done", "flag", "item", "defeated", "event", "call"});
}

void describe(xcore::FieldTable<QuestCondition>& table) {
    table.name("condition")
        .field("kind", &QuestCondition::kind)
        .field("target", &QuestCondition::target)
        .field("of", &QuestCondition::of)
        .field("quest", &QuestCondition::quest)
        .field("count", &QuestCondition::count, {.min = -max_quest_count, .max = max_quest_count})
        .field("with", &QuestCondition::with)
        .field("unknown", &QuestCondition::unknown, {.edited = false});
}

void describe(xcore::FieldTable<QuestActionKind>& table) {
    table.values({"give", "take", "set", "add", "clear", "start", "go_to", "report", "call"});
}

void describe(xcore::FieldTable<QuestAction>& table) {
    table.name("action")
        .field("kind", &QuestAction::kind)
        .field("target", &QuestAction::target)
        .field("quest", &QuestAction::quest)
        .field("count", &QuestAction::count, {.min = -max_quest_count, .max = max_quest_count})
        .field("with", &QuestAction::with)
        .field("once", &QuestAction::once)
        .field("unknown", &QuestAction::unknown, {.edited = false})
        .check(check_action);
}

void describe(xcore::FieldTable<QuestBranch>& table) {
    table.name("branch")
        .field("if", &QuestBranch::conditions)
        .field("to", &QuestBranch::to)
        .field("early", &QuestBranch::early)
        .field("unknown", &QuestBranch::unknown, {.edited = false})
        .check([](const QuestBranch& branch) { require(!branch.to.empty(), "it has no 'to'"); });
}

void describe(xcore::FieldTable<ObjectiveKind>& table) {
    table.values({"reach", "defeat", "collect", "talk", "event"});
}

void describe(xcore::FieldTable<QuestObjective>& table) {
    table.name("objective")
        .field("kind", &QuestObjective::kind)
        .field("target", &QuestObjective::target)
        .field("name", &QuestObjective::name)
        .field("count", &QuestObjective::count, {.min = 1, .max = max_quest_count})
        .field("text", &QuestObjective::text)
        .field("optional", &QuestObjective::optional)
        .field("hidden", &QuestObjective::hidden)
        .field("fresh", &QuestObjective::fresh)
        .field("radius", &QuestObjective::radius, {.min = 0})
        .field("marker", &QuestObjective::marker)
        .field("do", &QuestObjective::actions)
        .field("unknown", &QuestObjective::unknown, {.edited = false})
        .check([](const QuestObjective& objective) {
            require(objective.kind != ObjectiveKind::reach || objective.count == 1,
                    "a place is reached once, so it has no 'count'");
        });
}

void describe(xcore::FieldTable<QuestStage>& table) {
    table.name("stage")
        .field("name", &QuestStage::name)
        .field("was", &QuestStage::was)
        .field("text", &QuestStage::text)
        .field("do", &QuestStage::actions)
        .field("objectives", &QuestStage::objectives)
        .field("next", &QuestStage::next)
        .field("unknown", &QuestStage::unknown, {.edited = false})
        .check(check_stage);
}

void describe(xcore::FieldTable<DialogueChoice>& table) {
    table.name("choice")
        .field("text", &DialogueChoice::text)
        .field("name", &DialogueChoice::name)
        .field("if", &DialogueChoice::conditions)
        .field("once", &DialogueChoice::once)
        .field("do", &DialogueChoice::actions)
        .field("next", &DialogueChoice::next)
        .field("unknown", &DialogueChoice::unknown, {.edited = false})
        .check([](const DialogueChoice& choice) {
            require(!choice.text.empty(), "it has no 'text'");
        });
}

void describe(xcore::FieldTable<DialogueLine>& table) {
    table.name("line")
        .field("name", &DialogueLine::name)
        .field("with", &DialogueLine::with)
        .field("if", &DialogueLine::conditions)
        .field("once", &DialogueLine::once)
        .field("fallback", &DialogueLine::fallback)
        .field("topic", &DialogueLine::topic)
        .field("speaker", &DialogueLine::speaker)
        .field("text", &DialogueLine::text)
        .field("do", &DialogueLine::actions)
        .field("choices", &DialogueLine::choices)
        .field("next", &DialogueLine::next)
        .field("unknown", &DialogueLine::unknown, {.edited = false})
        .check([](const DialogueLine& line) { require(!line.name.empty(), "it has no 'name'"); });
}

void describe(xcore::FieldTable<Quest>& table) {
    table.name("quest")
        .field("title", &Quest::title)
        .field("summary", &Quest::summary)
        .field("autostart", &Quest::autostart)
        .field("starts_if", &Quest::starts_if)
        .field("fails_if", &Quest::fails_if)
        .field("repeatable", &Quest::repeatable)
        .field("stages", &Quest::stages)
        .field("rewards", &Quest::rewards)
        .field("dialogue", &Quest::dialogue)
        .field("unknown", &Quest::unknown, {.edited = false})
        .check(check_quest);
}

}  // namespace xgame

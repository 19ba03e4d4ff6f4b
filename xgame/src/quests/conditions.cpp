// Conditions have three values, as in Kleene's logic. One that the game cannot answer, as when its
// mod has stopped, is unknown, and so is its opposite. So it neither fails a quest nor wins one.

#include "quests/quest_machine.hpp"

#include <xcore/text.hpp>

namespace xgame::detail {
namespace {

std::optional<bool> opposite_of(std::optional<bool> truth) {
    return truth ? std::optional(!*truth) : std::nullopt;
}

bool progress_meets(const QuestProgress& progress, const QuestCondition& condition) {
    switch (condition.kind) {
    case ConditionKind::unstarted:
        return progress.status == QuestStatus::unstarted;
    case ConditionKind::active:
        return progress.status == QuestStatus::active;
    case ConditionKind::succeeded:
        return progress.status == QuestStatus::succeeded;
    case ConditionKind::failed:
        return progress.status == QuestStatus::failed;
    case ConditionKind::stage:
        return progress.status == QuestStatus::active && progress.stage == condition.target;
    case ConditionKind::visited:
        return std::ranges::count(progress.visited, condition.target) > 0;
    default:
        return std::ranges::any_of(progress.objectives, [&](const ObjectiveProgress& objective) {
            return objective.done && objective.name == condition.target;
        });
    }
}

}  // namespace

bool QuestMachine::hold(const Quest& quest, const std::vector<QuestCondition>& list, Object player,
                        Object other) {
    static const xcore::Value nothing;
    return !any_is(false, list, {quest.name, nothing, player, other}).value_or(true);
}

std::optional<bool> QuestMachine::any_is(bool wanted, const std::vector<QuestCondition>& list,
                                         const QuestCall& call) {
    bool is_known = true;
    for (const QuestCondition& condition : list) {
        const std::optional<bool> truth = truth_of(condition, call);
        if (truth == wanted) {
            return true;
        }
        is_known = is_known && truth.has_value();
    }
    return is_known ? std::optional(false) : std::nullopt;
}

std::optional<bool> QuestMachine::truth_of(const QuestCondition& condition, const QuestCall& call) {
    const auto has_enough = [&](const std::vector<Tally>& tallies) {
        return tally_of(tallies, condition.target) >= condition.count;
    };
    const auto meets = [&](std::string_view quest) {
        const QuestProgress* progress = find_sorted(log_->quests, quest);
        return progress != nullptr ? progress_meets(*progress, condition)
                                   : condition.kind == ConditionKind::unstarted;
    };
    switch (condition.kind) {
    case ConditionKind::all:
        return opposite_of(any_is(false, condition.of, call));
    case ConditionKind::any:
        return any_is(true, condition.of, call);
    case ConditionKind::none:
        return opposite_of(any_is(true, condition.of, call));
    case ConditionKind::stage:
    case ConditionKind::visited:
    case ConditionKind::done:
        return meets(condition.quest.empty() ? call.quest : std::string_view(condition.quest));
    case ConditionKind::flag:
        return has_enough(log_->flags);
    case ConditionKind::item:
        return has_enough(log_->items);
    case ConditionKind::defeated:
        return has_enough(log_->defeated);
    case ConditionKind::event:
        return has_enough(log_->events);
    case ConditionKind::call:
        return ask_game(condition, call);
    default:
        return meets(condition.target);
    }
}

std::optional<bool> QuestMachine::ask_game(const QuestCondition& condition, const QuestCall& call) {
    const auto found = conditions.find(condition.target);
    if (found == conditions.end()) {
        warn(call.quest, xcore::concat("there is no condition called '", condition.target, "'"));
        return std::nullopt;
    }
    try {
        const Setting<bool> asking(is_asking_, true);
        return (*found->second.function)({call.quest, condition.with, call.player, call.other});
    } catch (const std::exception& error) {
        warn(call.quest, xcore::concat("the condition '", condition.target, "': ", error.what()));
        return std::nullopt;
    }
}

}  // namespace xgame::detail

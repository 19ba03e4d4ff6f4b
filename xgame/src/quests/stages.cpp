// Moves quests from stage to stage. Within one call a quest enters each stage, and each of its two
// ends, at most once. A second entry waits for the next call, so a loop cannot hang the game.

#include "quests/quest_machine.hpp"

#include <xgame/objects.hpp>

#include <xcore/error.hpp>

namespace xgame::detail {
namespace {

// A longer chain of quests that wait for each other goes on in the next call.
constexpr int most_passes = 64;

// Returns nothing for the kinds of which the log keeps no total.
std::optional<int> total_for(const QuestLog& log, const QuestObjective& objective) {
    switch (objective.kind) {
    case ObjectiveKind::defeat:
        return tally_of(log.defeated, objective.target);
    case ObjectiveKind::collect:
        return tally_of(log.collected, objective.target);
    case ObjectiveKind::event:
        return tally_of(log.events, objective.target);
    default:
        return std::nullopt;
    }
}

int count_within(std::int64_t count, int most) {
    return static_cast<int>(std::clamp<std::int64_t>(count, 0, most));
}

ObjectiveProgress& progress_in(QuestProgress& progress, const QuestObjective& objective) {
    return *std::ranges::find(progress.objectives, objective.name, &ObjectiveProgress::name);
}

void follow_renamed_stages(const Quest& quest, QuestProgress& progress) {
    const auto follow = [&](std::string& name) {
        if (const QuestStage* stage = quest.find_stage(name); stage != nullptr) {
            name = stage->name;
        }
    };
    if (std::ranges::any_of(quest.stages, [](const auto& stage) { return !stage.was.empty(); })) {
        follow(progress.stage);
        std::ranges::for_each(progress.visited, follow);
    }
}

}  // namespace

bool QuestMachine::start(const QuestPointer& quest) {
    if (quest->stages.empty()) {
        xcore::reject("the quest '", quest->name, "' has no stages, so it cannot start");
    }
    QuestProgress& progress = add_sorted(log_->quests, quest->name);
    if (progress.status != QuestStatus::unstarted) {
        if (progress.status == QuestStatus::active || !quest->repeatable) {
            return false;
        }
        progress = {.name = quest->name, .counted = std::move(progress.counted)};
    }
    progress.status = QuestStatus::active;
    progress.started = progress.moved = ++log_->clock;
    queue(quest->name, [this, quest] { objects_.broadcast(QuestStarted{quest->name}); });
    move(quest, quest->stages[0].name);
    return true;
}

bool QuestMachine::go_to(const QuestPointer& quest, std::string_view stage) {
    check_has_stage(*quest, stage);
    const QuestProgress* progress = find_sorted(log_->quests, quest->name);
    if (progress == nullptr || progress->status != QuestStatus::active) {
        return false;
    }
    move(quest, std::string(stage));
    return true;
}

bool QuestMachine::move(const QuestPointer& quest, std::string stage) {
    QuestProgress& progress = add_sorted(log_->quests, quest->name);
    const bool ends = stage == quest_success || stage == quest_failure;
    const QuestStage* next = ends ? nullptr : quest->find_stage(stage);
    progress.next.clear();
    if (!ends && next == nullptr) {
        warn(quest->name, xcore::concat("there is no stage called '", stage, "' to go on to"));
        return false;
    }
    if (!entered_.emplace(quest->name, ends ? stage : next->name).second) {
        progress.next = std::move(stage);
        return false;
    }
    // What other players were being offered by the same person belongs to the old stage.
    std::erase_if(log_->conversations, [&](const Conversation& talk) {
        return talk.quest == quest->name && talk.with == cause_.with &&
               talk.player != cause_.player;
    });
    progress.moved = ++log_->clock;
    progress.objectives.clear();
    if (ends) {
        const bool won = stage == quest_success;
        progress.status = won ? QuestStatus::succeeded : QuestStatus::failed;
        if (won) {
            queue_actions(quest, "rewards", quest->rewards);
        }
        queue(quest->name,
              [this, quest, won] { objects_.broadcast(QuestEnded{quest->name, won}); });
        return true;
    }
    progress.stage = next->name;
    std::erase(progress.visited, next->name);
    progress.visited.push_back(next->name);
    match_objectives(*next, progress);
    queue_actions(quest, "stage " + next->name, next->actions);
    queue(quest->name,
          [this, quest, next] { objects_.broadcast(QuestAdvanced{quest->name, next->name}); });
    return true;
}

// Objectives that the file no longer has stay, in case they come back.
void QuestMachine::match_objectives(const QuestStage& stage, QuestProgress& progress) const {
    for (const QuestObjective& objective : stage.objectives) {
        if (std::ranges::count(progress.objectives, objective.name, &ObjectiveProgress::name) ==
            0) {
            const int base = objective.fresh
                                 ? total_for(*log_, objective).value_or(0)
                                 : tally_of(progress.counted, stage.name + '/' + objective.name);
            progress.objectives.push_back({.name = objective.name, .base = base});
        }
    }
}

void QuestMachine::credit(const Quest& quest, ObjectiveKind kind, std::string_view name,
                          int count) {
    QuestProgress* progress = find_sorted(log_->quests, quest.name);
    const bool is_active = progress != nullptr && progress->status == QuestStatus::active;
    const QuestStage* stage = is_active ? quest.find_stage(progress->stage) : nullptr;
    if (stage == nullptr) {
        return;
    }
    match_objectives(*stage, *progress);
    for (const QuestObjective& objective : stage->objectives) {
        if (objective.kind == kind && objective.target == name) {
            int& own = progress_in(*progress, objective).count;
            own = count_within(std::int64_t{own} + count, objective.count);
        }
    }
}

// Returns whether one was done, whose actions must then run before the quest goes on.
bool QuestMachine::count_objectives(const QuestPointer& quest, const QuestStage& stage,
                                    QuestProgress& progress) {
    match_objectives(stage, progress);
    bool has_news = false;
    for (const QuestObjective& objective : stage.objectives) {
        ObjectiveProgress& own = progress_in(progress, objective);
        if (own.done) {
            continue;
        }
        const std::optional<int> total = total_for(*log_, objective);
        if (total) {
            own.count = count_within(std::int64_t{*total} - own.base, objective.count);
        } else if (objective.kind == ObjectiveKind::reach && own.count == 0) {
            const Setting<bool> asking(is_asking_, true);
            if (const Object player = rules_.who_has_reached(objective)) {
                own.count = 1;
                cause_ = {.player = player};
            }
        }
        if (own.count < objective.count) {
            continue;
        }
        own.done = has_news = true;
        const std::string place = stage.name + '/' + objective.name;
        if (total) {
            set_tally(progress.counted, place, std::int64_t{own.base} + objective.count);
        }
        queue_actions(quest, "stage " + place, objective.actions);
        queue(quest->name, [this, quest, &objective] {
            objects_.broadcast(ObjectiveDone{quest->name, objective.name});
        });
    }
    return has_news;
}

// Takes one step, and returns whether there was one to take.
bool QuestMachine::advance(const QuestPointer& quest) {
    const auto holds = [&](const std::vector<QuestCondition>& list) {
        return hold(*quest, list, cause_.player, cause_.other);
    };
    QuestProgress* progress = find_sorted(log_->quests, quest->name);
    if (progress == nullptr || progress->status == QuestStatus::unstarted) {
        return !quest->stages.empty() && (quest->autostart || !quest->starts_if.empty()) &&
               holds(quest->starts_if) && start(quest);
    }
    follow_renamed_stages(*quest, *progress);
    if (progress->status != QuestStatus::active) {
        return false;
    }
    if (!quest->fails_if.empty() && holds(quest->fails_if)) {
        return move(quest, std::string(quest_failure));
    }
    if (!progress->next.empty()) {
        return move(quest, progress->next);
    }
    const QuestStage* stage = quest->find_stage(progress->stage);
    if (stage == nullptr) {
        warn(quest->name, xcore::concat("it waits at the stage '", progress->stage,
                                        "', which its file no longer has; put that name in the "
                                        "'was' of the stage that takes its place"));
        return false;
    }
    if (count_objectives(quest, *stage, *progress)) {
        return true;
    }
    const bool is_done = std::ranges::all_of(stage->objectives, [&](const auto& objective) {
        return objective.optional || progress_in(*progress, objective).done;
    });
    const auto taken = std::ranges::find_if(stage->next, [&](const QuestBranch& branch) {
        return (is_done || branch.early) && holds(branch.conditions);
    });
    return taken != stage->next.end() && move(quest, taken->to);
}

void QuestMachine::advance_all() {
    run(jobs_);
    bool has_changed = true;
    for (int pass = 0; has_changed && pass < most_passes; ++pass) {
        has_changed = false;
        for (auto next = quests.begin(); next != quests.end();) {
            const QuestPointer quest = next->second;  // An action may add and remove quests.
            while (advance(quest)) {
                has_changed = true;
                run(jobs_);
            }
            next = quests.upper_bound(quest->name);
        }
    }
}

}  // namespace xgame::detail

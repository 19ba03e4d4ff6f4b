// The journal is written over its last version, so that a steady frame allocates nothing.

#include "quests/quest_machine.hpp"

#include <array>

namespace xgame::detail {
namespace {

template <typename Item>
Item& next_item(std::vector<Item>& list, std::size_t& used) {
    if (used == list.size()) {
        list.emplace_back();
    }
    return list[used++];
}

void write_objective(JournalObjective& shown, const QuestObjective& objective,
                     const QuestProgress& progress) {
    constexpr std::array verbs{"Reach ", "Defeat ", "Collect ", "Talk to ", ""};
    const auto own =
        std::ranges::find(progress.objectives, objective.name, &ObjectiveProgress::name);
    const bool is_known = own != progress.objectives.end();
    if (objective.text.empty()) {
        shown.text.assign(verbs.at(static_cast<std::size_t>(objective.kind)));
        shown.text.append(objective.target);
    } else {
        shown.text = objective.text;
    }
    shown.needed = objective.count;
    shown.done = is_known && own->done;
    shown.count =
        shown.done ? shown.needed : std::clamp(is_known ? own->count : 0, 0, shown.needed);
    shown.optional = objective.optional;
    if (shown.done || (!objective.marker && objective.kind == ObjectiveKind::event)) {
        shown.marker.clear();
    } else {
        shown.marker = objective.marker ? *objective.marker : objective.target;
    }
}

void write_entry(JournalEntry& entry, const Quest& quest, const QuestProgress& progress) {
    entry.quest = quest.name;
    entry.title = quest.title;
    entry.summary = quest.summary;
    entry.status = progress.status;
    std::size_t used = 0;
    for (const std::string& name : progress.visited) {
        if (const auto* stage = quest.find_stage(name); stage != nullptr && !stage->text.empty()) {
            next_item(entry.story, used) = stage->text;
        }
    }
    entry.story.resize(used);
    used = 0;
    const QuestStage* stage = quest.find_stage(progress.stage);
    if (stage != nullptr && progress.status == QuestStatus::active) {
        for (const QuestObjective& objective : stage->objectives) {
            if (!objective.hidden) {
                write_objective(next_item(entry.objectives, used), objective, progress);
            }
        }
    }
    entry.objectives.resize(used);
}

}  // namespace

const std::vector<JournalEntry>& QuestMachine::journal() {
    listed_.clear();
    for (const QuestProgress& progress : log().quests) {
        if (progress.status != QuestStatus::unstarted) {
            listed_.push_back(&progress);
        }
    }
    std::ranges::sort(listed_, std::greater(), [](const QuestProgress* progress) {
        return std::pair(progress->status == QuestStatus::active, progress->started);
    });
    std::size_t used = 0;
    for (const QuestProgress* progress : listed_) {
        const auto found = quests.find(progress->name);
        if (found != quests.end() && !found->second->title.empty()) {
            write_entry(next_item(journal_, used), *found->second, *progress);
        }
    }
    journal_.resize(used);
    return journal_;
}

}  // namespace xgame::detail

// Checks a quest as a graph. A stage leads wherever its branches and actions do. A line may move
// the quest too, from each stage at which it can be said, which the `stage` conditions on the way
// to it decide. All other conditions are taken to be possible.

#include "quests/quest_flow.hpp"

#include <algorithm>
#include <bitset>
#include <map>
#include <set>

namespace xgame::detail {
namespace {

// A bit for each stage, and one that stands for the time before and after all stages.
using StageSet = std::bitset<max_quest_stages + 1>;
constexpr std::size_t outside = max_quest_stages;

class FlowCheck {
public:
    FlowCheck(const Quest& quest, const std::function<void(QuestFinding)>& report)
        : quest_(quest),
          report_(report),
          ways_(quest.stages.size()),
          said_at_(quest.dialogue.size()) {
        for (std::size_t line = 0; line < quest.dialogue.size(); ++line) {
            lines_.emplace(quest.dialogue[line].name, line);
        }
    }

    void run(std::span<const std::string> moves) {
        spread_lines();
        link_stages();
        for (const std::string& stage : moves) {
            link(StageSet().set(), stage);
        }
        report_lines();
        report_stages();
        report_loops();
    }

private:
    [[nodiscard]] std::optional<std::size_t> index_of(std::string_view name) const {
        if (name == quest_success || name == quest_failure) {
            return outside;
        }
        const QuestStage* stage = quest_.find_stage(name);
        return stage != nullptr
                   ? std::optional(static_cast<std::size_t>(stage - quest_.stages.data()))
                   : std::nullopt;
    }

    [[nodiscard]] bool is_own(const std::string& quest) const {
        return quest.empty() || quest == quest_.name;
    }

    [[nodiscard]] StageSet narrowed(StageSet stages,
                                    const std::vector<QuestCondition>& conditions) const {
        for (const QuestCondition& condition : conditions) {
            if (condition.kind == ConditionKind::stage && is_own(condition.quest)) {
                const auto index = index_of(condition.target);
                stages &= index ? StageSet().set(*index) : stages;
            } else if (condition.kind == ConditionKind::all) {
                stages = narrowed(stages, condition.of);
            }
        }
        return stages;
    }

    // An unknown name has a finding of its own, so here it counts as an end.
    void link(const StageSet& from, std::string_view to) {
        const std::size_t target = index_of(to).value_or(outside);
        for (std::size_t stage = 0; stage < ways_.size(); ++stage) {
            ways_[stage][target] = ways_[stage][target] || from[stage];
        }
    }

    void link_actions(const StageSet& from, const std::vector<QuestAction>& actions) {
        for (const QuestAction& action : actions) {
            if (action.kind == QuestActionKind::go_to && is_own(action.quest)) {
                link(from, action.target);
            }
        }
    }

    void reach_line(std::size_t line, const StageSet& stages) {
        const StageSet now = said_at_[line] | narrowed(stages, quest_.dialogue[line].conditions);
        if (now != said_at_[line]) {
            said_at_[line] = now;
            changed_.insert(line);
        }
    }

    [[nodiscard]] static bool is_always_said(const DialogueLine& line) {
        return line.conditions.empty() && !line.once;
    }

    // Actions can move the quest, after which it may be at any stage.
    void reach_lines(StageSet stages, const std::vector<QuestAction>& before,
                     const std::vector<QuestBranch>& next) {
        stages = before.empty() || stages.none() ? stages : StageSet().set();
        for (const QuestBranch& branch : next) {
            if (const auto line = lines_.find(branch.to); line != lines_.end()) {
                reach_line(line->second, narrowed(stages, branch.conditions));
                if (branch.conditions.empty() && is_always_said(quest_.dialogue[line->second])) {
                    break;
                }
            }
        }
    }

    void spread_lines() {
        std::set<std::pair<std::string_view, bool>> always_opened;
        for (std::size_t index = 0; index < quest_.dialogue.size(); ++index) {
            const DialogueLine& line = quest_.dialogue[index];
            if (!line.with.empty() && !always_opened.contains({line.with, line.fallback})) {
                reach_line(index, StageSet().set());
                if (is_always_said(line)) {
                    always_opened.emplace(line.with, line.fallback);
                }
            }
        }
        while (!changed_.empty()) {
            const std::size_t index = changed_.extract(changed_.begin()).value();
            const DialogueLine& line = quest_.dialogue[index];
            const StageSet stages = line.actions.empty() ? said_at_[index] : StageSet().set();
            reach_lines(stages, {}, line.next);
            for (const DialogueChoice& choice : line.choices) {
                reach_lines(narrowed(stages, choice.conditions), choice.actions, choice.next);
            }
        }
    }

    void link_stages() {
        for (std::size_t index = 0; index < quest_.dialogue.size(); ++index) {
            link_actions(said_at_[index], quest_.dialogue[index].actions);
            for (const DialogueChoice& choice : quest_.dialogue[index].choices) {
                link_actions(narrowed(said_at_[index], choice.conditions), choice.actions);
            }
        }
        for (std::size_t index = 0; index < ways_.size(); ++index) {
            const QuestStage& stage = quest_.stages[index];
            const StageSet from = StageSet().set(index);
            link_actions(from, stage.actions);
            for (const QuestObjective& objective : stage.objectives) {
                link_actions(from, objective.actions);
            }
            bool is_decided = false;  // An earlier branch is always taken.
            for (const QuestBranch& branch : stage.next) {
                if (!is_decided || branch.early) {
                    link(from, branch.to);
                }
                is_decided = is_decided || branch.conditions.empty();
            }
        }
    }

    void report_lines() const {
        for (std::size_t index = 0; index < said_at_.size(); ++index) {
            const DialogueLine& line = quest_.dialogue[index];
            if (said_at_[index].none()) {
                report_(
                    {.line = line.name,
                     .message = line.with.empty()
                                    ? "it is never said: it has no 'with', and nothing leads to it"
                                    : "it is never said, since an earlier line always opens the "
                                      "conversation, or its conditions exclude each other"});
            }
        }
    }

    // Warshall's algorithm gives all that each stage leads to.
    void report_stages() const {
        std::vector<StageSet> beyond = ways_;
        for (std::size_t via = 0; via < beyond.size(); ++via) {
            for (StageSet& stages : beyond) {
                stages |= stages[via] ? beyond[via] : StageSet();
            }
        }
        for (std::size_t index = 0; index < beyond.size(); ++index) {
            const std::string& name = quest_.stages[index].name;
            if (index > 0 && !beyond[0][index]) {
                report_({.stage = name, .message = "it cannot be reached"});
            } else if (ways_[index].none()) {
                report_(
                    {.stage = name,
                     .message = "it is a dead end; give it a 'next', which may be \"success\""});
            } else if (beyond[index][index] && !beyond[index][outside] && beyond[0][outside]) {
                report_({.stage = name, .message = "it is in a loop that never ends the quest"});
            }
        }
    }

    // Returns where a stage goes at once, whatever the player has done.
    [[nodiscard]] std::size_t passes_to(const QuestStage& stage) const {
        const bool waits = !std::ranges::all_of(stage.objectives, &QuestObjective::optional);
        if (stage.next.empty() || !stage.next[0].conditions.empty() ||
            (waits && !stage.next[0].early)) {
            return outside;
        }
        return index_of(stage.next[0].to).value_or(outside);
    }

    // A loop is reported at the first of its stages.
    void report_loops() const {
        std::vector<std::size_t> next;
        next.reserve(ways_.size());
        for (const QuestStage& stage : quest_.stages) {
            next.push_back(passes_to(stage));
        }
        for (std::size_t first = 0; first < next.size(); ++first) {
            std::size_t stage = next[first];
            for (std::size_t step = 0; step < next.size() && stage > first && stage != outside;
                 ++step) {
                stage = next[stage];
            }
            if (stage == first) {
                report_({.stage = quest_.stages[first].name,
                         .message = "it is in a loop that waits for nothing"});
            }
        }
    }

    const Quest& quest_;
    const std::function<void(QuestFinding)>& report_;
    std::vector<StageSet> ways_;     // Where each stage leads.
    std::vector<StageSet> said_at_;  // The stages at which each line can be said.
    std::map<std::string_view, std::size_t> lines_;
    std::set<std::size_t> changed_;  // The lines whose stages have not been passed on.
};

}  // namespace

void check_flow(const Quest& quest, std::span<const std::string> moves,
                const std::function<void(QuestFinding)>& report) {
    FlowCheck(quest, report).run(moves);
}

}  // namespace xgame::detail

// Checks the names that quests use. A first walk over all quests gathers the names that they
// supply, and a second looks each use up.

#include <xgame/quests/quest_check.hpp>

#include <xcore/detail/name_index.hpp>
#include <xcore/error.hpp>
#include <xcore/fields/field_table.hpp>

#include "quests/quest_file.hpp"
#include "quests/quest_flow.hpp"

#include <map>

namespace xgame {
namespace {

constexpr std::size_t most_findings = 100;
// The search for the nearest names compares at most this many pairs of letters in all.
constexpr std::size_t most_comparisons = 50'000'000;

/// The names of one kind. Any name passes unless they are `complete`.
struct KnownNames {
    KnownNames() = default;
    explicit KnownNames(const QuestNames::List& names) : complete(names.has_value()) {
        for (const std::string& name : names.value_or(std::vector<std::string>())) {
            add(name);
        }
    }

    void add(std::string_view name) {
        letters += index.find(name) ? 0 : name.size();
        index.push_back(name);
    }

    xcore::detail::NameIndex index;
    std::size_t letters = 0;
    bool complete = true;
};

struct NamesInQuest {
    KnownNames stages, targets, objectives, lines;  // The targets are the stages and the two ends.
    std::vector<std::string> moves;                 // Where other quests send it.
    bool has_stages = false;
};

class NameCheck {
public:
    explicit NameCheck(const QuestNames& names)
        : conditions_(names.conditions),
          actions_(names.actions),
          objects_(names.objects),
          flags_(names.flags),
          events_(names.events) {}

    std::vector<QuestFinding> run(std::span<const Quest* const> quests) {
        for (const Quest* quest : quests) {
            gather(*quest);
        }
        for (const Quest* quest : quests) {
            walk(*quest);
        }
        is_gathering_ = false;
        for (const Quest* quest : quests) {
            room_ = most_findings;
            walk(*quest);
            detail::check_flow(*quest, inside_[quest->name].moves, [&](QuestFinding finding) {
                place_ = {quest->name, std::move(finding.stage), std::move(finding.line)};
                report(std::move(finding.message));
            });
        }
        return std::move(findings_);
    }

private:
    void gather(const Quest& quest) {
        if (quest.stages.size() > max_quest_stages) {
            xcore::fail(xcore::ErrorCode::too_large, "the quest '", quest.name, "' has more than ",
                        max_quest_stages, " stages");
        }
        quests_.add(quest.name);
        NamesInQuest& names = inside_[quest.name];
        names.has_stages = !quest.stages.empty();
        names.targets.add(quest_success);
        names.targets.add(quest_failure);
        for (const QuestStage& stage : quest.stages) {
            names.stages.add(stage.name);
            names.targets.add(stage.name);
            for (const QuestObjective& objective : stage.objectives) {
                names.objectives.add(objective.full_name());
            }
        }
        for (const DialogueLine& line : quest.dialogue) {
            names.lines.add(line.name);
        }
    }

    void report(std::string message) {
        if (room_ > 0) {
            --room_;
            findings_.push_back({place_.quest, place_.stage, place_.line, std::move(message)});
        }
    }

    void look_up(const KnownNames& known, std::string_view name, std::string_view kind) {
        if (room_ == 0 || !known.complete || known.index.find(name)) {
            return;
        }
        name = name.substr(0, 2 * max_quest_name_bytes);
        const std::size_t cost = name.size() * known.letters;
        if (cost > comparisons_) {
            report(xcore::concat("there is no ", kind, " called '", name, "'"));
            return;
        }
        comparisons_ -= cost;
        try {
            static_cast<void>(known.index.at(name, kind));
        } catch (const xcore::Error& error) {
            report(error.what());
        }
    }

    // Returns null for an unknown quest.
    NamesInQuest* look_up_quest(const std::string& name) {
        const std::string& meant = name.empty() ? place_.quest : name;
        look_up(quests_, meant, "quest");
        const auto found = inside_.find(meant);
        return found != inside_.end() ? &found->second : nullptr;
    }

    // A name that starts with one of two signs is a note, or belongs to a tool.
    void look_up_fields(const xcore::Value& unknown, const xcore::Type& type) {
        if (!unknown.is_map() || room_ == 0) {
            return;
        }
        const KnownNames fields(detail::names_in_file(type));
        for (const xcore::Value::Member& member : unknown.as_map()) {
            if (!member.name.starts_with('_') && !member.name.starts_with('$')) {
                look_up(fields, member.name, type.name + " field");
            }
        }
    }

    template <typename Part>
    void walk(const std::vector<Part>& parts) {
        for (const Part& part : parts) {
            walk(part);
            look_up_fields(part.unknown, xcore::type_of<Part>());
        }
    }

    void walk(const QuestCondition& condition) {
        using enum ConditionKind;
        const ConditionKind kind = condition.kind;
        walk(condition.of);
        if (kind == unstarted || kind == active || kind == succeeded || kind == failed) {
            look_up_quest(condition.target);
        } else if (kind == stage || kind == visited || kind == done) {
            if (const NamesInQuest* names = look_up_quest(condition.quest)) {
                look_up(kind == done ? names->objectives : names->stages, condition.target,
                        kind == done ? "objective" : "stage");
            }
        } else if (kind == flag) {
            look_up(flags_, condition.target, "flag");
        } else if (kind == event) {
            look_up(events_, condition.target, "event");
        } else if (kind == item || kind == defeated) {
            look_up(objects_, condition.target, "object");
        } else if (kind == call) {
            look_up(conditions_, condition.target, "condition");
        }
    }

    void walk(const QuestAction& action) {
        switch (action.kind) {
        case QuestActionKind::give:
            objects_.add(action.target);
            break;
        case QuestActionKind::take:
            look_up(objects_, action.target, "object");
            break;
        case QuestActionKind::set:
        case QuestActionKind::add:
            flags_.add(action.target);
            break;
        case QuestActionKind::clear:
            look_up(flags_, action.target, "flag");
            break;
        case QuestActionKind::report:
            events_.add(action.target);
            break;
        case QuestActionKind::start:
            if (const auto* names = look_up_quest(action.target);
                names != nullptr && !names->has_stages) {
                report("the quest '" + action.target + "' has no stages, so it cannot start");
            }
            break;
        case QuestActionKind::go_to:
            if (NamesInQuest* names = look_up_quest(action.quest)) {
                look_up(names->targets, action.target, "stage");
                if (is_gathering_ && !action.quest.empty() && action.quest != place_.quest) {
                    names->moves.push_back(action.target);
                }
            }
            break;
        case QuestActionKind::call:
            look_up(actions_, action.target, "action");
        }
    }

    void walk(const QuestBranch& branch) {
        const NamesInQuest& own = inside_[place_.quest];
        const bool is_in_line = !place_.line.empty();
        walk(branch.conditions);
        look_up(is_in_line ? own.lines : own.targets, branch.to, is_in_line ? "line" : "stage");
    }

    void walk(const QuestObjective& objective) {
        const bool is_event = objective.kind == ObjectiveKind::event;
        look_up(is_event ? events_ : objects_, objective.target, is_event ? "event" : "object");
        if (objective.marker && !objective.marker->empty()) {
            look_up(objects_, *objective.marker, "object");
        }
        walk(objective.actions);
    }

    void walk(const QuestStage& stage) {
        place_.stage = stage.name;
        walk(stage.actions);
        walk(stage.objectives);
        walk(stage.next);
    }

    void walk(const DialogueChoice& choice) {
        walk(choice.conditions);
        walk(choice.actions);
        walk(choice.next);
    }

    void walk(const DialogueLine& line) {
        place_.line = line.name;
        if (!line.with.empty()) {
            look_up(objects_, line.with, "object");
        }
        walk(line.conditions);
        walk(line.actions);
        walk(line.choices);
        walk(line.next);
    }

    void walk(const Quest& quest) {
        place_ = {.quest = quest.name};
        look_up_fields(quest.unknown, xcore::type_of<Quest>());
        if (quest.stages.empty() && (quest.autostart || !quest.starts_if.empty())) {
            report("it has no stages, so it cannot start");
        }
        walk(quest.starts_if);
        walk(quest.fails_if);
        walk(quest.rewards);
        walk(quest.stages);
        place_.stage.clear();
        walk(quest.dialogue);
    }

    KnownNames conditions_, actions_, objects_, flags_, events_, quests_;
    std::map<std::string, NamesInQuest> inside_;
    bool is_gathering_ = true;
    std::size_t room_ = 0;  // For findings in this quest. There is none while names are gathered.
    std::size_t comparisons_ = most_comparisons;
    QuestFinding place_;
    std::vector<QuestFinding> findings_;
};

}  // namespace

std::string QuestFinding::text() const {
    return xcore::concat("quest '", quest, "': ", stage.empty() ? "" : "stage '" + stage + "': ",
                         line.empty() ? "" : "line '" + line + "': ", message);
}

std::vector<QuestFinding> check_quests(std::span<const Quest* const> quests,
                                       const QuestNames& names) {
    return NameCheck(names).run(quests);
}

}  // namespace xgame

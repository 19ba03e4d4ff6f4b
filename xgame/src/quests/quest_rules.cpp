#include <xgame/quests/quest_rules.hpp>

#include <xgame/objects.hpp>

#include <xcore/error.hpp>
#include <xcore/profile.hpp>

#include "quests/quest_file.hpp"
#include "quests/quest_machine.hpp"

namespace xgame {
namespace {

using detail::QuestMachine;

constexpr int max_mod_calls = 1024;

void check_quest_name(std::string_view name, const char* kind) {
    if (name.empty() || name.size() > max_quest_name_bytes) {
        xcore::reject("the name of ", kind, " must have 1 to ", max_quest_name_bytes,
                      " bytes, but has ", name.size());
    }
}

void check_not_negative(int count) {
    if (count < 0) {
        xcore::reject("a count cannot be ", count);
    }
}

template <typename Function>
void supply(QuestMachine::Supplies<Function>& supplies, std::string name, Function function,
            std::string owner) {
    check_quest_name(name, "a condition or an action");
    if (!function) {
        xcore::reject("the function for '", name, "' is empty");
    }
    const auto old = supplies.find(name);
    if (old != supplies.end() && !owner.empty() && old->second.owner != owner) {
        xcore::reject(
            "'", name, "' belongs to ",
            old->second.owner.empty() ? "the game" : "the mod '" + old->second.owner + "'");
    }
    if (old == supplies.end() && !owner.empty() &&
        std::ranges::count_if(supplies, [&](const auto& known) {
            return known.second.owner == owner;
        }) >= max_mod_calls) {
        xcore::fail(xcore::ErrorCode::too_large, "a mod may add at most ", max_mod_calls,
                    " conditions, and as many actions");
    }
    supplies[std::move(name)] = {std::make_shared<Function>(std::move(function)), std::move(owner)};
}

template <typename Function>
void add_names(QuestNames::List& list, const QuestMachine::Supplies<Function>& supplies) {
    std::vector<std::string>& names = list ? *list : list.emplace();
    for (const auto& known : supplies) {
        names.push_back(known.first);
    }
}

}  // namespace

QuestRules::QuestRules(Objects& objects)
    : machine_(std::make_unique<QuestMachine>(*this, objects)) {
    objects.add_types<QuestLog>();
    objects
        .add_messages<QuestStarted, QuestAdvanced, ObjectiveDone, QuestEnded, QuestItemChanged>();
}

QuestRules::~QuestRules() = default;

void QuestRules::add(Quest quest) {
    machine_->check_may_change();
    check_quest_name(quest.name, "a quest");
    xcore::with_context("quest '" + quest.name + "'", [&] { detail::validate_quest(quest); });
    if (machine_->quests.size() >= max_quests && find(quest.name) == nullptr) {
        xcore::fail(xcore::ErrorCode::too_large, "there are ", max_quests, " quests already");
    }
    for (QuestStage& stage : quest.stages) {
        for (QuestObjective& objective : stage.objectives) {
            objective.name = objective.full_name();
        }
    }
    const auto added = std::make_shared<const Quest>(std::move(quest));
    machine_->quests[added->name] = added;
    machine_->warned.clear();
}

void QuestRules::remove(std::string_view quest) {
    machine_->check_may_change();
    machine_->quests.erase(std::string(quest));
}

const Quest* QuestRules::find(std::string_view quest) const {
    const auto found = machine_->quests.find(quest);
    return found != machine_->quests.end() ? found->second.get() : nullptr;
}

void QuestRules::add_condition(std::string name, Condition condition, std::string owner) {
    machine_->check_may_change();
    supply(machine_->conditions, std::move(name), std::move(condition), std::move(owner));
}

void QuestRules::add_action(std::string name, Action action, std::string owner) {
    supply(machine_->actions, std::move(name), std::move(action), std::move(owner));
}

std::vector<QuestFinding> QuestRules::check(QuestNames names) const {
    add_names(names.conditions, machine_->conditions);
    add_names(names.actions, machine_->actions);
    std::vector<const Quest*> quests;
    quests.reserve(machine_->quests.size());
    for (const auto& known : machine_->quests) {
        quests.push_back(known.second.get());
    }
    return check_quests(quests, names);
}

bool QuestRules::start(std::string_view quest, Object player) {
    return machine_->change({player}, [&] { return machine_->start(machine_->quest(quest)); });
}

bool QuestRules::go_to(std::string_view quest, std::string_view stage, Object player) {
    return machine_->change({player},
                            [&] { return machine_->go_to(machine_->quest(quest), stage); });
}

void QuestRules::report(ObjectiveKind kind, std::string_view name, int count, Object player) {
    check_quest_name(name, "what is reported");
    check_not_negative(count);
    machine_->change({player}, [&] {
        machine_->report(kind, std::string(name), count);  // The name may lie in the log.
        return true;
    });
}

bool QuestRules::take(std::string_view item, int count, Object player) {
    check_not_negative(count);
    return items(item) >= count && machine_->change({player}, [&] {
        machine_->take(item, count);
        return true;
    });
}

void QuestRules::set_flag(std::string_view flag, int value) {
    check_quest_name(flag, "a flag");
    machine_->change({}, [&] {
        machine_->set_flag(flag, value);
        return true;
    });
}

bool QuestRules::talk(Object player, std::string_view with, Object other) {
    check_quest_name(with, "who is talked to");
    return machine_->change({player, other, std::string(with)}, [&] { return machine_->talk(); });
}

bool QuestRules::choose(Object player, const DialogueAnswer& answer) {
    const Conversation* open = conversation(player);
    return open != nullptr && machine_->change({player, open->other, open->with},
                                               [&] { return machine_->choose(answer); });
}

void QuestRules::update() {
    const xcore::ProfileScope scope("Quest rules");
    if (!machine_->quests.empty() || !log().conversations.empty()) {
        machine_->change({}, [] { return true; });
    }
}

const QuestLog& QuestRules::log() const {
    return machine_->log();
}

QuestStatus QuestRules::status(std::string_view quest) const {
    const QuestProgress* progress = detail::find_sorted(log().quests, quest);
    return progress != nullptr ? progress->status : QuestStatus::unstarted;
}

std::string_view QuestRules::stage(std::string_view quest) const {
    const QuestProgress* progress = detail::find_sorted(log().quests, quest);
    const bool is_active = progress != nullptr && progress->status == QuestStatus::active;
    return is_active ? std::string_view(progress->stage) : std::string_view();
}

int QuestRules::flag(std::string_view name) const {
    return detail::tally_of(log().flags, name);
}

int QuestRules::items(std::string_view item) const {
    return detail::tally_of(log().items, item);
}

const Conversation* QuestRules::conversation(Object player) const {
    const std::vector<Conversation>& open = log().conversations;
    const auto found = std::ranges::find(open, player, &Conversation::player);
    return found != open.end() ? &*found : nullptr;
}

const std::vector<JournalEntry>& QuestRules::journal() const {
    return machine_->journal();
}

}  // namespace xgame

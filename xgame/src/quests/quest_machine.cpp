#include "quests/quest_machine.hpp"

#include <xgame/objects.hpp>

#include <xcore/detail/name_index.hpp>
#include <xcore/error.hpp>
#include <xcore/fields/fields.hpp>
#include <xcore/log.hpp>

namespace xgame::detail {
namespace {

constexpr int most_inner_calls = 10'000;
constexpr std::size_t most_warnings = 1000;

}  // namespace

bool QuestMachine::change(Cause cause, const std::function<bool()>& begin) {
    check_may_change();
    if (log_ != nullptr) {
        if (++inner_calls_ > most_inner_calls) {
            xcore::fail(xcore::ErrorCode::too_large, "actions and handlers have made ",
                        most_inner_calls, " calls to the quests, so they seem to go in a circle");
        }
        const Setting<Cause> inner(cause_, cause.player || !cause.with.empty() ? cause : cause_);
        return begin();
    }
    if (!rules_.before_change()) {
        return false;
    }
    if (objects_.count<QuestLog>() == 0) {
        objects_.spawn(QuestLog{});
    }
    // Inside `each`, the log is not destroyed, and the game can be neither saved nor loaded.
    std::optional<bool> result;
    objects_.each<QuestLog>([&](Object /*owner*/, QuestLog& first) {
        if (!result) {
            const Setting<QuestLog*> changing(log_, &first);
            cause_ = std::move(cause);
            inner_calls_ = 0;
            entered_.clear();
            result = begin();
            settle();
        }
    });
    return result.value_or(false);
}

void QuestMachine::check_may_change() const {
    if (is_asking_) {
        xcore::reject("a condition may only read the quests; change them from an action");
    }
}

const QuestLog& QuestMachine::log() const {
    static const QuestLog empty;
    const QuestLog* found =
        log_ != nullptr ? log_ : objects_.find<const QuestLog>(objects_.first<QuestLog>());
    return found != nullptr ? *found : empty;
}

QuestMachine::QuestPointer QuestMachine::quest(std::string_view name) const {
    const auto found = quests.find(name);
    if (found == quests.end()) {
        xcore::detail::NameIndex names;
        for (const auto& known : quests) {
            names.push_back(known.first);
        }
        static_cast<void>(names.at(name.substr(0, max_quest_name_bytes + 1), "quest"));
    }
    return found->second;
}

void QuestMachine::check_has_stage(const Quest& quest, std::string_view stage) {
    if (stage != quest_success && stage != quest_failure && quest.find_stage(stage) == nullptr) {
        xcore::detail::NameIndex names;
        names.push_back(quest_success);
        names.push_back(quest_failure);
        for (const QuestStage& known : quest.stages) {
            names.push_back(known.name);
        }
        static_cast<void>(names.at(stage.substr(0, max_quest_name_bytes + 1), "stage"));
    }
}

void QuestMachine::settle() {
    advance_all();
    while (!replies_.empty()) {
        run(replies_);
        advance_all();
    }
    refresh_conversations();
}

void QuestMachine::run(std::deque<Job>& queue) {
    while (!queue.empty()) {
        const Job job = std::move(queue.front());
        queue.pop_front();
        cause_ = job.cause;
        try {
            job.work();
        } catch (const std::exception& error) {
            warn(job.quest, error.what());
        }
    }
}

void QuestMachine::queue(std::string quest, std::function<void()> work) {
    jobs_.push_back({std::move(work), std::move(quest), cause_});
}

void QuestMachine::queue_actions(const QuestPointer& quest, const std::string& place,
                                 const std::vector<QuestAction>& list, bool is_trade) {
    std::vector<std::string> keys;  // They are spent last, since a list may give one item twice.
    for (const QuestAction& action : list) {
        if (action.once.value_or(action.kind == QuestActionKind::give && !is_trade)) {
            keys.push_back(xcore::concat(place, '/', xcore::to_value(action.kind).as_text(), ' ',
                                         action.target));
            if (is_spent(*quest, keys.back())) {
                continue;
            }
        }
        queue(quest->name, [this, quest, &action] { act(quest, action); });
    }
    for (const std::string& key : keys) {
        spend(*quest, key);
    }
}

void QuestMachine::act(const QuestPointer& quest, const QuestAction& action) {
    const std::string& target = action.target;
    switch (action.kind) {
    case QuestActionKind::give:
        report(ObjectiveKind::collect, target, action.count);
        break;
    case QuestActionKind::take:
        take(target, std::min(action.count, tally_of(log_->items, target)));
        break;
    case QuestActionKind::set:
        set_flag(target, action.count);
        break;
    case QuestActionKind::add:
        set_flag(target, std::int64_t{tally_of(log_->flags, target)} + action.count);
        break;
    case QuestActionKind::clear:
        set_flag(target, 0);
        break;
    case QuestActionKind::start:
        start(this->quest(target));
        break;
    case QuestActionKind::go_to:
        go_to(action.quest.empty() ? quest : this->quest(action.quest), target);
        break;
    case QuestActionKind::report:
        report(ObjectiveKind::event, target, action.count);
        break;
    case QuestActionKind::call: {
        const auto found = actions.find(target);
        if (found == actions.end()) {
            xcore::fail(xcore::ErrorCode::not_found, "there is no action called '", target, "'");
        }
        const auto function = found->second.function;
        xcore::with_context(xcore::concat("the action '", target, "'"), [&] {
            (*function)({quest->name, action.with, cause_.player, cause_.other});
        });
    }
    }
}

void QuestMachine::report(ObjectiveKind kind, std::string_view name, int count) {
    const auto add_to = [&](std::vector<Tally>& tallies) {
        set_tally(tallies, name, std::int64_t{tally_of(tallies, name)} + count);
    };
    if (kind == ObjectiveKind::reach || kind == ObjectiveKind::talk) {
        for (const auto& known : quests) {
            credit(*known.second, kind, name, count);
        }
    } else if (kind != ObjectiveKind::collect) {
        add_to(kind == ObjectiveKind::defeat ? log_->defeated : log_->events);
    } else if (count > 0) {
        add_to(log_->collected);
        add_to(log_->items);
        queue("", [this, message = QuestItemChanged{std::string(name), count, cause_.player}] {
            objects_.broadcast(message);
        });
    }
}

void QuestMachine::take(std::string_view item, int count) {
    if (count > 0) {
        queue("", [this, message = QuestItemChanged{std::string(item), -count, cause_.player}] {
            objects_.broadcast(message);
        });
        set_tally(log_->items, item, tally_of(log_->items, item) - count);
    }
}

void QuestMachine::set_flag(std::string_view flag, std::int64_t value) {
    set_tally(log_->flags, flag, value);
}

void QuestMachine::set_tally(std::vector<Tally>& tallies, std::string_view name,
                             std::int64_t count) {
    const Tally* old = find_sorted(tallies, name);
    if (count == 0) {
        if (old != nullptr) {
            tallies.erase(tallies.begin() + (old - tallies.data()));
        }
    } else if (old == nullptr && tallies.size() >= max_quest_tallies) {
        warn("", xcore::concat("the log has ", max_quest_tallies,
                               " names of one kind, so it "
                               "leaves out new ones"));
    } else {
        add_sorted(tallies, name).count =
            static_cast<int>(std::clamp<std::int64_t>(count, -max_quest_count, max_quest_count));
    }
}

bool QuestMachine::is_spent(const Quest& quest, std::string_view key) const {
    const QuestProgress* progress = find_sorted(log_->quests, quest.name);
    return progress != nullptr && tally_of(progress->spent, key) != 0;
}

void QuestMachine::spend(const Quest& quest, std::string_view key) {
    add_sorted(add_sorted(log_->quests, quest.name).spent, key).count = 1;
}

void QuestMachine::warn(std::string_view quest, std::string_view problem) {
    const std::string message = quest.empty() ? xcore::concat("quests: ", problem)
                                              : xcore::concat("quest '", quest, "': ", problem);
    if (warned.size() < most_warnings && warned.insert(message).second) {
        xcore::log(xcore::LogLevel::warning, message);
    }
}

}  // namespace xgame::detail

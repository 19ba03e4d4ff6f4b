// Conversations. The log holds what each player sees, so that a client can show it without asking
// any condition. Here that is worked out anew after every change, and before every answer.

#include "quests/quest_machine.hpp"

#include <xgame/objects.hpp>

namespace xgame::detail {
namespace {

// FNV-1a, which is the same on every system, as saves need.
std::uint32_t hash_of_text(std::string_view text) {
    std::uint32_t hash = 2'166'136'261U;
    for (const char letter : text) {
        hash = (hash ^ static_cast<unsigned char>(letter)) * 16'777'619U;
    }
    return hash;
}

bool is_take(const QuestAction& action) {
    return action.kind == QuestActionKind::take;
}

bool can_pay(const QuestLog& log, const std::vector<QuestAction>& actions) {
    return std::ranges::all_of(actions, [&](const QuestAction& action) {
        std::int64_t price = 0;
        for (const QuestAction& other : actions) {
            price += is_take(other) && other.target == action.target ? other.count : 0;
        }
        return !is_take(action) || price <= tally_of(log.items, action.target);
    });
}

const std::string& topic_of(const Quest& quest, const DialogueLine& line) {
    if (!line.topic.empty()) {
        return line.topic;
    }
    return quest.title.empty() ? quest.name : quest.title;
}

auto conversation_of(QuestLog& log, Object player) {
    return std::ranges::find(log.conversations, player, &Conversation::player);
}

}  // namespace

const std::string& QuestMachine::key_of(const DialogueLine& line, const DialogueChoice* choice) {
    key_.assign("line ").append(line.name);
    if (choice != nullptr) {
        key_.append("/").append(choice->name);
        key_.append(choice->name.empty() ? std::to_string(hash_of_text(choice->text)) : "");
    }
    return key_;
}

bool QuestMachine::may_say(const Quest& quest, const DialogueLine& line, const Conversation& talk) {
    return !(line.once && is_spent(quest, key_of(line))) &&
           hold(quest, line.conditions, talk.player, talk.other);
}

bool QuestMachine::may_pick(const Offer& offer, const Conversation& talk) {
    const DialogueChoice& choice = *offer.choice;
    return !(choice.once && is_spent(*offer.quest, key_of(*offer.line, &choice))) &&
           can_pay(*log_, choice.actions) &&
           hold(*offer.quest, choice.conditions, talk.player, talk.other);
}

// Each quest offers its first line that fits.
void QuestMachine::find_topics(const Conversation& talk) {
    offers_.clear();
    for (const bool fallback : {false, true}) {
        for (const auto& known : quests) {
            const Quest& quest = *known.second;
            const auto found = std::ranges::find_if(quest.dialogue, [&](const DialogueLine& line) {
                return line.with == talk.with && line.fallback == fallback &&
                       may_say(quest, line, talk);
            });
            if (found != quest.dialogue.end()) {
                offers_.push_back({known.second, &*found});
            }
        }
        if (!offers_.empty()) {
            return;
        }
    }
}

// Fills `offers_` too. Returns false if the conversation cannot go on.
bool QuestMachine::refresh(Conversation& talk) {
    if ((talk.player && !objects_.alive(talk.player)) ||
        (talk.other && !objects_.alive(talk.other)) || talk.with.empty()) {
        return false;
    }
    bool has_changed = talk.turn == 0;
    const auto show = [&](std::string& shown, const std::string& text) {
        has_changed = has_changed || shown != text;
        shown = text;
    };
    if (talk.quest.empty()) {
        find_topics(talk);
    } else {
        const auto quest = quests.find(talk.quest);
        const auto* line = quest != quests.end() ? quest->second->find_line(talk.line) : nullptr;
        if (line == nullptr) {
            return false;
        }
        show(talk.text, line->text);
        offers_.clear();
        for (const DialogueChoice& choice : line->choices) {
            if (const Offer offer{quest->second, line, &choice}; may_pick(offer, talk)) {
                offers_.push_back(offer);
            }
        }
    }
    has_changed = has_changed || talk.choices.size() != offers_.size();
    talk.choices.resize(offers_.size());
    for (std::size_t index = 0; index < offers_.size(); ++index) {
        const auto& [quest, line, choice] = offers_[index];
        show(talk.choices[index], choice != nullptr ? choice->text : topic_of(*quest, *line));
    }
    talk.turn = has_changed ? ++log_->clock : talk.turn;
    return !talk.quest.empty() || !offers_.empty();
}

void QuestMachine::refresh_conversations() {
    std::vector<Conversation>& open = log_->conversations;
    for (auto talk = open.begin(); talk != open.end();) {
        talk = refresh(*talk) ? talk + 1 : open.erase(talk);
    }
}

void QuestMachine::say(Conversation talk, const QuestPointer& quest, const DialogueLine& line) {
    if (talk.quest.empty()) {
        talk.quest = quest->name;
        talk.began = log_->clock;
    }
    talk.line = line.name;
    talk.speaker = line.speaker.empty() ? talk.speaker : line.speaker;
    talk.turn = 0;
    if (line.once) {
        spend(*quest, key_of(line));
    }
    queue_actions(quest, key_of(line), line.actions);
    if (refresh(talk)) {
        log_->conversations.push_back(std::move(talk));
    }
}

void QuestMachine::follow(Conversation talk, const QuestPointer& quest,
                          const std::vector<QuestBranch>& next) {
    for (const QuestBranch& branch : next) {
        const DialogueLine* line = quest->find_line(branch.to);
        if (line == nullptr) {
            warn(quest->name, xcore::concat("there is no line called '", branch.to, "'"));
        } else if (hold(*quest, branch.conditions, talk.player, talk.other) &&
                   may_say(*quest, *line, talk)) {
            // An action may have begun another conversation, which then wins.
            if (conversation_of(*log_, talk.player) == log_->conversations.end()) {
                say(std::move(talk), quest, *line);
            }
            return;
        }
    }
    // A talk does not count for a stage that began during it.
    const QuestProgress* progress = find_sorted(log_->quests, quest->name);
    if (progress != nullptr && progress->moved <= talk.began) {
        credit(*quest, ObjectiveKind::talk, talk.with, 1);
    }
}

bool QuestMachine::talk() {
    Conversation talk{.player = cause_.player,
                      .other = cause_.other,
                      .with = cause_.with,
                      .speaker = cause_.with};
    if ((talk.player && !objects_.alive(talk.player)) ||
        (talk.other && !objects_.alive(talk.other))) {
        return false;
    }
    if (const auto old = conversation_of(*log_, talk.player); old != log_->conversations.end()) {
        if (old->with == talk.with && old->other == talk.other) {
            return true;
        }
        log_->conversations.erase(old);
    }
    find_topics(talk);
    for (const auto& known : quests) {
        if (std::ranges::count(offers_, known.second, &Offer::quest) == 0) {
            credit(*known.second, ObjectiveKind::talk, talk.with, 1);
        }
    }
    if (offers_.empty()) {
        return false;
    }
    const Offer first = offers_[0];
    talk.speaker = first.line->speaker.empty() ? talk.with : first.line->speaker;
    if (offers_.size() == 1) {
        say(std::move(talk), first.quest, *first.line);
    } else if (refresh(talk)) {
        log_->conversations.push_back(std::move(talk));
    }
    return true;
}

bool QuestMachine::choose(const DialogueAnswer& answer) {
    const auto open = conversation_of(*log_, cause_.player);
    if (open == log_->conversations.end()) {
        return false;
    }
    const std::uint32_t turn = answer.turn != 0 ? answer.turn : open->turn;
    if (!refresh(*open) || open->turn != turn || answer.choice < DialogueAnswer::leave ||
        answer.choice >= std::max(static_cast<int>(offers_.size()), 1)) {
        return false;
    }
    Conversation talk = std::move(*open);
    log_->conversations.erase(open);
    const bool leaves = answer.choice == DialogueAnswer::leave;
    Offer offer;
    if (offers_.empty()) {
        offer.quest = quest(talk.quest);
        offer.line = offer.quest->find_line(talk.line);
    } else if (!leaves) {
        offer = offers_[static_cast<std::size_t>(answer.choice)];
    }
    // Whoever walks away from the last line has heard it all.
    if (offer.line == nullptr || (leaves && !offer.line->next.empty())) {
        return true;
    }
    if (talk.quest.empty()) {
        say(std::move(talk), offer.quest, *offer.line);
        return true;
    }
    if (const DialogueChoice* choice = offer.choice) {
        if (choice->once) {
            spend(*offer.quest, key_of(*offer.line, choice));
        }
        queue_actions(offer.quest, key_of(*offer.line, choice), choice->actions,
                      std::ranges::any_of(choice->actions, is_take));
    }
    const auto reply = [this, talk, offer] {
        follow(talk, offer.quest, offer.choice != nullptr ? offer.choice->next : offer.line->next);
    };
    replies_.push_back({reply, offer.quest->name, cause_});
    return true;
}

}  // namespace xgame::detail

// The field tables of the log, the journal and the messages. What only the rules need is not sent
// to clients.

#include <xgame/quests/quest_rules.hpp>

#include <xcore/fields/field_table.hpp>

namespace xgame {

void describe(xcore::FieldTable<QuestStatus>& table) {
    table.name("quest_status").values({"unstarted", "active", "succeeded", "failed"});
}

void describe(xcore::FieldTable<Tally>& table) {
    table.name("tally")
        .field("name", &Tally::name, {.replicated = true})
        .field("count", &Tally::count, {.replicated = true});
}

void describe(xcore::FieldTable<ObjectiveProgress>& table) {
    table.name("objective_progress")
        .field("name", &ObjectiveProgress::name, {.replicated = true})
        .field("count", &ObjectiveProgress::count, {.replicated = true})
        .field("done", &ObjectiveProgress::done, {.replicated = true})
        .field("base", &ObjectiveProgress::base);
}

void describe(xcore::FieldTable<QuestProgress>& table) {
    table.name("quest_progress")
        .field("name", &QuestProgress::name, {.replicated = true})
        .field("status", &QuestProgress::status, {.replicated = true})
        .field("stage", &QuestProgress::stage, {.replicated = true})
        .field("objectives", &QuestProgress::objectives, {.replicated = true})
        .field("visited", &QuestProgress::visited, {.replicated = true})
        .field("started", &QuestProgress::started, {.replicated = true})
        .field("moved", &QuestProgress::moved)
        .field("next", &QuestProgress::next)
        .field("counted", &QuestProgress::counted)
        .field("spent", &QuestProgress::spent);
}

void describe(xcore::FieldTable<Conversation>& table) {
    table.name("conversation")
        .field("player", &Conversation::player, {.replicated = true})
        .field("other", &Conversation::other, {.replicated = true})
        .field("with", &Conversation::with, {.replicated = true})
        .field("speaker", &Conversation::speaker, {.replicated = true})
        .field("text", &Conversation::text, {.replicated = true})
        .field("choices", &Conversation::choices, {.replicated = true})
        .field("turn", &Conversation::turn, {.replicated = true})
        .field("quest", &Conversation::quest, {.replicated = true})
        .field("line", &Conversation::line, {.replicated = true})
        .field("began", &Conversation::began);
}

void describe(xcore::FieldTable<DialogueAnswer>& table) {
    table.name("dialogue_answer")
        .field("choice", &DialogueAnswer::choice)
        .field("turn", &DialogueAnswer::turn);
}

void describe(xcore::FieldTable<QuestLog>& table) {
    table.name("quest_log")
        .internal()
        .field("quests", &QuestLog::quests, {.replicated = true})
        .field("flags", &QuestLog::flags, {.replicated = true})
        .field("items", &QuestLog::items, {.replicated = true})
        .field("collected", &QuestLog::collected)
        .field("defeated", &QuestLog::defeated)
        .field("events", &QuestLog::events)
        .field("conversations", &QuestLog::conversations, {.replicated = true})
        .field("clock", &QuestLog::clock);
}

void describe(xcore::FieldTable<QuestStarted>& table) {
    table.name("quest_started").field("quest", &QuestStarted::quest);
}

void describe(xcore::FieldTable<QuestAdvanced>& table) {
    table.name("quest_advanced")
        .field("quest", &QuestAdvanced::quest)
        .field("stage", &QuestAdvanced::stage);
}

void describe(xcore::FieldTable<ObjectiveDone>& table) {
    table.name("objective_done")
        .field("quest", &ObjectiveDone::quest)
        .field("objective", &ObjectiveDone::objective);
}

void describe(xcore::FieldTable<QuestEnded>& table) {
    table.name("quest_ended")
        .field("quest", &QuestEnded::quest)
        .field("succeeded", &QuestEnded::succeeded);
}

void describe(xcore::FieldTable<QuestItemChanged>& table) {
    table.name("quest_item_changed")
        .field("item", &QuestItemChanged::item)
        .field("change", &QuestItemChanged::change)
        .field("player", &QuestItemChanged::player);
}

void describe(xcore::FieldTable<JournalObjective>& table) {
    table.name("journal_objective")
        .field("text", &JournalObjective::text)
        .field("count", &JournalObjective::count)
        .field("needed", &JournalObjective::needed)
        .field("done", &JournalObjective::done)
        .field("optional", &JournalObjective::optional)
        .field("marker", &JournalObjective::marker);
}

void describe(xcore::FieldTable<JournalEntry>& table) {
    table.name("journal_entry")
        .field("quest", &JournalEntry::quest)
        .field("title", &JournalEntry::title)
        .field("summary", &JournalEntry::summary)
        .field("status", &JournalEntry::status)
        .field("story", &JournalEntry::story)
        .field("objectives", &JournalEntry::objectives);
}

}  // namespace xgame

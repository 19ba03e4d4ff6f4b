#include "quest/quest_document.hpp"

#include <xcore/fields/fields.hpp>
#include <xcore/files/files.hpp>
#include <xworld/components/identity.hpp>

#include "core/files.hpp"
#include "core/session.hpp"
#include "quest/quest_cards.hpp"

#include <algorithm>
#include <set>

namespace xeditor {
namespace {

using xgame::DialogueLine;
using xgame::Quest;
using xgame::QuestStage;

// The editor keeps its own data under this name, which a game takes for a note.
constexpr std::string_view note_name = "_editor";
constexpr int note_version = 1;

std::string trimmed_name(const std::string& name) {
    const std::size_t first = std::min(name.find_first_not_of(' '), name.size());
    return name.substr(first, name.find_last_not_of(' ') + 1 - first);
}

std::string key_in_note(const QuestDocument& document, Object object) {
    static constexpr std::array kinds{"", "", "stage ", "line "};
    return kinds[static_cast<std::size_t>(document.card(object).kind)] + document.name_of(object);
}

// It is a component, so that recovered work still knows what its file would lose.
struct QuestLosses {
    std::vector<std::string> sentences{};
};

void describe(xcore::FieldTable<QuestLosses>& table) {
    table.name("losses").internal().field("sentences", &QuestLosses::sentences);
}

// Mends what is typed on the way to something better, and what a file may not hold.
void mend_part(xcore::AnyRef part) {
    for (const std::string_view field : {"name", "with", "quest", "target", "to", "text"}) {
        auto* text = part_as<std::string>(member_of(part, field));
        if (text == nullptr) {
            continue;
        }
        const bool is_needed =
            field == "target" || field == "to" || (field == "text" && part.type->name == "choice");
        *text = field == "text" ? *text : trimmed_name(*text);
        *text = is_needed && text->empty() ? "?" : *text;
    }
    if (auto* action = part_as<xgame::QuestAction>(part);
        action != nullptr && named_by(part, "target") != "flag") {
        action->count = std::max(action->count, 0);
    }
    if (auto* stage = part_as<QuestStage>(part)) {
        std::set<std::string> names;
        for (xgame::QuestObjective& objective : stage->objectives) {
            mend_part(objective);
            objective.count = objective.kind == xgame::ObjectiveKind::reach ? 1 : objective.count;
            const std::string stem = objective.full_name();
            for (int number = 2; !names.insert(objective.full_name()).second; ++number) {
                objective.name = xcore::concat(stem, " ", number);
            }
        }
    }
}

}  // namespace

void describe(xcore::FieldTable<CardKind>& table) {
    table.values({"quest", "end", "stage", "line"});
}

void describe(xcore::FieldTable<QuestCard>& table) {
    table.name("card").internal().field("kind", &QuestCard::kind).field("at", &QuestCard::at);
    table.field("name", &QuestCard::name).field("order", &QuestCard::order);
    table.field("opened_as", &QuestCard::opened_as);
}

void describe(xcore::FieldTable<QuestSetting>& table) {
    table.name("setting").field("level", &QuestSetting::level);
    table.field("spawned", &QuestSetting::spawned);
}

QuestDocument::QuestDocument(Session& its_session) : Document(its_session, {}) {
    objects.add_types<Quest, QuestStage, DialogueLine, QuestCard, QuestSetting, QuestLosses>();
}

std::vector<Object> QuestDocument::cards(CardKind which) const {
    std::vector<Object> found = objects.all();
    std::erase_if(found, [&](Object object) { return card(object).kind != which; });
    std::ranges::sort(found, {}, [&](Object object) { return card(object).order; });
    return found;
}

xcore::AnyRef QuestDocument::part_of(Object object) {
    static constexpr std::array types{"quest", "quest", "stage", "line"};
    return objects.edit(object, objects.type(types[static_cast<std::size_t>(card(object).kind)]));
}

std::string QuestDocument::free_name(CardKind which, const std::string& name, Object own) const {
    std::set<std::string_view> taken{xgame::quest_success, xgame::quest_failure};
    for (const Object other : cards(which)) {
        taken.insert(other != own ? std::string_view(name_of(other)) : "");
    }
    std::string result = name;
    for (int number = 2; taken.contains(result); ++number) {
        result =
            xcore::concat(name.substr(0, name.find_last_not_of("_0123456789") + 1), "_", number);
    }
    return result;
}

Object QuestDocument::add_card(CardKind which, const std::string& name, glm::vec2 at) {
    const std::string own = free_name(which, name, {});
    const auto order = static_cast<std::int64_t>(objects.next_id());
    const Object object = objects.spawn(QuestCard{which, own, at, order});
    if (which == CardKind::stage) {
        objects.add(object, QuestStage{.name = own});
    } else {
        objects.add(object, DialogueLine{.name = own});
    }
    return object;
}

void QuestDocument::take_apart(Quest quest) {
    std::vector<QuestStage> stages = std::exchange(quest.stages, {});
    std::vector<DialogueLine> lines = std::exchange(quest.dialogue, {});
    objects.spawn(QuestCard{.name = "quest"}, std::move(quest), QuestSetting{});
    std::int64_t order = 0;
    for (const std::string_view end : {xgame::quest_success, xgame::quest_failure}) {
        objects.spawn(QuestCard{CardKind::end, std::string(end), {}, ++order});
    }
    for (const QuestStage& stage : stages) {
        const std::string known = file.empty() ? "" : stage.name;
        objects.spawn(QuestCard{CardKind::stage, stage.name, {}, ++order, known}, stage);
    }
    for (const DialogueLine& line : lines) {
        objects.spawn(QuestCard{CardKind::line, line.name, {}, ++order}, line);
    }
    before_commit();
    arrange_cards(*this);
}

void QuestDocument::start() {
    take_apart({.title = "New quest",
                .autostart = true,
                .stages = {{.name = "begin", .next = {{.to = "success"}}}}});
    select(root());
}

void QuestDocument::load(xcore::ByteView bytes) {
    Quest quest = xgame::read_quest("", xcore::text_of(bytes));
    const auto note = quest.unknown.is_map() ? quest.unknown.take(note_name) : std::nullopt;
    take_apart(std::move(quest));
    std::vector<std::string> lost;
    if (json_has_comments(xcore::text_of(bytes))) {
        lost.emplace_back("Its comments. Notes under names that start with '_' are kept.");
    }
    try {
        if (note) {
            read_note(*note);
        }
    } catch (const xcore::Error& error) {
        lost.push_back(xcore::concat("Its '_editor', which cannot be read: ", error.what()));
    }
    objects.add(root(), QuestLosses{std::move(lost)});
}

std::vector<std::string> QuestDocument::losses() {
    const auto* lost = objects.find<const QuestLosses>(root());
    return lost != nullptr ? lost->sentences : std::vector<std::string>();
}

void QuestDocument::read_note(const xcore::Value& note) {
    if (note.at("version").as_integer() != note_version) {
        xcore::reject("it is from a newer editor");
    }
    auto& setting = objects.get<QuestSetting>(root());
    if (const xcore::Value* level = note.find("level")) {
        const auto path = file.parent_path() / xcore::path_from_utf8(level->as_text());
        setting.level = xcore::to_utf8(path.lexically_normal());
    }
    if (const xcore::Value* spawned = note.find("spawned")) {
        xcore::assign_fields(setting.spawned, *spawned);
    }
    // What was added in a text editor goes below the rest.
    std::vector<Object> unplaced;
    float bottom = -FLT_MAX;
    float top = FLT_MAX;
    for (const CardView& view : view_cards(*this)) {
        glm::vec2& at = objects.get<QuestCard>(view.object).at;
        if (const xcore::Value* noted = note.at("cards").find(key_in_note(*this, view.object))) {
            at = on_graph(xcore::from_value<glm::vec2>(*noted));
            bottom = std::max(bottom, at.y + view.size().y);
        } else {
            unplaced.push_back(view.object);
            top = std::min(top, at.y);
        }
    }
    const glm::vec2 down(0, std::max(bottom + card_gap - top, 0.0F));
    for (const Object object : unplaced) {
        objects.get<QuestCard>(object).at = on_graph(card(object).at + down);
    }
}

Quest QuestDocument::assemble(const std::string& name) const {
    Quest quest = objects.get<const Quest>(root());
    quest.name = name;
    for (const Object stage : cards(CardKind::stage)) {
        quest.stages.push_back(objects.get<const QuestStage>(stage));
    }
    for (const Object line : cards(CardKind::line)) {
        quest.dialogue.push_back(objects.get<const DialogueLine>(line));
    }
    for (const xcore::AnyRef part : parts_in(quest)) {
        for (const std::string_view field : {"target", "quest"}) {
            if (auto* text = part_as<std::string>(member_of(part, field))) {
                *text = *text == this_quest ? name : *text;
            }
        }
    }
    return quest;
}

std::vector<OutputFile> QuestDocument::encode(const std::filesystem::path& path) {
    const auto& setting = objects.get<const QuestSetting>(root());
    xcore::Value note = xcore::Value::Map{{"version", note_version}};
    if (!setting.level.empty()) {
        const auto level = xcore::path_from_utf8(setting.level);
        std::string relative = xcore::to_utf8(level.lexically_proximate(path.parent_path()));
        std::ranges::replace(relative, '\\', '/');
        note["level"] = relative;
    }
    if (!setting.spawned.empty()) {
        note["spawned"] = xcore::to_value(setting.spawned);
    }
    xcore::Value::Map places;
    for (const CardKind each : {CardKind::quest, CardKind::end, CardKind::stage, CardKind::line}) {
        for (const Object object : cards(each)) {
            places.push_back({key_in_note(*this, object), xcore::to_value(card(object).at)});
        }
    }
    note["cards"] = std::move(places);
    Quest quest = assemble(quest_name_of(path));
    quest.unknown[note_name] = std::move(note);
    const std::string json = xgame::write_quest(quest);
    const xcore::ByteView bytes = xcore::bytes_of(json);
    return {{path, {bytes.begin(), bytes.end()}}};
}

// If a stage or a line no longer has its card's name, this changes all that uses the old one.
void QuestDocument::follow_rename(Object object) {
    const bool is_line = card(object).kind == CardKind::line;
    auto* name = part_as<std::string>(member_of(part_of(object), "name"));
    const std::string old = name_of(object);
    if (name == nullptr || *name == old) {
        return;
    }
    *name = name->empty() ? old : free_name(card(object).kind, *name, object);
    objects.get<QuestCard>(object).name = *name;
    for (const Object other : objects.all()) {
        for (const xcore::AnyRef part : parts_in(part_of(other))) {
            const auto* quest = part_as<std::string>(member_of(part, "quest"));
            std::string* used = nullptr;
            if (is_line == (card(other).kind == CardKind::line) && member_of(part, "to")) {
                used = part_as<std::string>(member_of(part, "to"));
            } else if (!is_line && named_by(part, "target") == "stage" &&
                       (quest->empty() || *quest == this_quest || *quest == quest_name_of(file))) {
                used = part_as<std::string>(member_of(part, "target"));
            }
            if (used != nullptr && *used == old) {
                *used = *name;
            }
        }
    }
    if (auto* stage = objects.find<QuestStage>(object); stage != nullptr && *name != old) {
        std::erase(stage->was, *name);
        if (old == card(object).opened_as) {
            stage->was.push_back(old);
        }
    }
}

void QuestDocument::before_commit() {
    if (const auto& quest = objects.get<const Quest>(root());
        !quest.stages.empty() || !quest.dialogue.empty()) {
        xcore::reject("stages and lines are objects; use 'quest.add_stage' and 'quest.add_line'");
    }
    for (const Object object : objects.all()) {
        std::ranges::for_each(parts_in(part_of(object)), mend_part);
    }
    for (const Object object : objects.all()) {
        if (card(object).kind != CardKind::end) {
            follow_rename(object);
        }
        // Scripts find a card by its `Name`.
        const auto* name = objects.find<const xworld::Name>(object);
        if (name == nullptr || name->text != name_of(object)) {
            objects.add(object, xworld::Name{name_of(object)});
        }
    }
}

}  // namespace xeditor

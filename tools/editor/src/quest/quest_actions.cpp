#include <xcore/fields/fields.hpp>
#include <xcore/files/archive.hpp>
#include <xcore/files/files.hpp>
#include <xcore/log.hpp>
#include <xscript/mods.hpp>

#include "core/session.hpp"
#include "quest/quest_cards.hpp"
#include "quest/quests.hpp"

#include <algorithm>

namespace xeditor {
namespace {

// Without a `to`, the wire is removed.
struct WireArguments : Outlet {
    Object to{};
};

// Without a `from` and an `at`, the new card follows the selected one.
struct CardArguments : Outlet {
    std::string name{};
    std::optional<glm::vec2> at{};
};

struct ObjectiveArguments {
    xgame::ObjectiveKind kind = xgame::ObjectiveKind::reach;
    std::string target = "place";
    int count = 1;
};

struct CardMoveArguments {
    glm::vec2 by{0.0F};
};

struct CardNameArguments {
    std::string name{};
};

struct ModArguments {
    std::string path{};
    std::string version = "1.0";
    bool folder = false;  // The path is that of a folder, even if a dialog has put ".zip" on it.
    bool replace = false;
};

struct LevelArguments {
    std::string path{};
};

template <typename Arguments>
xcore::FieldTable<Arguments>& describe_outlet(xcore::FieldTable<Arguments>& table) {
    const xcore::FieldOptions number{.min = 0, .max = xgame::max_quest_list};
    table.field("from", &Outlet::from).field("choice", &Outlet::choice, number);
    return table.field("branch", &Outlet::branch, number);
}

void describe(xcore::FieldTable<WireArguments>& table) {
    describe_outlet(table).field("to", &WireArguments::to);
}

void describe(xcore::FieldTable<CardArguments>& table) {
    describe_outlet(table).field("name", &CardArguments::name).field("at", &CardArguments::at);
}

void describe(xcore::FieldTable<ObjectiveArguments>& table) {
    table.field("kind", &ObjectiveArguments::kind).field("target", &ObjectiveArguments::target);
    table.field("count", &ObjectiveArguments::count, {.min = 1, .max = xgame::max_quest_count});
}

void describe(xcore::FieldTable<CardMoveArguments>& table) {
    table.field("by", &CardMoveArguments::by, {.min = -1e4, .max = 1e4});
}

void describe(xcore::FieldTable<CardNameArguments>& table) {
    table.field("name", &CardNameArguments::name);
}

void describe(xcore::FieldTable<ModArguments>& table) {
    table.field("path", &ModArguments::path).field("version", &ModArguments::version);
    table.field("folder", &ModArguments::folder).field("replace", &ModArguments::replace);
}

void describe(xcore::FieldTable<LevelArguments>& table) {
    table.field("path", &LevelArguments::path);
}

bool is_stage_active(QuestDocument& quest) {
    return quest.objects.find<const xgame::QuestStage>(quest.active()) != nullptr;
}

bool is_part_active(QuestDocument& quest) {
    return is_stage_active(quest) ||
           quest.objects.find<const xgame::DialogueLine>(quest.active()) != nullptr;
}

bool has_selected_cards(QuestDocument& quest) {
    return !quest.selection().empty();
}

// An action that would pass one of the file's limits fails.
void require_savable(QuestDocument& quest) {
    quest.before_commit();
    static_cast<void>(xgame::write_quest(quest.assemble("quest")));
}

void put_card_first(QuestDocument& quest, Object object) {
    if (const Object first = quest.cards(quest.card(object).kind).front(); first != object) {
        quest.objects.get<QuestCard>(object).order = quest.card(first).order - 1;
    }
}

// Returns where the wire led before.
std::string rewire(QuestDocument& quest, const Outlet& outlet, Object to) {
    if (!outlet.from || quest.card(outlet.from).kind == CardKind::end ||
        (to ? !can_connect(quest, outlet.from, to) : outlet.from == quest.root())) {
        xcore::reject(
            "the quest leads to a stage, a stage to a stage or an end, and a line to a line");
    }
    if (outlet.from == quest.root()) {
        const Object first = quest.cards(CardKind::stage).front();
        put_card_first(quest, to);
        return first != to ? quest.name_of(first) : "";
    }
    xcore::AnyRef part = quest.part_of(outlet.from);
    if (outlet.choice > 0) {
        auto* line = part_as<xgame::DialogueLine>(part);
        if (line == nullptr || std::cmp_greater(outlet.choice, line->choices.size())) {
            xcore::reject("the card has no choice ", outlet.choice);
        }
        part = line->choices[static_cast<std::size_t>(outlet.choice - 1)];
    }
    auto& next = *part_as<std::vector<xgame::QuestBranch>>(member_of(part, "next"));
    if (std::cmp_greater(outlet.branch, next.size())) {
        xcore::reject("there is no branch ", outlet.branch);
    }
    auto branch =
        std::ranges::find_if(next, [](const auto& way) { return way.conditions.empty(); });
    branch = outlet.branch > 0 ? next.begin() + outlet.branch - 1 : branch;
    branch = branch == next.end() ? next.emplace(next.end()) : branch;
    std::string before = std::exchange(branch->to, to ? quest.name_of(to) : "");
    if (!to) {
        next.erase(branch);
    }
    return before;
}

// Moves the cards that a new stage would cover, and all to the right of those, out of its way.
void make_room_for(QuestDocument& quest, Object added) {
    const glm::vec2 at = quest.card(added).at;
    if (free_place(quest, at, added) == at) {
        return;
    }
    for (const Object other : quest.objects.all()) {
        const QuestCard& card = quest.card(other);
        if (other != added && card.kind != CardKind::line && card.at.x > at.x - card_gap) {
            quest.objects.get<QuestCard>(other).at.x += card_width + card_gap;
        }
    }
}

// The new card goes into the wire that it is added to.
xcore::Value add_quest_card(QuestDocument& quest, CardKind kind, CardArguments arguments) {
    const bool is_stage = kind == CardKind::stage;
    const std::vector<Object> others = quest.cards(kind);
    if (!arguments.from && !arguments.at) {
        const auto* line = quest.objects.find<const xgame::DialogueLine>(quest.active());
        const bool follows =
            is_stage ? is_stage_active(quest) : line != nullptr && line->choices.empty();
        arguments.from = follows ? quest.active() : Object{};
        if (!follows && is_stage) {
            arguments.from = others.empty() ? quest.root() : others.back();
        }
    }
    const glm::vec2 beside =
        arguments.from ? quest.card(arguments.from).at + glm::vec2(card_width + card_gap, 0)
                       : quest.card(quest.root()).at;
    const std::string name = !arguments.name.empty() ? arguments.name : is_stage ? "stage" : "line";
    const Object added = quest.add_card(kind, name, on_graph(arguments.at.value_or(beside)));
    if (!arguments.at && is_stage) {
        make_room_for(quest, added);
    }
    if (!arguments.at) {
        quest.objects.get<QuestCard>(added).at = free_place(quest, beside, added);
    }
    if (const std::string after = arguments.from ? rewire(quest, arguments, added) : "";
        !after.empty()) {
        part_as<std::vector<xgame::QuestBranch>>(member_of(quest.part_of(added), "next"))
            ->push_back({.to = after});
    }
    require_savable(quest);
    quest.select(added);
    return result_of(quest, added);
}

void delete_cards(QuestDocument& quest) {
    for (const Object gone : std::vector(quest.selection().begin(), quest.selection().end())) {
        const CardKind kind = quest.card(gone).kind;
        if (kind != CardKind::stage && kind != CardKind::line) {
            continue;
        }
        for (const Object other : quest.cards(kind)) {
            // The last parts go first, since removing a branch moves those that follow it.
            const std::vector<xcore::AnyRef> parts = parts_in(quest.part_of(other));
            for (std::size_t index = parts.size(); index-- > 0;) {
                if (auto* next =
                        part_as<std::vector<xgame::QuestBranch>>(member_of(parts[index], "next"))) {
                    std::erase_if(*next,
                                  [&](const auto& way) { return way.to == quest.name_of(gone); });
                }
            }
        }
        quest.objects.kill(gone);
    }
}

void duplicate_cards(QuestDocument& quest) {
    std::vector<Object> copies;
    for (const Object original : quest.selection()) {
        const QuestCard card = quest.card(original);
        if (card.kind == CardKind::stage || card.kind == CardKind::line) {
            const Object copy =
                quest.add_card(card.kind, quest.name_of(original), free_place(quest, card.at, {}));
            xcore::copy_fields(quest.part_of(copy), quest.part_of(original));
            xcore::set_field(quest.part_of(copy), "name", quest.name_of(copy));
            if (auto* stage = quest.objects.find<xgame::QuestStage>(copy)) {
                stage->was.clear();
            }
            copies.push_back(copy);
        }
    }
    require_savable(quest);
    quest.select(copies);
}

void use_level(QuestDocument& quest, const LevelArguments& arguments) {
    std::error_code ignored;
    const auto path = std::filesystem::absolute(xcore::path_from_utf8(arguments.path), ignored);
    quest.objects.get<QuestSetting>(quest.root()).level =
        arguments.path.empty() ? ""
                               : xcore::to_utf8(std::filesystem::weakly_canonical(path, ignored));
    quest.look_around();
    if (!quest.surroundings().problem.empty()) {
        xcore::reject(quest.surroundings().problem);
    }
}

xcore::Value list_findings(QuestDocument& quest) {
    quest.look_around();
    xcore::Value::List texts;
    for (const xgame::QuestFinding& finding : quest.findings()) {
        texts.emplace_back(finding.text());
    }
    return texts;
}

// A folder keeps its own manifest and its other files. An archive is made anew.
void export_mod(QuestDocument& quest, ModArguments arguments) {
    std::filesystem::path path = xcore::path_from_utf8(arguments.path);
    path = path.has_filename() ? path : path.parent_path();
    bool is_zip = xcore::to_lower(xcore::to_utf8(path.extension())) == ".zip";
    if (arguments.folder && std::exchange(is_zip, false)) {
        path.replace_extension();
    }
    const std::string mod = xcore::to_utf8(is_zip ? path.stem() : path.filename());
    const std::string& summary = quest.objects.get<const xgame::Quest>(quest.root()).summary;
    const std::string manifest = xcore::to_json(
        xcore::Value::Map{{"name", mod}, {"version", arguments.version}, {"description", summary}});
    xcore::with_context("cannot export the mod",
                        [&] { return xscript::read_mod_manifest(manifest); });
    const std::string name = quest.file.empty() ? mod : quest_name_of(quest.file);
    const std::string json = xgame::write_quest(quest.assemble(name));
    const std::string inner = "quests/" + name + ".json";
    const std::filesystem::path target = is_zip ? path : path / xcore::path_from_utf8(inner);

    std::error_code ignored;
    const bool is_own_file = std::filesystem::equivalent(target, quest.file, ignored);
    if (!is_own_file && !std::exchange(arguments.replace, true) &&
        std::filesystem::exists(target, ignored)) {
        throw Question("'" + xcore::to_utf8(target) + "' already exists.",
                       "Set 'replace' to replace it.",
                       {{"Replace", "quest.export_mod", xcore::to_value(arguments), true}});
    }
    std::filesystem::create_directories(target.parent_path(), ignored);
    if (is_zip) {
        xcore::ArchiveWriter archive;
        for (const auto& [entry, text] :
             {std::pair<std::string, std::string>("mod.json", manifest), {inner, json}}) {
            archive.add(entry, {xcore::bytes_of(text).begin(), xcore::bytes_of(text).end()});
        }
        archive.write(path);
    } else if (!std::filesystem::exists(path / "mod.json", ignored)) {
        xcore::write_file(path / "mod.json", xcore::bytes_of(manifest));
    }
    if (is_own_file) {
        quest.session.perform("file.save");
    } else if (!is_zip) {
        xcore::write_file(target, xcore::bytes_of(json));
    }
    const std::size_t count = list_findings(quest).as_list().size();
    xcore::log(count > 0 ? xcore::LogLevel::warning : xcore::LogLevel::info,
               xcore::concat("The mod '", mod, "' is in '", xcore::to_utf8(path), "'.",
                             count > 0 ? " Its quest has findings that are not mended." : ""));
}

bool is_quest_file(xcore::ByteView bytes) {
    const auto is_quest = [](const auto& has) {
        return !has("objects") && (has("stages") || has("dialogue") || has("_editor"));
    };
    const std::string_view text = xcore::text_of(bytes);
    try {
        const xcore::Value file =
            xcore::parse_json(bytes.size() <= xgame::max_quest_bytes ? text : "");
        return is_quest([&](const char* name) { return file.find(name) != nullptr; });
    } catch (const xcore::Error&) {
        return is_quest([&](const char* name) {
            return text.find(xcore::concat('"', name, '"')) != std::string_view::npos;
        });
    }
}

void add_card_actions(Session& session) {
    using Quest = QuestDocument;
    add_action<Quest>(
        session,
        {"edit.duplicate", "Duplicate", "Edit", "Ctrl+D", "Copies the selected stages and lines."},
        is_part_active, duplicate_cards)
        .starts_group = true;
    add_action<Quest>(session,
                      {"edit.delete", "Delete", "Edit", "Delete",
                       "Removes the selected stages and lines, and the wires to them."},
                      is_part_active, delete_cards);
    add_action<Quest, CardNameArguments>(
        session,
        {"edit.rename", "Rename", "Edit", "F2",
         "Renames a stage or a line, here and wherever the quest names it.", Asks::parameters},
        is_part_active,
        [](Quest& quest, const CardNameArguments& arguments) {
            xcore::set_field(quest.part_of(quest.active()), "name", arguments.name);
            require_savable(quest);
        })
        .suggest = [](Document* quest, xcore::AnyRef arguments) {
        xcore::set_field(arguments, "name", static_cast<Quest*>(quest)->name_of(quest->active()));
    };
    add_action<Quest>(session, {"select.all", "All", "Select", "Ctrl+A", "Selects every card."},
                      nullptr, [](Quest& quest) { quest.select(quest.objects.all()); });
    add_action<Quest>(session,
                      {"select.none", "None", "Select", "Ctrl+Shift+A", "Selects nothing."},
                      has_selected_cards, [](Quest& quest) { quest.select(Object{}); });
    add_action<Quest>(
        session,
        {"view.frame", "Frame", "View", "F", "Brings the selected cards, or else all, into view."},
        nullptr, [](Quest& quest) { ++quest.frame_requests; });
    add_action<Quest, CardMoveArguments>(
        session, {"transform.move", "Move", "", "", "Moves the selected cards.", Asks::never},
        has_selected_cards,
        [](Quest& quest, const CardMoveArguments& arguments) { move_cards(quest, arguments.by); });
    add_action<Quest, WireArguments>(
        session,
        {"quest.connect", "Connect", "", "", "Leads a card's wire to another card, or removes it.",
         Asks::never},
        nullptr, [](Quest& quest, const WireArguments& arguments) {
            rewire(quest, arguments, arguments.to);
        });
}

}  // namespace

void add_quests(Session& session) {
    using Quest = QuestDocument;
    session.add_kind({.name = "quest",
                      .extensions = {".json"},
                      .saved_as = {".json"},
                      .make = [](Session& its, const std::filesystem::path& /*file*/)
                          -> std::unique_ptr<Document> { return std::make_unique<Quest>(its); },
                      .recognises = is_quest_file});
    add_card_actions(session);
    add_action<Quest, CardArguments>(
        session,
        {"quest.add_stage", "Add stage", "Quest", "S",
         "Adds a stage after the selected one, or else after the last."},
        nullptr, [](Quest& quest, const CardArguments& arguments) {
            return add_quest_card(quest, CardKind::stage, arguments);
        });
    add_action<Quest, CardArguments>(
        session,
        {"quest.add_line", "Add line", "Quest", "L",
         "Adds a line of dialogue, after the selected one if that has no choices."},
        nullptr, [](Quest& quest, const CardArguments& arguments) {
            return add_quest_card(quest, CardKind::line, arguments);
        });
    add_action<Quest, ObjectiveArguments>(
        session,
        {"quest.add_objective", "Add objective", "Quest", "",
         "Gives the selected stage something to wait for.", Asks::parameters},
        is_stage_active, [](Quest& quest, const ObjectiveArguments& arguments) {
            quest.objects.get<xgame::QuestStage>(quest.active())
                .objectives.push_back(
                    make_objective(arguments.kind, arguments.target, arguments.count));
            require_savable(quest);
        });
    add_action<Quest>(
        session,
        {"quest.put_first", "Put first", "Quest", "",
         "Makes the quest begin at this stage, or tries this line before all others."},
        is_part_active, [](Quest& quest) { put_card_first(quest, quest.active()); });
    add_action<Quest>(
        session,
        {"quest.arrange", "Arrange", "Quest", "", "Lays all cards out from left to right."},
        nullptr, [](Quest& quest) {
            arrange_cards(quest);
            quest.select(Object{});
            ++quest.frame_requests;
        });
    add_action<Quest, LevelArguments>(
        session,
        {"quest.use_level",
         "Choose level",
         "Quest",
         "",
         "Names the level from which objectives are picked, and against which they are checked.",
         Asks::file_to_open,
         {".json"},
         true,
         true},
        nullptr, use_level);
    add_action<Quest>(session,
                      {"quest.check", "Check again", "Quest", "",
                       "Reads the level and the other quests again, and returns the findings."},
                      nullptr, list_findings);
    add_action<Quest, ModArguments>(
        session,
        {"quest.export_mod",
         "Export as mod",
         "Quest",
         "Ctrl+E",
         "Writes a mod that holds the quest, as a zip archive or a folder.",
         Asks::file_to_save,
         {".zip"},
         false,
         true},
        nullptr, export_mod)
        .suggest = [](Document* quest, xcore::AnyRef arguments) {
        const std::filesystem::path file = quest->file.empty() ? "quest" : quest->file.filename();
        xcore::set_field(arguments, "path", xcore::to_utf8(file.stem()) + ".zip");
    };
}

}  // namespace xeditor

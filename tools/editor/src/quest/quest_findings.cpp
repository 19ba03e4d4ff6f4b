// Checks a quest against its level and the other quests in its folder.

#include <xcore/fields/fields.hpp>
#include <xcore/files/files.hpp>
#include <xworld/components/identity.hpp>

#include "core/files.hpp"
#include "core/session.hpp"
#include "quest/quest_document.hpp"

namespace xeditor {
namespace {

namespace fs = std::filesystem;
using xgame::ObjectiveKind;

// Returns the nearest folder called "quests" above the file, or else the file's own.
fs::path quests_folder(const fs::path& file) {
    for (fs::path above = file.parent_path(); above.has_relative_path();
         above = above.parent_path()) {
        if (above.filename() == "quests") {
            return above;
        }
    }
    return file.parent_path();
}

void count_targets(const Document& level, QuestSurroundings& around) {
    struct Role {
        const char* component;
        const char* field;
        ObjectiveKind kind;
    };
    static constexpr std::array<Role, 3> roles{{{"quest_talker", "name", ObjectiveKind::talk},
                                                {"quest_enemy", "kind", ObjectiveKind::defeat},
                                                {"quest_item", "item", ObjectiveKind::collect}}};
    for (const Object object : level.objects.all()) {
        const auto* name = level.objects.find<const xworld::Name>(object);
        const std::string own = name != nullptr ? name->text : "";
        around.targets[{ObjectiveKind::reach, own}] = 1;
        for (const Role& role : roles) {
            const xcore::Type* type = level.objects.find_type(role.component);
            if (type != nullptr && level.objects.read(object, *type)) {
                const xcore::Value fields = xcore::to_value(level.objects.read(object, *type));
                const std::string& given = fields.at(role.field).as_text();
                const xcore::Value* count = fields.find("count");
                int& total = around.targets[{role.kind, given.empty() ? own : given}];
                total = static_cast<int>(std::min<std::int64_t>(
                    total + (count != nullptr ? count->as_integer() : 1), xgame::max_quest_count));
            }
        }
    }
    std::erase_if(around.targets, [](const auto& target) { return target.first.second.empty(); });
}

// Without a path, it takes the first level that is open.
void look_at_level(Session& session, const fs::path& path, QuestSurroundings& around) {
    const Document* level = nullptr;
    for (const std::shared_ptr<Document>& open : session.documents()) {
        if (level == nullptr && open->kind->name == "level" &&
            (path.empty() || open->file == path)) {
            level = open.get();
        }
    }
    try {
        const auto read = level == nullptr && !path.empty() ? session.files().peek(path) : nullptr;
        level = read != nullptr ? read.get() : level;
        if (level != nullptr && level->kind->name != "level") {
            xcore::reject("'", xcore::to_utf8(path), "' is a ", level->kind->name);
        } else if (level != nullptr) {
            around.level = session.files().title(*level);
            count_targets(*level, around);
        }
    } catch (const xcore::Error& error) {
        around.problem = xcore::concat("its level cannot be read: ", error.what());
    }
}

void look_at_quests(const fs::path& file, QuestSurroundings& around) {
    const fs::path folder = quests_folder(file);
    std::error_code failure;
    for (fs::recursive_directory_iterator entry(folder, failure), end; !failure && entry != end;
         entry.increment(failure)) {
        if (folder.filename() != "quests") {
            entry.disable_recursion_pending();
        }
        std::error_code unreadable;
        if (entry->path().extension() != ".json" || entry->path() == file ||
            entry->file_size(unreadable) > xgame::max_quest_bytes) {
            continue;
        }
        try {
            const xcore::Bytes bytes = xcore::read_file(entry->path());
            auto other = xgame::read_quest(quest_name_of(entry->path()), xcore::text_of(bytes));
            if (!other.stages.empty() || !other.dialogue.empty()) {
                around.quests.push_back(std::move(other));
            }
        } catch (const xcore::Error&) {
            continue;  // A use of its name then gives a finding.
        }
    }
}

}  // namespace

std::string quest_name_of(const fs::path& file) {
    std::string name =
        xcore::to_utf8(file.lexically_relative(quests_folder(file)).replace_extension());
    std::ranges::replace(name, '\\', '/');
    return file.empty() ? "untitled" : name;
}

void QuestDocument::look_around() {
    const std::string& level = objects.get<const QuestSetting>(root()).level;
    looked_from_ = {file, level};
    surroundings_ = {};
    findings_.reset();
    look_at_level(session, xcore::path_from_utf8(level), surroundings_);
    if (!file.empty()) {
        look_at_quests(file, surroundings_);
    }
}

const std::vector<xgame::QuestFinding>& QuestDocument::findings() {
    const auto& setting = objects.get<const QuestSetting>(root());
    if (looked_from_ != std::pair(file, setting.level)) {
        look_around();
    }
    if (findings_) {
        return *findings_;
    }
    const xgame::Quest own = assemble(quest_name_of(file));
    std::vector<const xgame::Quest*> quests{&own};
    for (const xgame::Quest& other : surroundings_.quests) {
        quests.push_back(&other);
    }
    xgame::QuestNames names;
    if (!surroundings_.level.empty()) {
        std::vector<std::string>& known = names.objects.emplace(setting.spawned);
        for (const auto& [target, count] : surroundings_.targets) {
            known.push_back(target.second);
        }
    }
    std::vector<xgame::QuestFinding> found;
    try {
        static_cast<void>(xgame::write_quest(own));
        found = xgame::check_quests(quests, names);
        std::erase_if(found, [&](const auto& finding) { return finding.quest != own.name; });
    } catch (const xcore::Error& error) {
        found = {
            {.quest = own.name, .message = xcore::concat("it cannot be saved: ", error.what())}};
    }
    if (!surroundings_.problem.empty()) {
        found.push_back({.quest = own.name, .message = surroundings_.problem});
    }
    return findings_.emplace(std::move(found));
}

Object QuestDocument::card_of(const xgame::QuestFinding& finding) const {
    const bool is_line = !finding.line.empty();
    for (const Object object : objects.all()) {
        if (card(object).kind == (is_line ? CardKind::line : CardKind::stage) &&
            name_of(object) == (is_line ? finding.line : finding.stage)) {
            return object;
        }
    }
    return root();
}

}  // namespace xeditor

// The actions that make and open prefabs, and that follow their files.

#include <xcore/fields/fields.hpp>
#include <xcore/files/files.hpp>
#include <xworld/components/identity.hpp>
#include <xworld/level_editing.hpp>
#include <xworld/levels.hpp>

#include "core/files.hpp"
#include "level/level_actions.hpp"

namespace xeditor {
namespace {

struct PrefabArguments {
    std::string path{};  // A relative one starts at the level's assets.
    bool replace = false;
};

void describe(xcore::FieldTable<PrefabArguments>& table) {
    table.field("path", &PrefabArguments::path).field("replace", &PrefabArguments::replace);
}

bool has_one_selected(LevelDocument& level) {
    return can_change_selected(level) && level.selection().size() == 1;
}

std::filesystem::path prefab_folder(LevelDocument& level) {
    level.follow_first_save();
    for (std::size_t index = level.mounts().size(); index-- > 0;) {
        if (std::error_code ignored;
            std::filesystem::is_directory(level.mounts()[index], ignored)) {
            return level.mounts()[index];
        }
    }
    return {};
}

void make_prefab_of_selected(LevelDocument& level, const PrefabArguments& arguments) {
    const std::filesystem::path folder = prefab_folder(level);
    std::filesystem::path file = folder / xcore::path_from_utf8(arguments.path);
    if (!file.has_filename()) {
        xcore::reject("give the path of a file for the prefab");
    }
    if (xcore::to_lower(xcore::to_utf8(file.extension())) != ".json") {
        file += ".json";
    }
    const std::string path = level.asset_path(file);
    if (path.empty()) {
        xcore::reject("a game would not find a prefab there. Put it in the level's assets, in ",
                      xcore::to_utf8(folder));
    }
    if (level.session.files().find(file) != nullptr) {
        xcore::reject("'", path, "' is open in the editor");
    }
    std::error_code ignored;
    if (!arguments.replace && std::filesystem::exists(file, ignored)) {
        const PrefabArguments agreed{arguments.path, true};
        throw Question("'" + path + "' already exists.", "Set 'replace' to write it all the same.",
                       {{"Replace", "prefab.make", xcore::to_value(agreed), true}});
    }
    std::filesystem::create_directories(file.parent_path(), ignored);
    std::vector<OutputFile> others;
    for (const auto& extension : level.extensions) {
        extension->before_prefab(level.with_descendants(level.selection()), file, others);
    }
    xworld::extract_prefab(level.world, level.root(), level.active(), file, path);
    for (const OutputFile& other : others) {
        xcore::write_file(other.path, other.bytes);
    }
}

void suggest_prefab_path(Document* document, xcore::AnyRef arguments) {
    auto& level = dynamic_cast<LevelDocument&>(*document);
    const auto* name = level.objects.find<const xworld::Name>(level.active());
    const std::string stem = name != nullptr && !name->text.empty() ? name->text : "prefab";
    static_cast<PrefabArguments*>(arguments.data)->path =
        xcore::to_utf8(prefab_folder(level) / xcore::path_from_utf8(stem + ".json"));
}

// Returns the file of the innermost instance that the active object is or is in.
std::optional<std::filesystem::path> selected_prefab(LevelDocument& level) {
    const auto* part = level.objects.find<const xworld::Part>(level.active());
    const auto* instance = level.objects.find<const xworld::Instance>(level.active());
    if (instance == nullptr && part != nullptr) {
        instance = level.objects.find<const xworld::Instance>(part->instance);
    }
    return instance != nullptr ? level.world.assets.files().locate(instance->file) : std::nullopt;
}

bool can_open_prefab(LevelDocument& level) {
    try {
        return level.is_editable() && selected_prefab(level).has_value();
    } catch (const xcore::Error&) {
        return false;  // Its path leaves the mounts.
    }
}

void open_selected_prefab(LevelDocument& level) {
    level.commit();
    level.session.files().open(selected_prefab(level).value_or(""));
}

// A level that was saved is then just what opening its file would give, so it needs no saving.
void update_level_prefabs(LevelDocument& level) {
    Files& files = level.session.files();
    const bool was_saved = !files.is_modified(level);
    if (xworld::update_prefabs(level.world, level.root()) && was_saved) {
        level.commit();
        files.note_unmodified(level);
    }
}

}  // namespace

// It asks only when a file has changed, so the user can undo an update and go on undoing.
void LevelDocument::follow_prefabs() {
    bool has_changed = false;
    for (const auto& [path, copy] :
         objects.get<const xworld::EditedLevel>(root()).prefabs.as_map()) {
        const std::optional<xcore::FileStamp> stamp = world.assets.files().stamp(path);
        const auto [known, is_new] = prefab_stamps_.try_emplace(path, stamp);
        has_changed = std::exchange(known->second, stamp) != stamp || is_new || has_changed;
    }
    if (has_changed) {
        session.request("prefab.update");
    }
}

void add_level_prefab_actions(Session& session) {
    add_action<LevelDocument, PrefabArguments>(
        session,
        {.name = "prefab.make",
         .label = "Make prefab",
         .menu = "Object",
         .summary = "Writes the selected object to a file, of which it then is an instance.",
         .asks = Asks::file_to_save,
         .extensions = {".json"},
         .starts_group = true,
         .has_side_effects = true},
        has_one_selected, make_prefab_of_selected)
        .suggest = suggest_prefab_path;
    add_action<LevelDocument>(session,
                              {"prefab.open", "Open prefab", "Object", "",
                               "Opens the file of the selected instance in a tab."},
                              can_open_prefab, open_selected_prefab)
        .has_side_effects = true;
    add_action<LevelDocument>(session,
                              {"prefab.update", "Update prefabs", "Object", "",
                               "Brings all instances up to date with their files."},
                              is_stopped, update_level_prefabs);
}

}  // namespace xeditor

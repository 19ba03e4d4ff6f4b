// The kind of document "level", with its types, its extensions and its actions.

#include <xgfx/import.hpp>
#include <xworld/components/bodies.hpp>
#include <xworld/components/navigation.hpp>
#include <xworld/level_editing.hpp>
#include <xworld/quests.hpp>

#include "level/asset_folders.hpp"
#include "level/level_actions.hpp"
#include "terrain/terrain.hpp"

namespace xeditor {
namespace {

// A game that does without physics may have a "joint" of its own.
template <typename... Types>
void add_unless_taken(xgame::Objects& objects) {
    const auto is_free = [&](const xcore::Type& type) {
        const xcore::Type* known = objects.find_type(type.name);
        return known == nullptr || known == &type;
    };
    if ((is_free(xcore::type_of<Types>()) && ...)) {
        objects.add_types<Types...>();
    }
}

std::unique_ptr<Document> make_level(Session& session, const std::filesystem::path& file) {
    xworld::WorldOptions options{.mounts = session.options.mounts, .importer = xgfx::cook_asset};
    const bool are_guessed = options.mounts.empty() && file.empty();
    if (are_guessed) {
        std::error_code ignored;
        const bool has_assets = std::filesystem::is_directory("assets", ignored);
        options.mounts = {has_assets ? "assets" : "."};
    } else if (options.mounts.empty()) {
        options.mounts = find_asset_folders(file);
    }
    auto level = std::make_unique<LevelDocument>(session, options, are_guessed);
    if (session.options.add_types) {
        session.options.add_types(level->world);
    }
    using namespace xworld;
    level->objects.add_types<EditedLevel>();
    add_unless_taken<RigidBody, Joint, Pusher, Ragdoll>(level->objects);
    add_unless_taken<NavAgent, NavLink, NavObstacle, NavArea, NavIgnore>(level->objects);
    add_unless_taken<QuestPlayer, QuestTalker, QuestItem, QuestEnemy>(level->objects);
    level->extensions.push_back(make_terrain_extension(*level));
    return level;
}

}  // namespace

void add_levels(Session& session) {
    session.add_kind({"level", {".json"}, {".json"}, make_level});
    add_level_clipboard_actions(session);
    add_level_adding_actions(session);
    add_level_object_actions(session);
    add_level_prefab_actions(session);
    add_terrain_actions(session);
    add_level_play_actions(session);
    add_level_preview_actions(session);
}

}  // namespace xeditor

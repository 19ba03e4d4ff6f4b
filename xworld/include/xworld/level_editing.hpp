#pragma once

// Levels for a tool that edits them. Unlike `load_level` and `save_level`, these calls work on
// text, follow no file by themselves, and keep all their state in components, so undo can restore
// it.

#include <xcore/fields/value.hpp>
#include <xgame/object.hpp>

#include <filesystem>

namespace xworld {

class World;

/// Marks the root of a level that is being edited. That has an `Instance` only if the level is a
/// variant, and the `Instance` then names the prefab.
struct EditedLevel {
    /// Maps the path of each prefab to its contents when its instances were made. Overrides are
    /// what differs from those, whatever has since become of the file.
    xcore::Value prefabs = xcore::Value::Map();
};

void describe(xcore::FieldTable<EditedLevel>& table);

struct OpenLevelOptions {
    std::string name = "level";  ///< What messages call the file.
    bool warns = true;           ///< Whether unknown names and missing prefabs give warnings.
};

/// Makes the objects of a level's JSON, and returns its root. It sends no `Spawned`. It throws as
/// `load_level` does, except for a missing prefab: its instances are then empty, and keep what the
/// level says of them in their `UnknownData`.
xgame::Object open_level(World& world, std::string_view json, const OpenLevelOptions& options = {});

/// Returns the JSON of an edited level, and changes no component. Throws if it would not load once
/// it was written to `file`.
[[nodiscard]] std::string level_json(World& world, xgame::Object root,
                                     const std::filesystem::path& file = {});

/// Adds an instance of a prefab below the root of an edited level, and returns it.
xgame::Object place_prefab(World& world, xgame::Object root, std::string_view prefab);

/// Writes an object of an edited level and all below it to `file`, which the mounts give as
/// `prefab`, and makes the object an instance of that. Throws if the level uses that prefab, or if
/// a field refers to an object that is not written.
void extract_prefab(World& world, xgame::Object root, xgame::Object object,
                    const std::filesystem::path& file, std::string_view prefab);

/// Brings the instances in an edited level up to date with their files, and returns whether any
/// file had changed. Objects keep their handles and their overrides. Throws, and changes nothing,
/// if the level does not load with the new files.
bool update_prefabs(World& world, xgame::Object root);

}  // namespace xworld

#pragma once

// Saving a whole world, and restoring it.

#include <xworld/mod_version.hpp>

#include <xcore/fields/value.hpp>
#include <xgame/object.hpp>

#include <deque>
#include <filesystem>
#include <functional>

namespace xworld {

class World;

/// A larger save is neither written nor read.
inline constexpr std::size_t max_save_bytes = std::size_t{256} << 20U;

/// An object of a save that has not been loaded yet.
struct SavedObject {
    xgame::ObjectId id = 0;
    /// Maps the names of types to their fields. A reference is the id of an object, or null.
    xcore::Value components = xcore::Value::Map();
};

/// A save from an older version of the game, for `SaveOptions::upgrade` to change.
struct OldSave {
    /// Calls `change` for each object that has a component of that type. It may add and take
    /// components and add objects, but not erase objects.
    void each(std::string_view type,
              const std::function<void(SavedObject& object, xcore::Value& component)>& change);
    /// Gives every component of one type the name of another.
    void rename_type(std::string_view old_name, std::string_view new_name);
    /// Adds an object that has a new id and no components.
    SavedObject& add_object();

    int version = 0;                    ///< The version of the game that wrote it.
    std::deque<SavedObject> objects{};  ///< Oldest first. Erase one to leave it out.
    xgame::ObjectId next_id = 1;
};

/// One set of these serves for both saving and loading.
struct SaveOptions {
    /// The version of the game's data. Raise it when `upgrade` has something new to do. A save with
    /// a higher version is refused.
    int version = 1;
    /// What a menu shows of the save, such as the name of the place.
    xcore::Value summary{};
    /// Is called before a save with a lower version is loaded. If it throws, nothing is loaded.
    std::function<void(OldSave& save)> upgrade{};
    /// Makes `load_game` take the previous save, with a warning, if the file is damaged.
    bool fall_back = false;
};

/// What a save says of itself.
struct SaveInfo {
    int version = 0;  ///< The version of the game that wrote it.
    std::uint64_t ticks = 0;
    double seconds = 0.0;  ///< The time that had been played.
    xcore::Value summary{};
    /// Says why the file cannot be read, and is otherwise empty. From `read_save_info`, the other
    /// members then say nothing. From `load_game`, they are those of the previous save.
    std::string problem{};
    /// The mods that it was played with. One that was missing from a load stays named in the saves
    /// that follow, since they keep its data.
    std::vector<ModVersion> mods{};
    /// Those of them that `World::mods` lacks, whatever their version. Only loading sets this.
    std::vector<ModVersion> missing_mods{};
};

/// Is broadcast when a save has been loaded. Rebuild in its handlers what saves leave out.
struct Restored {
    int version = 0;  ///< The version of the game that wrote the save.
};

void describe(xcore::FieldTable<Restored>& table);

/// Saves all objects, the world's random generator and its time. It makes the folder, and keeps the
/// file that was there as `previous_save(path)` unless that is damaged. A crash leaves both whole.
/// Throws an `Error`, and changes no save, if the file cannot be written, if a component's type is
/// neither named nor transient, and during a tick, a handler or `each`.
void save_game(World& world, const std::filesystem::path& path, const SaveOptions& options = {});

/// Replaces all objects with those of a save, and broadcasts `Restored`. Handles from before are
/// then dead, while ids and names still hold. Throws an `Error` that names the file, the object and
/// the field, and leaves the world as it was. It throws too during a tick, a handler or `each`. A
/// mod that is missing, or has another version, gives a warning.
SaveInfo load_game(World& world, const std::filesystem::path& path,
                   const SaveOptions& options = {});

/// Returns what `save_game` would write. Equal worlds give equal bytes.
[[nodiscard]] xcore::Bytes save_to_bytes(World& world, const SaveOptions& options = {});
/// Loads what `save_to_bytes` gave, as `load_game` does.
SaveInfo load_from_bytes(World& world, xcore::ByteView bytes, const SaveOptions& options = {});

/// Reads only the start of a save, for a menu. Returns nothing if there is no such file, and sets
/// `SaveInfo::problem` where another call would throw. Only loading finds damage further on.
[[nodiscard]] std::optional<SaveInfo> read_save_info(const std::filesystem::path& path);

/// Returns where the save before the one at `path` is kept. It loads like any other.
[[nodiscard]] std::filesystem::path previous_save(const std::filesystem::path& path);

}  // namespace xworld

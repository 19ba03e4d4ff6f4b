#pragma once

// Levels and prefabs. They are one kind of file, which describes an object and all below it. Paths
// to read from are relative to the world's mounts.

#include <xcore/geometry/transform.hpp>
#include <xgame/object.hpp>

#include <filesystem>
#include <functional>
#include <memory>
#include <string>

namespace xworld {

class World;

/// The version of the format that `save_level` writes. Newer files are refused.
inline constexpr int level_version = 1;
/// A file may come to this many objects, with those of the prefabs that it places.
inline constexpr std::size_t max_level_objects = 500'000;
/// It may come to this many bytes, where a prefab's file counts each time that it is placed.
inline constexpr std::size_t max_level_bytes = std::size_t{256} << 20U;
/// Prefabs may lie this many deep inside each other.
inline constexpr std::size_t max_prefab_depth = 32;

/// Marks the root of the objects that were made from a level or a prefab.
struct Instance {
    std::string file{};
};

/// Marks an object below the root, and says which of the file's objects it is.
struct Part {
    xgame::Object instance{};  ///< It has the `Instance` of the file that lists this object.
    std::string id{};
};

void describe(xcore::FieldTable<Instance>& table);
void describe(xcore::FieldTable<Part>& table);

/// The message that each object from a file gets, once all of them are there, in the file's order.
struct Spawned {
    xgame::Object root{};  ///< What `load_level` or `spawn` returns.
};

void describe(xcore::FieldTable<Spawned>& table);

struct LevelOptions {
    xcore::Transform transform{};  ///< Places the level, relative to `parent` if there is one.
    xgame::Object parent{};
};

/// Adds the objects of a JSON file or a model to the world, and returns the root that they are all
/// below. It reads the file and its prefabs as they are now. Throws an `Error` that names the file,
/// the object and the field, and then leaves the world as it was.
xgame::Object load_level(World& world, std::string_view path, const LevelOptions& options = {});

/// Kills a level's root and all below it, and frees what was read for it. An object that the game
/// has moved to a parent elsewhere stays. It does nothing if the level is dead.
void unload_level(World& world, xgame::Object level);

/// As `load_level`, but it reads the files only the first time, so it is cheap to call often. The
/// transform is applied on top of the one that the prefab gives its root.
xgame::Object spawn(World& world, std::string_view prefab, const xcore::Transform& transform = {},
                    xgame::Object parent = {});

/// As `spawn`, but `prepare` may change the objects before they get `Spawned`. If it throws, they
/// are killed.
xgame::Object spawn_prepared(World& world, std::string_view prefab, const LevelOptions& options,
                             const std::function<void(xgame::Object root)>& prepare);

/// Returns the object below `instance` that has this id in its file, or null. An object of a prefab
/// that the file places has a path such as "house/door".
[[nodiscard]] xgame::Object find_part(World& world, xgame::Object instance, std::string_view path);

/// Brings the levels and prefabs in the world up to date with their files, and keeps what the game
/// has changed. A file with an error gives a warning and changes nothing. `World::tick` does this
/// when the assets have noticed a changed file, so only a program that does not tick has to.
void reload_levels(World& world);

/// Writes `root` and all below it in one step, or every object in the world if `root` is null. The
/// root's own place is left out. New objects of a loaded level become its parts, so their ids last.
/// Throws, and leaves the file as it was, if the result would not load: for example if a field
/// refers to an object that is not written, or is out of its range.
void save_level(World& world, xgame::Object root, const std::filesystem::path& file);

/// As `save_level`, and the object then is an instance of that file. Throws if the file is not in a
/// mounted folder.
void make_prefab(World& world, xgame::Object root, const std::filesystem::path& file);

/// Loads a level's files and assets in the background, and keeps them loaded while it lives. It
/// must not be used after its world has gone.
class Preload {
public:
    Preload(World& world, std::string_view path);
    Preload(Preload&&) noexcept;
    Preload& operator=(Preload&&) noexcept;
    ~Preload();

    /// Takes what has arrived, asks for what that names, and returns whether all is there. Call it
    /// once a frame. Throws as `load_level` would if the level has an error.
    [[nodiscard]] bool update();
    /// Returns the share that has been loaded. It goes from 0 to 1, and never falls.
    [[nodiscard]] float progress() const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

/// Starts to load a level or a prefab, the prefabs in it, and the assets that their fields name.
[[nodiscard]] inline Preload preload(World& world, std::string_view path) {
    return {world, path};
}

}  // namespace xworld

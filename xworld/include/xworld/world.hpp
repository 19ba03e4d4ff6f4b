#pragma once

#include <xworld/mod_version.hpp>
#include <xworld/system.hpp>

#include <xcore/assets/assets.hpp>
#include <xcore/files/file_reader.hpp>
#include <xcore/random.hpp>
#include <xgame/collision/collision_world.hpp>
#include <xgame/objects.hpp>

namespace xworld {

namespace detail {
struct WorldState;
}

using xcore::Transform;
using xgame::Object;

struct WorldOptions {
    /// The folders and zip archives that assets come from; a later one overrides. By default they
    /// are the executable's folder and the working folder.
    std::vector<std::filesystem::path> mounts{};
    /// Turns a model file that is not cooked into one that is. A game that links `xengine::import`
    /// gives `xgfx::cook_asset`. Without it, only cooked models load.
    std::function<xcore::Bytes(std::string_view path, const xcore::FileReader& files)> importer{};
    std::uint64_t seed = 0;  ///< Starts `World::random`.
};

/// The asset that holds a model's file once it is cooked. The outline, which is the asset
/// `xcore::ModelOutline`, and the model that is drawn are both read from it.
struct ModelFile {
    xcore::Bytes bytes{};
};

/// Where a ray meets a world's colliders.
struct ObjectHit : xgame::ColliderHit {
    Object object{};  ///< It is null for a collider that the game added to `solids` itself.
};

/// The state of a game: objects with components, and the systems that give the built-in components
/// their meaning. It draws and plays nothing, so a server can run one. `View` shows it.
class World {
public:
    explicit World(const WorldOptions& options = {});
    World(const World&) = delete;
    World& operator=(const World&) = delete;
    ~World();

    /// Runs one step, which is the game's handlers of `xgame::Tick` and each `Stage`.
    void tick(const xgame::Tick& tick);
    /// Returns how many ticks have been run, with those before the save that was restored.
    [[nodiscard]] std::uint64_t ticks() const;
    /// Returns the sum of their lengths.
    [[nodiscard]] double seconds() const;
    /// Returns whether a `Client` has made this a copy of a server's world. Its ticks then leave
    /// out the rules: the handlers of `xgame::Tick`, the systems of `Stage::rules`, `steering` and
    /// `physics`, triggers, and the messages of animations.
    [[nodiscard]] bool is_replica() const;

    /// Returns the oldest object that has this `Name`, or null.
    [[nodiscard]] Object find(std::string_view name);
    /// As `find`, but throws an `Error` that lists the nearest names.
    [[nodiscard]] Object get(std::string_view name);

    /// Returns the object's `Transform` with those of its parents applied.
    [[nodiscard]] Transform world_transform(Object object) const;
    /// Sets the object's `Transform` so that `world_transform` gives this one.
    void set_world_transform(Object object, const Transform& transform);
    /// As `set_world_transform`, but it is not seen on the way there, and carries nobody along.
    void teleport(Object object, const Transform& transform);
    /// Returns the objects that have been teleported since the last tick ended.
    [[nodiscard]] std::span<const Object> teleported() const;
    /// Returns the objects whose `Parent` this one is, oldest first.
    [[nodiscard]] std::vector<Object> children(Object object);
    /// Kills the object and all below it. After `objects.kill`, those die at the next
    /// `update_solids`.
    void kill(Object object);

    /// Brings `solids` up to date with the components. Each tick, each level and `raycast` do so.
    void update_solids();
    /// Returns null if the object has none as of the last `update_solids`.
    [[nodiscard]] xgame::Collider collider_of(Object object) const;
    /// Returns null if the collider is not that of a component.
    [[nodiscard]] Object object_of(xgame::Collider collider) const;
    [[nodiscard]] std::optional<ObjectHit> raycast(const xcore::Ray& ray,
                                                   float max_distance = FLT_MAX,
                                                   const xgame::CollisionFilter& filter = {});
    /// Returns the ground of the object's `Terrain`, in world space, or null. It is a new field
    /// whenever the terrain has changed or moved. Edits to it take effect, but are not saved.
    [[nodiscard]] std::shared_ptr<xcore::HeightField> height_field(Object object);
    /// The same as of the last `update_solids`.
    [[nodiscard]] std::shared_ptr<xcore::HeightField> height_field(Object object) const;

    /// Nothing in it is part of the API.
    [[nodiscard]] detail::WorldState& state() { return *state_; }

    xcore::Assets assets;
    xgame::CollisionWorld solids;  ///< It mirrors the colliders, characters and terrains.
    xcore::Random random;          ///< Saves keep it.
    xgame::Objects objects;
    /// The mods that have been loaded, in their order. Saves name them, and peers compare them.
    std::vector<ModVersion> mods;

private:
    friend class System;

    std::unique_ptr<detail::WorldState> state_;
};

}  // namespace xworld

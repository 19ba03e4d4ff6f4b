#pragma once

#include <xworld/world.hpp>

#include "progress.hpp"

namespace xworld::detail {

struct Simulation;

/// On a replica, the objects with lower ids are the server's, and the others are the client's own.
inline constexpr xgame::ObjectId first_local_id = xgame::ObjectId{1} << 40U;

/// What a part of xworld, such as levels, keeps for each world. It is destroyed before the objects.
class Extension {
public:
    Extension() = default;
    Extension(const Extension&) = delete;
    Extension& operator=(const Extension&) = delete;
    virtual ~Extension() = default;

    /// Is called at the start of each tick, when the assets have been updated.
    virtual void before_tick(World& /*world*/) {}
    /// Is called when a save has replaced all objects, before the systems hear of it.
    virtual void after_restore(World& /*world*/) {}
};

/// The inside of a `World`.
struct WorldState {
    WorldState();
    ~WorldState();

    /// Returns the world's one `T`, which is an `Extension` and is made when first asked for.
    template <typename T>
    [[nodiscard]] T& extension() {
        for (const auto& held : extensions) {
            if (auto* found = dynamic_cast<T*>(held.get())) {
                return *found;
            }
        }
        return static_cast<T&>(*extensions.emplace_back(std::make_unique<T>()));
    }

    /// These two leave out what is added meanwhile.
    template <typename Visit>
    void each_extension(const Visit& visit) {
        // NOLINTNEXTLINE(modernize-loop-convert): the visit can add another.
        for (std::size_t index = 0, count = extensions.size(); index < count; ++index) {
            visit(*extensions[index]);
        }
    }
    template <typename Visit>
    void each_system(const Visit& visit) {
        // NOLINTNEXTLINE(modernize-loop-convert): the visit can add another.
        for (std::size_t index = 0, count = systems.size(); index < count; ++index) {
            if (systems[index] != nullptr) {
                visit(*systems[index]);
            }
        }
    }

    WorldOptions options;
    std::uint64_t ticks = 0;
    double seconds = 0.0;
    bool is_ticking = false;
    bool is_replica = false;
    std::vector<System*> systems;  // One that was destroyed is null until the next tick.
    std::vector<Object> teleported;
    std::vector<Object> family;  // Room for an object and all below it.
    std::unique_ptr<Simulation> simulation;
    std::vector<std::unique_ptr<Extension>> extensions;
};

}  // namespace xworld::detail

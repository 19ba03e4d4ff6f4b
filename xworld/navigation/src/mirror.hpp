#pragma once

#include <xworld/world.hpp>

#include <xcore/error.hpp>
#include <xcore/fields/fields.hpp>
#include <xgame/navigation/nav_mesh.hpp>

#include "bad_objects.hpp"

#include <map>

namespace xworld::detail {

/// Calls `work`, and names the object in an error that it throws.
template <typename Work>
void on_behalf_of(World& world, Object object, const char* type, const Work& work) {
    try {
        work();
    } catch (const xcore::Error& error) {
        complain_of(world, object, error.code(),
                    xcore::concat("the ", type, " of object ", world.objects.id_of(object), ": ",
                                  error.what()));
    }
}

/// Keeps a volume or a link in a mesh for each component of one type. There are few of them, and
/// they may move with a parent, so each is asked where it is.
template <typename Component, typename Id>
class Mirror {
public:
    /// `add(component, transform)` puts one into the mesh, and returns its id.
    template <typename Add>
    void update(World& world, xgame::NavMesh& mesh, const Add& add) {
        std::erase_if(entries_, [&](const auto& item) {
            const auto& [object, entry] = item;
            const auto* component = world.objects.find<const Component>(object);
            const bool is_stale =
                component == nullptr || !xcore::same_fields(*component, entry.component) ||
                !xcore::same_fields(world.world_transform(object), entry.transform);
            if (is_stale) {
                mesh.remove(entry.id);
            }
            return is_stale;
        });
        if (entries_.size() == world.objects.count<Component>()) {
            return;
        }
        world.objects.each<const Component>([&](Object object, const Component& component) {
            if (!entries_.contains(object)) {
                on_behalf_of(world, object, xcore::type_of<Component>().name.c_str(), [&] {
                    const Transform placed = world.world_transform(object);
                    entries_.emplace(object, Entry{component, placed, add(component, placed)});
                });
            }
        });
    }

private:
    struct Entry {
        Component component;
        Transform transform;
        Id id;
    };

    std::map<Object, Entry> entries_;
};

}  // namespace xworld::detail

// The list of the built-in components. Files name an object's components in this order.

#include "built_in_types.hpp"

#include <xworld/components/animation.hpp>
#include <xworld/components/emitter.hpp>
#include <xworld/components/environment.hpp>
#include <xworld/components/identity.hpp>
#include <xworld/components/lights.hpp>
#include <xworld/components/models.hpp>
#include <xworld/components/solids.hpp>
#include <xworld/components/sound.hpp>
#include <xworld/components/terrain.hpp>
#include <xworld/levels.hpp>
#include <xworld/saves.hpp>

namespace xworld::detail {

void add_built_in_types(xgame::Objects& objects) {
    objects.add_types<Name, Parent, xcore::Transform>();
    objects.add_types<Model, Primitive, Light, Emitter, Decal, Sound, Environment>();
    objects.add_types<Probe, Reverb>();
    objects.add_types<Animation, Collider, Character, Trigger, Terrain>();
    objects.add_types<UnknownData, Instance, Part>();
    objects.add_transient_types<Resumed>();
    objects.add_messages<Spawned, Restored, Entered, Left, AnimationEvent, AnimationFinished>();
}

}  // namespace xworld::detail

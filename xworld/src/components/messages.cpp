// The field tables of the built-in messages.

#include <xworld/components/animation.hpp>
#include <xworld/components/solids.hpp>
#include <xworld/levels.hpp>
#include <xworld/saves.hpp>

#include <xcore/fields/field_table.hpp>

namespace xworld {

void describe(xcore::FieldTable<Spawned>& table) {
    table.name("spawned").field("root", &Spawned::root);
}

void describe(xcore::FieldTable<Restored>& table) {
    table.name("restored").field("version", &Restored::version);
}

void describe(xcore::FieldTable<Entered>& table) {
    table.name("entered").field("trigger", &Entered::trigger).field("visitor", &Entered::visitor);
}

void describe(xcore::FieldTable<Left>& table) {
    table.name("left").field("trigger", &Left::trigger).field("visitor", &Left::visitor);
}

void describe(xcore::FieldTable<AnimationEvent>& table) {
    table.name("animation_event")
        .field("name", &AnimationEvent::name)
        .field("clip", &AnimationEvent::clip)
        .field("layer", &AnimationEvent::layer);
}

void describe(xcore::FieldTable<AnimationFinished>& table) {
    table.name("animation_finished")
        .field("clip", &AnimationFinished::clip)
        .field("layer", &AnimationFinished::layer);
}

}  // namespace xworld

// Writes to a component, or to a part of one.

#include <xworld/components/identity.hpp>

#include "bindings/reference_paths.hpp"
#include "holdings.hpp"
#include "runtime.hpp"

namespace xscript::detail {
namespace {

// Sets a number, a vector or the like without a draft on the heap.
void assign_single(lua_State* lua, const Reference& reference, const xcore::Field& field) {
    constexpr std::size_t most = sizeof(glm::vec4);
    const xcore::Type& type = reference.component->type();
    void* data = reference.component->store.edit(reference.object);
    std::byte* place = static_cast<std::byte*>(data) + field.offset;
    alignas(std::max_align_t) std::array<std::byte, most> before;
    std::memcpy(before.data(), place, field.type->size);
    try {
        read_into(lua, 3, {*field.type, place}, {.options = &field.options});
        if (type.check) {
            type.check(data);
        }
    } catch (...) {
        std::memcpy(place, before.data(), field.type->size);
        throw;
    }
}

void assign_slowly(lua_State* lua, const Reference& reference) {
    Script& script = Script::of(lua);
    Components& components = *script.components;
    Component& component = *reference.component;
    const Keys keys = push_keys(lua, 1, 2);
    naming(lua, component, keys, [&] {
        const Reference* given = to_reference(lua, 3);
        if (given != nullptr && given->path == components.replaced_path &&
            given->made_after < components.replacements) {
            xcore::reject(
                "the value names a place that has just been given another value; to "
                "swap two, take a `field.copy` of one first");
        }
        AnyRef whole = component_of(lua, reference);
        whole.data = component.store.edit(reference.object);
        const std::size_t bytes = assign_part(lua, whole, keys, 3, component.is_built_in);
        if (given != nullptr || lua_istable(lua, 3)) {
            components.replaced_path = path_below(lua, reference, 2);
            ++components.replacements;
        }
        script.holdings->add(lua, reference.object, component, bytes);
    });
}

void assign_by_kind(lua_State* lua, const Reference& reference, const xcore::Field* field) {
    const Component& component = *reference.component;
    if (Script& script = Script::of(lua); script.is_mod && !is_own_value(lua, reference)) {
        script.runtime.ownership.note_change(script, reference.object);
    }
    if (field != nullptr && field->type->kind != TypeKind::text && is_single(*field->type) &&
        component.store.read(reference.object) != nullptr) [[likely]] {
        naming(lua, component, {2, 1}, [&] {
            if (field->type->kind == TypeKind::reference &&
                &component.type() == &xcore::type_of<xworld::Parent>()) {
                check_parent(lua, reference.object, to_object(lua, 3));
            }
            assign_single(lua, reference, *field);
        });
    } else if (is_own_value(lua, reference)) {
        if (lua_getiuservalue(lua, 1, own_values) != LUA_TTABLE) {
            lua_newtable(lua);
            lua_pushvalue(lua, -1);
            lua_setiuservalue(lua, 1, own_values);
        }
        lua_pushvalue(lua, 2);
        lua_pushvalue(lua, 3);
        lua_rawset(lua, -3);
    } else {
        assign_slowly(lua, reference);
    }
}

}  // namespace

// The engine would cut a circle at its next update, but until then nobody could ask for a place.
void check_parent(lua_State* lua, Object object, Object parent) {
    const Script& script = Script::of(lua);
    const xgame::Objects& objects = script.objects;
    if (object) {
        // It would die with its parent.
        script.runtime.ownership.check_whole(script, object, "give a parent to");
    }
    constexpr int max_ancestors = 256;
    for (int depth = 0; parent; ++depth) {
        if (parent == object || depth == max_ancestors) {
            xcore::reject("an object cannot lie below itself, or below more than ", max_ancestors,
                          " others");
        }
        spend(lua, 2);
        const auto* above = objects.find<xworld::Parent>(parent);
        parent = above != nullptr ? above->object : Object();
    }
}

// Positions and velocities are what scripts write most, so a vec3 that fits is stored at once.
int assign_reference(lua_State* lua) {
    const Reference& reference = own_reference(lua);
    const Component::Slot* slot = quick_slot(reference, lua_topointer(lua, 2));
    const Vector* vector = slot != nullptr ? to_vector(lua, 3) : nullptr;
    if (vector != nullptr && vector->kind == Vector::vec3) {
        const auto fits = [slot](float axis) { return axis >= slot->least && axis <= slot->most; };
        const glm::vec3 axes = vector->axes;
        void* data = fits(axes.x) && fits(axes.y) && fits(axes.z)
                         ? reference.component->store.edit(reference.object)
                         : nullptr;
        if (data != nullptr) {
            std::memcpy(static_cast<std::byte*>(data) + slot->offset, &axes, sizeof axes);
            return 0;
        }
    }
    assign_by_kind(lua, reference, slot != nullptr ? slot->field : nullptr);
    return 0;
}

void set_component(lua_State* lua, Component& component, Object object, int value) {
    static const xcore::FieldOptions options;
    Script& script = Script::of(lua);
    const xcore::Type& type = component.type();
    spend(lua, 200 + type.size / 4);
    xcore::Any draft(type);
    naming(lua, component, {}, [&] {
        if (!lua_isnoneornil(lua, value)) {
            read_into(lua, value, draft.ref(), {&options, true, component.is_built_in});
        }
        if (&type == &xcore::type_of<xworld::Parent>()) {
            check_parent(lua, object, held<xworld::Parent>(draft.ref()).object);
        }
    });
    script.holdings->add_component(lua, object, draft.ref());
    if (script.is_mod) {
        script.runtime.ownership.note_change(script, object);
    }
    if (void* own = component.store.edit(object)) {
        replace_fields({type, own}, draft.ref());
        return;
    }
    if (script.is_mod) {
        script.runtime.ownership.note_adding(script, object, type);
    }
    script.objects.move_in(object, draft.ref());
}

}  // namespace xscript::detail

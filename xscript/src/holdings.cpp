#include "holdings.hpp"

#include "bindings/parts.hpp"
#include "runtime.hpp"

#include <algorithm>

namespace xscript::detail {
namespace {

constexpr std::size_t kibibyte = 1024;
constexpr std::size_t object_cost = kibibyte;
constexpr std::size_t entry_cost = 128;
// The engine keeps copies of a component to notice changes by, and lists have room to spare.
constexpr std::size_t room_factor = 4;

std::size_t size_of_data(const Value& data) {
    std::size_t bytes = data.is_text() ? data.as_text().size() : 0;
    if (data.is_list()) {
        for (const Value& item : data.as_list()) {
            bytes += sizeof item + size_of_data(item);
        }
    } else if (data.is_map()) {
        for (const Value::Member& member : data.as_map()) {
            bytes += sizeof member + member.name.size() + size_of_data(member.value);
        }
    }
    return bytes;
}

// Returns what a value holds beyond its own bytes.
std::size_t size_beyond(AnyRef value) {
    const xcore::Type& type = *value.type;
    if (type.is_plain) {
        return 0;
    }
    switch (type.kind) {
    case TypeKind::text:
        return held<std::string>(value).size();
    case TypeKind::value:
        return size_of_data(held<Value>(value));
    case TypeKind::adapter:
        return size_beyond(element_of(value).ref());
    default:
        break;
    }
    std::size_t bytes = 0;
    for (const xcore::Field& field : type.fields) {
        bytes += size_beyond(field_of(value, field));
    }
    const std::size_t length = type.element != nullptr ? length_of(value) : 0;
    for (std::size_t index = 0; index < length && !type.element->is_plain; ++index) {
        bytes += size_beyond(item_of(value, index));
    }
    return bytes + (type.kind == TypeKind::list ? length * type.element->size : 0);
}

std::size_t cost_of(xcore::ConstAnyRef component) {
    return entry_cost + room_factor * (component.type->size + size_beyond(unlocked(component))) +
           component.type->cost * kibibyte;
}

}  // namespace

void Holdings::add(lua_State* lua, Object object, const Component& component, std::size_t bytes) {
    if (script_.is_mod && bytes > 0) {
        note(lua, {script_.objects.id_of(object), component.type().name},
             entry_cost + room_factor * bytes);
    }
}

void Holdings::add_component(lua_State* lua, Object object, xcore::ConstAnyRef component) {
    if (script_.is_mod) {
        const std::size_t cost = cost_of(component);
        spend(lua, cost / 64);
        note(lua, {script_.objects.id_of(object), component.type->name}, cost);
    }
}

void Holdings::adopt(lua_State* lua, xgame::ObjectId first, bool owns) {
    xgame::Objects& objects = script_.objects;
    const xgame::ObjectId end = objects.next_id();
    try {
        for (xgame::ObjectId id = first; id < end && script_.is_mod; ++id) {
            const Object object = objects.with_id(id);
            spend(lua, 200 + 4 * objects.types().size());
            if (object && !held_.contains({id, {}})) {
                note(lua, {id, {}}, object_cost);
                for (const xcore::ConstAnyRef component : objects.components_of(object)) {
                    add_component(lua, object, component);
                }
                if (owns) {
                    script_.runtime.ownership.note_made(script_, object);
                }
            }
        }
    } catch (...) {
        for (xgame::ObjectId id = first; id < end; ++id) {
            objects.kill(objects.with_id(id));
        }
        throw;
    }
}

void Holdings::restore(lua_State* lua) {
    for (const auto& [key, bytes] : std::exchange(held_, {})) {
        script_.vm.refund_memory(bytes);
    }
    const xgame::Objects& objects = script_.objects;
    script_.runtime.ownership.each_holding(script_, [&](Object object, const xcore::Type* type) {
        const std::size_t cost =
            type != nullptr ? cost_of(objects.read(object, *type)) : object_cost;
        script_.vm.charge_memory(lua, cost);
        held_[{objects.id_of(object), type != nullptr ? type->name : std::string_view()}] = cost;
    });
}

void Holdings::note(lua_State* lua, const Key& key, std::size_t bytes) {
    const std::size_t limit = script_.vm.options().budget.memory_bytes;
    const bool is_tight = script_.vm.meter().memory() + bytes > limit;
    if (added_since_audit_ > (is_tight ? limit / 256 : limit / 8)) {
        spend(lua, 20 * held_.size());
        audit();
    }
    script_.vm.charge_memory(lua, bytes);
    held_[key] += bytes;
    added_since_audit_ += bytes;
}

void Holdings::renew() {
    if (++ticks_since_audit_ >= 60) {
        audit();
    }
}

void Holdings::audit() {
    const xgame::Objects& objects = script_.objects;
    for (auto entry = held_.begin(); entry != held_.end();) {
        auto& [key, bytes] = *entry;
        const Object object = objects.with_id(key.first);
        std::size_t cost = object ? object_cost : 0;
        if (object && !key.second.empty()) {
            const xcore::ConstAnyRef component = objects.read(object, objects.type(key.second));
            cost = component ? std::min(bytes, cost_of(component)) : 0;
        }
        script_.vm.refund_memory(bytes - cost);
        bytes = cost;
        entry = cost == 0 ? held_.erase(entry) : std::next(entry);
    }
    added_since_audit_ = 0;
    ticks_since_audit_ = 0;
}

}  // namespace xscript::detail

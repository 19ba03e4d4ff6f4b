// A changed file reaches its instances by a three-way merge, as in version control. The old
// blueprint is the common ancestor, and where both the file and the game have changed a value, the
// game's stays.

#include "levels/instances.hpp"

#include <xworld/components/identity.hpp>
#include <xworld/levels.hpp>

#include <xcore/fields/fields.hpp>

namespace xworld::detail {
namespace {

using xcore::AnyRef;

// The parts of the three values are `offset` bytes from `base(value)`.
struct Merge {
    AnyRef live;
    AnyRef before;
    AnyRef after;

    template <typename Base>
    [[nodiscard]] Merge part(const xcore::Type& type, std::size_t offset, const Base& base) const {
        const auto of = [&](AnyRef whole) {
            return AnyRef(type, static_cast<std::byte*>(base(whole.data)) + offset);
        };
        return {of(live), of(before), of(after)};
    }
};

// A vector, a rotation or a colour is one value, since a mix of two would be neither.
void merge_values(const Merge& merge) {
    const xcore::Type& type = *merge.live.type;
    if (xcore::same_fields(merge.before, merge.after)) {
        return;
    }
    if (type.kind == xcore::TypeKind::structure) {
        for (const xcore::Field& field : type.fields) {
            merge_values(merge.part(*field.type, field.offset, std::identity()));
        }
    } else if (xcore::same_fields(merge.live, merge.before)) {
        xcore::copy_fields(merge.live, merge.after);
    } else if (type.kind == xcore::TypeKind::adapter) {
        const auto element_of = [&](AnyRef whole) {
            xcore::Any element(*type.element);
            type.to_element(whole.data, element.ref().data);
            return element;
        };
        xcore::Any live = element_of(merge.live);
        merge_values({live.ref(), element_of(merge.before).ref(), element_of(merge.after).ref()});
        type.from_element(merge.live.data, live.ref().data);
    } else if (type.length != nullptr) {
        const std::size_t length = type.length(merge.live.data);
        if (length == type.length(merge.before.data) && length == type.length(merge.after.data)) {
            for (std::size_t index = 0; index < length; ++index) {
                merge_values(merge.part(*type.element, index * type.element->size, type.items));
            }
        }
    }
}

// The game's values and the file's may each be sound, and break a rule together.
void merge_component(AnyRef live, AnyRef before, AnyRef after) {
    xcore::Any draft(*live.type);
    xcore::copy_fields(draft.ref(), live);
    try {
        merge_values({draft.ref(), before, after});
        if (live.type->check) {
            live.type->check(draft.ref().data);
        }
        xcore::copy_fields(live, draft.ref());
    } catch (const xcore::Error&) {
        xcore::copy_fields(live, after);
    }
}

struct NodeVersion {
    const Blueprint::Node& node;
    std::span<const Object> objects;
};

// Types go by their names here, since a script may have given one other fields meanwhile.
xcore::ConstAnyRef find_namesake(const Blueprint::Node& node, const xcore::Type& type) {
    for (const xcore::Any& component : node.components) {
        if (component.ref().type->name == type.name) {
            return component.ref();
        }
    }
    return {};
}

xcore::Any fitted_to(const xcore::Type& type, xcore::Any old) {
    const AnyRef source = old.ref();
    if (source.type == &type) {
        return old;
    }
    xcore::Any fitted(type);
    for (const xcore::Field& field : type.fields) {
        const auto former = std::ranges::find(source.type->fields, field.name, &xcore::Field::name);
        if (former != source.type->fields.end() && former->type == field.type) {
            xcore::copy_fields(
                {*field.type, static_cast<std::byte*>(fitted.ref().data) + field.offset},
                {*field.type, static_cast<std::byte*>(source.data) + former->offset});
        }
    }
    return fitted;
}

void update_object(xgame::Objects& objects, Object object, const NodeVersion& before,
                   const NodeVersion& after) {
    for (const xcore::Any& component : before.node.components) {
        if (!find_namesake(after.node, *component.ref().type)) {
            objects.remove(object, objects.type(component.ref().type->name));
        }
    }
    for (const xcore::Any& component : after.node.components) {
        const xcore::Type& type = *component.ref().type;
        const xcore::ConstAnyRef former = find_namesake(before.node, type);
        const bool has_one = static_cast<bool>(objects.read(object, type));
        xcore::Any wanted = copy_for(component.ref(), after.objects);
        if (!former && !has_one) {
            objects.move_in(object, wanted.ref());
        } else if (former && has_one) {
            xcore::Any old = fitted_to(type, copy_for(former, before.objects));
            if (!xcore::same_fields(old.ref(), wanted.ref())) {
                merge_component(objects.edit(object, type), old.ref(), wanted.ref());
            }
        }
    }
}

void fill_object(xgame::Objects& objects, Object object, const NodeVersion& version) {
    for (const xcore::Any& component : version.node.components) {
        objects.move_in(object, copy_for(component.ref(), version.objects).ref());
    }
}

// The file's new parent may have died in play, or been put below this very object.
void mend_parent(xgame::Objects& objects, Object object, Object root) {
    const auto* parent = objects.find<const Parent>(object);
    if (parent != nullptr && (!parent->object || is_at_or_below(objects, parent->object, object))) {
        objects.get<Parent>(object).object = root;
    }
}

}  // namespace

bool is_at_or_below(const xgame::Objects& objects, Object object, Object ancestor) {
    for (std::size_t left = objects.size(); object && object != ancestor && left > 0; --left) {
        const auto* parent = objects.find<Parent>(object);
        object = parent != nullptr ? parent->object : Object{};
    }
    return object == ancestor;
}

PartIndex::PartIndex(const xgame::Objects& objects, std::span<const Object> candidates) {
    for (const Object object : candidates) {
        if (const auto* part = objects.find<Part>(object); part != nullptr && part->instance) {
            parts_.emplace(std::pair(part->instance, part->id), object);
        }
    }
}

std::vector<Object> PartIndex::match(const Blueprint& blueprint, Object root) const {
    std::vector<Object> objects{root};
    for (const Blueprint::Node& node : std::span(blueprint.nodes).subspan(1)) {
        const auto found = parts_.find({objects[node.instance], node.id});
        objects.push_back(found != parts_.end() && found->second != root ? found->second
                                                                         : Object{});
    }
    return objects;
}

std::vector<Object> outer_instances_first(const xgame::Objects& objects,
                                          std::span<const Object> candidates) {
    std::vector<std::tuple<std::size_t, xgame::ObjectId, Object>> order;
    for (const Object object : candidates) {
        if (objects.find<Instance>(object) != nullptr) {
            std::size_t depth = 0;
            for (const auto* part = objects.find<Part>(object);
                 part != nullptr && depth <= max_prefab_depth; ++depth) {
                part = objects.find<Part>(part->instance);
            }
            order.emplace_back(depth, objects.id_of(object), object);
        }
    }
    std::ranges::sort(order);
    std::vector<Object> instances(order.size());
    std::ranges::transform(order, instances.begin(),
                           [](const auto& entry) { return std::get<Object>(entry); });
    return instances;
}

std::vector<Object> instantiate(World& world, const Blueprint& blueprint) {
    std::vector<Object> objects(blueprint.nodes.size());
    std::ranges::generate(objects, [&] { return world.objects.spawn(); });
    for (std::size_t node = 0; node < objects.size(); ++node) {
        fill_object(world.objects, objects[node], {blueprint.nodes[node], objects});
    }
    return objects;
}

std::vector<Object> update_instance(World& world, Object root, const Blueprint& before,
                                    const Blueprint& after, const PartIndex& parts,
                                    std::vector<Object>& added) {
    const std::vector<Object> old_objects = parts.match(before, root);
    std::vector<Object> objects = parts.match(after, root);
    std::unordered_map<std::string_view, std::size_t> dropped;
    for (std::size_t node = 0; node < before.nodes.size(); ++node) {
        dropped.emplace(before.nodes[node].path, node);
    }

    std::vector<std::pair<std::size_t, std::size_t>> kept;
    std::vector<std::size_t> fresh;
    for (std::size_t node = 0; node < objects.size(); ++node) {
        if (const auto old = dropped.extract(after.nodes[node].path)) {
            kept.emplace_back(old.mapped(), node);
        } else if (!objects[node] && objects[after.nodes[node].instance]) {
            objects[node] = world.objects.spawn();
            fresh.push_back(node);
        }
    }
    for (const std::size_t node : fresh) {
        fill_object(world.objects, objects[node], {after.nodes[node], objects});
        added.push_back(objects[node]);
    }
    std::vector<Object> moved;
    for (const auto& [old, node] : kept) {
        if (world.objects.alive(objects[node])) {
            update_object(world.objects, objects[node], {before.nodes[old], old_objects},
                          {after.nodes[node], objects});
            if (old_objects[before.nodes[old].parent()] != objects[after.nodes[node].parent()]) {
                moved.push_back(objects[node]);
            }
        }
    }
    for (const Object object : moved) {
        mend_parent(world.objects, object, root);
    }

    // A new object whose parent has died in play goes too.
    for (const std::size_t node : fresh) {
        if (!objects[after.nodes[node].parent()]) {
            world.kill(objects[node]);
        }
    }
    for (std::size_t node = 0; node < before.nodes.size(); ++node) {
        if (dropped.contains(before.nodes[node].path)) {
            world.kill(old_objects[node]);
        }
    }
    return objects;
}

}  // namespace xworld::detail

#include "levels/level_layout.hpp"
#include "levels/node_components.hpp"

#include <xworld/components/identity.hpp>
#include <xworld/level_editing.hpp>
#include <xworld/levels.hpp>

namespace xworld::detail {
namespace {

// The order must not depend on that in which a program has added its types.
std::vector<const xcore::Type*> written_types(const xgame::Objects& objects) {
    std::vector<const xcore::Type*> types;
    for (const xcore::Type* type : objects.types()) {
        if (!type->is_internal && !objects.is_transient(*type)) {
            types.push_back(type);
        }
    }
    std::ranges::sort(types, {}, [](const xcore::Type* type) {
        return std::tuple(type->name != "name", type->name != "parent", type->name != "transform",
                          std::string_view(type->name));
    });
    return types;
}

class LevelWriter {
public:
    LevelWriter(const xgame::Objects& objects, Object root, const LevelLayout& layout)
        : objects_(objects), root_(root), layout_(layout), types_(written_types(objects)) {}

    Value write() {
        for (const auto& [object, id] : layout_.entries()) {
            const Value& json = written_[object] = components(object);
            if (const Value* name = json.find("name"); name != nullptr && name->is_text()) {
                ++name_counts_[name->as_text()];
            }
        }
        written_[root_] = components(root_);
        return entry(root_);
    }

private:
    using Item = LevelLayout::Item;
    using Placed = LevelLayout::Placed;

    [[nodiscard]] Value value_of(xcore::ConstAnyRef component, const UnknownData* unknown) const {
        const auto name_of = [&](xcore::AnyHandle handle) {
            const Object object{handle.index, handle.generation};
            return objects_.alive(object) ? Value(layout_.path_of(object)) : Value();
        };
        const xcore::References references{name_of, {}};
        Value value =
            xcore::to_value(component, {.use = xcore::FieldUse::edited, .references = &references});
        const Value* more =
            unknown != nullptr ? unknown->fields.find(component.type->name) : nullptr;
        if (more != nullptr) {
            value.merge(*more);
        }
        return value;
    }

    // A root's place belongs to whoever places it, so an instance keeps what its file has.
    [[nodiscard]] xcore::Any root_transform() const {
        const xcore::Type& type = xcore::type_of<Transform>();
        if (const Blueprint* file = layout_.root_file()) {
            const xcore::ConstAnyRef given = file->nodes[0].find(type);
            return given ? copy_for(given, {}) : xcore::Any();
        }
        const auto* own = objects_.find<Transform>(root_);
        Transform transform = own != nullptr ? *own : Transform();
        transform.position = {};
        return copy_for(transform, {});
    }

    // Returns the component as the file should give it, or nothing. No parent means the root.
    [[nodiscard]] xcore::Any wanted(Object object, const xcore::Type& type) const {
        if (object == root_ && &type == &xcore::type_of<Transform>() &&
            objects_.find<EditedLevel>(root_) == nullptr) {
            return root_transform();
        }
        const xcore::ConstAnyRef source = objects_.read(object, type);
        if (&type == &xcore::type_of<Parent>() ? object == root_ : !source) {
            return {};
        }
        xcore::Any copy(type);
        if (source) {
            xcore::copy_fields(copy.ref(), source);
        }
        return copy;
    }

    // Returns the component as it would be if the file did not mention it, or nothing.
    [[nodiscard]] xcore::Any implied(Object object, const xcore::Type& type) const {
        const Item& item = layout_.item(object);
        if (&type == &xcore::type_of<Parent>() && item.node == 0 && object != root_) {
            xcore::Any parent(type);
            static_cast<Parent*>(parent.ref().data)->object = item.holder;
            return parent;
        }
        if (item.placed == nullptr) {
            return &type == &xcore::type_of<Transform>() ? xcore::Any(type) : xcore::Any();
        }
        const xcore::ConstAnyRef given = item.placed->blueprint->nodes[item.node].find(type);
        return given ? copy_for(given, item.placed->objects) : xcore::Any();
    }

    [[nodiscard]] const UnknownData* implied_unknown(Object object) const {
        const Item& item = layout_.item(object);
        return item.placed == nullptr
                   ? nullptr
                   : static_cast<const UnknownData*>(item.placed->blueprint->nodes[item.node]
                                                         .find(xcore::type_of<UnknownData>())
                                                         .data);
    }

    void add_component(Value& json, Object object, const xcore::Type& type) const {
        const xcore::Any after = wanted(object, type);
        const xcore::Any before = implied(object, type);
        if (!after) {
            if (before) {
                json[type.name] = {};
            }
            return;
        }
        if (is_keyword(type.name)) {
            xcore::reject("level files use that name for something else");
        }
        const Value old = before ? value_of(before.ref(), implied_unknown(object))
                                 : value_of(xcore::Any(type).ref(), nullptr);
        const Value now = value_of(after.ref(), objects_.find<UnknownData>(object));
        Value changes = changed_fields(type, old, now);
        if (!before || (old != now && changes != Value(Value::Map()))) {
            json[type.name] = std::move(changes);
        }
    }

    void add_unknown(Value& json, Object object) const {
        const auto components_in = [](const UnknownData* unknown) {
            return unknown != nullptr && unknown->components.is_map() ? unknown->components
                                                                      : Value(Value::Map());
        };
        const Value before = components_in(implied_unknown(object));
        const Value after = components_in(objects_.find<UnknownData>(object));
        for (const auto& [name, value] : after.as_map()) {
            const Value* former = before.find(name);
            if ((former == nullptr || *former != value) && json.find(name) == nullptr) {
                json[name] = former != nullptr ? changed_members(*former, value) : value;
            }
        }
        for (const auto& [name, value] : before.as_map()) {
            if (after.find(name) == nullptr && json.find(name) == nullptr) {
                json[name] = {};
            }
        }
    }

    // An instance of a missing prefab keeps the fields that it had, since even a default value may
    // be an override.
    void add_held_transform(Value& json, Object object) const {
        const auto* unknown = objects_.find<UnknownData>(object);
        const Value* held = unknown != nullptr ? unknown->components.find("transform") : nullptr;
        const xcore::Any now =
            held != nullptr ? wanted(object, xcore::type_of<Transform>()) : xcore::Any();
        if (!now || !held->is_map()) {
            return;
        }
        Value ignored;
        const auto given = xcore::from_value<Transform>(*held, {.unknown = &ignored});
        const Value changes =
            changed_fields(*now.ref().type, xcore::to_value(given), xcore::to_value(now.ref()));
        Value& written = json["transform"] = *held;
        for (const auto& [name, value] : changes.as_map()) {
            written[name] = value;
        }
    }

    [[nodiscard]] Value components(Object object) const {
        Value json = Value::Map();
        for (const xcore::Type* type : types_) {
            try {
                add_component(json, object, *type);
            } catch (const xcore::Error& error) {
                xcore::fail(error.code(),
                            object_label(object == root_ ? "" : layout_.path_of(object)),
                            ": component '", type->name, "': ", error.what());
            }
        }
        add_held_transform(json, object);
        add_unknown(json, object);
        return json;
    }

    // What is below a removed object goes with it, so only the top one is named.
    [[nodiscard]] Value::Map overrides(const Placed& placed) const {
        Value::Map changes;
        for (std::size_t index = 1; index < placed.objects.size(); ++index) {
            const Blueprint::Node& node = placed.blueprint->nodes[index];
            if (const Object object = placed.objects[index]) {
                if (Value json = components(object); !json.as_map().empty()) {
                    changes.push_back({node.path, std::move(json)});
                }
            } else if (placed.objects[node.parent()] && placed.objects[node.instance]) {
                changes.push_back({node.path, {}});
            }
        }
        return changes;
    }

    Value entry(Object object) {
        const Item& item = layout_.item(object);
        Value& own = written_.at(object);
        std::optional<Value> name = own.take("name");
        Value json = Value::Map();
        if (object == root_) {
            json["version"] = level_version;
        } else if (name != Value(item.id) || name_counts_[item.id] != 1) {
            json["id"] = item.id;
        }
        if (name) {
            json["name"] = std::move(*name);
        }
        // These are the overrides of objects that the prefab no longer has.
        Value changes = own.take("overrides").value_or(Value());
        if (item.placed != nullptr) {
            json["prefab"] = item.placed->prefab;
        }
        std::ranges::move(own.as_map(), std::back_inserter(json.as_map()));
        if (item.placed != nullptr) {
            Value members = overrides(*item.placed);
            if (changes.is_map()) {
                // Those of a missing prefab may name an object that has been changed since.
                const Value newer = members;
                members.merge(changes);
                members.merge(newer);
            }
            if (!members.as_map().empty()) {
                json["overrides"] = std::move(members);
            }
        }
        Value::List children;
        for (const Object child : item.children) {
            children.push_back(entry(child));
        }
        if (!children.empty()) {
            json[object == root_ ? "objects" : "children"] = std::move(children);
        }
        return json;
    }

    const xgame::Objects& objects_;
    Object root_;
    const LevelLayout& layout_;
    std::vector<const xcore::Type*> types_;
    std::map<Object, Value> written_;  // The components of each entry.
    std::unordered_map<std::string, int> name_counts_;
};

}  // namespace

Value write_level(const xgame::Objects& objects, Object root, const LevelLayout& layout) {
    return LevelWriter(objects, root, layout).write();
}

}  // namespace xworld::detail

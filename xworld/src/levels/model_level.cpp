// Turns a model's nodes into the objects of a level. A modelling program offers only numbers, texts
// and arrays as custom properties, so each is read as the field that it names would have it.

#include "levels/level_file.hpp"
#include "levels/node_components.hpp"

#include <xcore/error.hpp>

namespace xworld::detail {
namespace {

using xcore::ModelOutline;
using xcore::TypeKind;

constexpr int max_extra_depth = 16;
constexpr int max_namesake_depth = 16;

// "a.b" is `b` in the group `a`. A group takes the place of a switch, and a text that is there
// already keeps the dotted name beside it.
Value grouped_extras(const Value& extras) {
    Value groups = Value::Map();
    for (const auto& [name, value] : extras.as_map()) {
        Value* group = &groups;
        std::string_view rest = name;
        for (int depth = 0; depth < max_extra_depth && rest.find('.') != std::string_view::npos;
             ++depth) {
            Value& inner = (*group)[rest.substr(0, rest.find('.'))];
            if (inner.is_null() || inner == Value(true) || inner == Value(1)) {
                inner = Value::Map();
            }
            if (!inner.is_map()) {
                break;
            }
            group = &inner;
            rest.remove_prefix(rest.find('.') + 1);
        }
        Value& place = (*group)[rest];
        if (!place.is_map()) {
            place = value;
        }
        if (group->as_map().size() > max_object_names) {
            xcore::fail(xcore::ErrorCode::too_large, "it has more than ", max_object_names,
                        " custom properties in one group");
        }
    }
    return groups;
}

// An importer gives an array as a group whose names are 0, 1, 2 and so on, in any order.
void restore_arrays(Value& value) {
    if (!value.is_map()) {
        return;
    }
    bool is_array = !value.as_map().empty();
    for (std::size_t index = 0; index < value.as_map().size(); ++index) {
        restore_arrays(value.as_map()[index].value);
        is_array = is_array && value.find(std::to_string(index)) != nullptr;
    }
    if (is_array) {
        Value::List items;
        while (std::optional<Value> item = value.take(std::to_string(items.size()))) {
            items.push_back(std::move(*item));
        }
        value = std::move(items);
    }
}

// A text that does not hold JSON stays, since it may be a colour or a path.
void parse_extra_text(Value& value) {
    const std::string& text = value.as_text();
    const std::string word = xcore::to_lower(text);
    const std::size_t start = text.find_first_not_of(" \t\r\n");
    if (word == "true" || word == "false") {
        value = word == "true";
    } else if (start != std::string::npos &&
               (text[start] == '{' || text[start] == '[' || xcore::parse_float(text))) {
        value = xcore::parse_json(text);
    }
}

void fit_extra(const xcore::Type& type, Value& value) {
    if (type.kind == TypeKind::adapter || type.kind == TypeKind::optional) {
        fit_extra(*type.element, value);
        return;
    }
    const bool wants_text = type.kind == TypeKind::text || type.kind == TypeKind::reference ||
                            type.kind == TypeKind::value;
    if (value.is_text() && !wants_text) {
        parse_extra_text(value);
    } else if (type.kind == TypeKind::reference && value == Value("")) {
        value = {};
    } else if (type.kind == TypeKind::reference && value.find("name") != nullptr) {
        value = Value(value.at("name"));  // Blender writes a picked object with its type.
    }
    if (value.is_list() && type.element != nullptr) {
        for (Value& item : value.as_list()) {
            fit_extra(*type.element, item);
        }
    } else if (value.is_map()) {
        for (Value::Member& member : value.as_map()) {
            if (const xcore::Field* field = edited_field(type, member.name)) {
                xcore::with_context(xcore::concat("field '", member.name, "'"),
                                    [&] { fit_extra(*field->type, member.value); });
            }
        }
    }
}

void add_component_extra(Value& object, const xcore::Type& type, Value value) {
    fit_extra(type, value);
    if (stored_type(type).kind == TypeKind::structure) {
        if (value == Value(true) || value == Value(1) || value == Value("")) {
            value = Value::Map();
        } else if (value == Value(0)) {
            value = false;
        }
    }
    if (type.name == "model" && value.find("asset") != nullptr) {
        object.take("model");  // The node's number means nothing in another model.
    }
    object[type.name].merge(value);
}

void add_extras(Value& object, Value extras, const xgame::Objects& objects) {
    for (Value::Member& extra : extras.as_map()) {
        restore_arrays(extra.value);
        const xcore::Type* type = objects.find_type(extra.name);
        type = type != nullptr ? type : objects.find_type(xcore::to_lower(extra.name));
        xcore::with_context(xcore::concat("property '", extra.name, "'"), [&] {
            if (extra.name == "prefab" || extra.name == "overrides") {
                if (extra.name == "overrides" && extra.value.is_text()) {
                    parse_extra_text(extra.value);
                }
                object[extra.name] = std::move(extra.value);
            } else if (is_keyword(extra.name) || extra.name == "name") {
                object["extra_" + extra.name] = std::move(extra.value);
            } else if (type != nullptr && !type->is_internal && type->name != "name") {
                add_component_extra(object, *type, std::move(extra.value));
            } else {
                object[extra.name] = std::move(extra.value);
            }
        });
    }
}

Value light_of_lamp(const ModelOutline::Light& lamp) {
    constexpr std::array kinds{"point", "spot", "directional"};
    return Value::Map{{"kind", kinds.at(static_cast<std::size_t>(lamp.kind))},
                      {"color", Value::List{lamp.color.r, lamp.color.g, lamp.color.b}},
                      {"intensity", lamp.intensity},
                      {"range", std::min(lamp.range, FLT_MAX)},
                      {"inner_angle", lamp.inner_angle},
                      {"outer_angle", lamp.outer_angle}};
}

/// How a node is shown. Skins and clips need their whole skeleton, so a top-level node that has any
/// shows all below it as one model. The nodes in there keep hidden meshes, for their colliders.
struct NodeRole {
    bool is_shown = true;
    bool is_branch = false;
    bool is_in_branch = false;
};

std::vector<NodeRole> roles_of(const ModelOutline& outline) {
    const std::size_t count = outline.nodes.size();
    std::vector<std::vector<std::size_t>> children(count + 1);  // The last are at the top.
    for (std::size_t index = 0; index < count; ++index) {
        children[std::min(static_cast<std::size_t>(outline.nodes[index].parent), count)].push_back(
            index);
    }
    std::vector<NodeRole> roles(count);
    for (const std::size_t top : children.back()) {
        std::vector<std::size_t> members{top};
        bool moves = false;
        bool has_mesh = false;
        for (std::size_t next = 0; next < members.size(); ++next) {
            const ModelOutline::Node& node = outline.nodes[members[next]];
            roles[members[next]].is_shown =
                node.visible && (next == 0 || roles[node.parent].is_shown);
            moves = moves || node.is_skinned || node.is_animated;
            has_mesh = has_mesh || node.mesh >= 0;
            std::ranges::copy(children[members[next]], std::back_inserter(members));
        }
        for (const std::size_t member : members) {
            (member == top ? roles[member].is_branch : roles[member].is_in_branch) =
                moves && has_mesh;
        }
    }
    return roles;
}

Value object_of_node(const std::string& path, const ModelOutline::Node& node, std::size_t index,
                     const NodeRole& role, const xgame::Objects& objects) {
    Value object = Value::Map();
    if (!node.name.empty()) {
        object["name"] = node.name;
    }
    // What the node leaves alone is left to a prefab.
    object["transform"] =
        changed_fields(xcore::type_of<xcore::Transform>(), xcore::to_value(xcore::Transform()),
                       xcore::to_value(node.transform));
    Value extras = node.extras.is_map() ? grouped_extras(node.extras) : Value::Map();
    if (const Value* prefab = extras.find("prefab"); prefab != nullptr && *prefab == Value("")) {
        extras.take("prefab");
    }
    // The mesh or lamp of a node with a prefab only stands in for that while the artist works.
    const bool is_stand_in = extras.find("prefab") != nullptr;
    if ((node.mesh >= 0 || role.is_branch) && !is_stand_in) {
        object["model"] = Value::Map{{"asset", path},
                                     {"node", index},
                                     {"visible", role.is_shown && !role.is_in_branch},
                                     {"branch", role.is_branch}};
    }
    if (node.light && !is_stand_in && !role.is_branch && !role.is_in_branch) {
        object["light"] = light_of_lamp(*node.light);
        object["light"]["enabled"] = role.is_shown;
    }
    const Value* own = object.find("model");
    Value hidden = own != nullptr ? *own : Value();
    add_extras(object, std::move(extras), objects);
    const auto has = [&object](const char* name) {
        const Value* component = object.find(name);
        return component != nullptr && !component->is_null() && *component != Value(false);
    };
    // An unseen wall or volume still takes its shape from the mesh.
    if (!hidden.is_null() && !has("model") && (has("collider") || has("trigger"))) {
        hidden["visible"] = false;
        object["model"] = std::move(hidden);
    }
    return object;
}

// Each instance of a Blender collection repeats the names in it.
void note_namesakes(LevelFile& file) {
    for (std::size_t index = 1; index < file.entries.size(); ++index) {
        const LevelFile::Entry& entry = file.entries[index];
        const bool is_shared = entry.is_numbered && !entry.name.empty();
        std::size_t above = index;
        for (int depth = 0; is_shared && above != 0 && depth < max_namesake_depth; ++depth) {
            const auto [known, is_new] = file.namesakes[entry.name].emplace(above, index);
            known->second = is_new ? index : 0;
            above = file.entries[above].parent;
        }
    }
}

}  // namespace

std::size_t nearest_namesake(const LevelFile& file, std::size_t entry, const std::string& name) {
    const auto named = file.namesakes.find(name);
    for (int depth = 0; named != file.namesakes.end() && depth < max_namesake_depth; ++depth) {
        if (const auto found = named->second.find(entry); found != named->second.end()) {
            return found->second;
        }
        entry = file.entries[entry].parent;
    }
    return 0;
}

LevelFile level_of_model(std::string path, const ModelOutline& outline,
                         const xgame::Objects& objects) {
    LevelFile file{.path = std::move(path), .is_model = true};
    add_entry(file, Value::Map(), 0);
    const std::vector<NodeRole> roles = roles_of(outline);
    std::vector<std::size_t> entries;
    for (const ModelOutline::Node& node : outline.nodes) {
        const std::size_t index = entries.size();
        entries.push_back(file.entries.size());
        const std::string label =
            node.name.empty() ? xcore::concat("node ", index) : object_label(node.name);
        Value object = xcore::with_context(
            label, [&] { return object_of_node(file.path, node, index, roles[index], objects); });
        xcore::ByteWriter measure;
        xcore::write_value(measure, object);
        file.bytes += measure.bytes().size();
        add_entry(file, std::move(object), 0);
    }
    for (std::size_t index = 0; index < entries.size(); ++index) {
        const auto parent = static_cast<std::size_t>(outline.nodes[index].parent);
        file.entries[entries[index]].parent = parent < entries.size() ? entries[parent] : 0;
    }
    complete_ids(file);
    note_namesakes(file);
    return file;
}

}  // namespace xworld::detail

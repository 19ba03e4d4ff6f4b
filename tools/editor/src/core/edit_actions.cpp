// The actions that any document has: undo, and access to its objects for scripts.

#include <xcore/fields/fields.hpp>
#include <xworld/components/identity.hpp>

#include "core/built_in.hpp"
#include "core/session.hpp"

namespace xeditor {
namespace {

struct SelectArguments {
    std::vector<Object> objects{};
    bool add = false;
};

struct FindArguments {
    std::string name{};
};

struct ListArguments {
    std::string component{};
};

// Without an object, it is for the selection. Without a field, it is for the whole component.
struct FieldArguments {
    Object object{};
    std::string component{};
    std::string field{};
    xcore::Value value{};
};

void describe(xcore::FieldTable<SelectArguments>& table) {
    table.field("objects", &SelectArguments::objects).field("add", &SelectArguments::add);
}

void describe(xcore::FieldTable<FindArguments>& table) {
    table.field("name", &FindArguments::name);
}

void describe(xcore::FieldTable<ListArguments>& table) {
    table.field("component", &ListArguments::component);
}

void describe(xcore::FieldTable<FieldArguments>& table) {
    table.field("object", &FieldArguments::object)
        .field("component", &FieldArguments::component)
        .field("field", &FieldArguments::field)
        .field("value", &FieldArguments::value);
}

bool can_change(Document& document) {
    return document.is_editable();
}

xcore::Value ids_of(const Document& document, std::span<const Object> objects) {
    xcore::Value::List ids;
    for (const Object object : objects) {
        ids.push_back(result_of(document, object));
    }
    return ids;
}

std::vector<Object> targets_of(const Document& document, const FieldArguments& arguments) {
    if (arguments.object) {
        return {arguments.object};
    }
    if (document.selection().empty()) {
        xcore::reject("name an object, or select one");
    }
    return {document.selection().begin(), document.selection().end()};
}

const xcore::Type& editable_type(const Document& document, const std::string& name) {
    const xcore::Type& type = document.objects.type(name);
    if (type.is_internal) {
        xcore::reject("only the editor's own actions can change the component '", name, "'");
    }
    return type;
}

void select_objects(Document& document, const SelectArguments& arguments) {
    std::vector<Object> chosen;
    if (arguments.add) {
        chosen.assign(document.selection().begin(), document.selection().end());
    }
    chosen.insert(chosen.end(), arguments.objects.begin(), arguments.objects.end());
    document.select(chosen);
}

xcore::Value get_fields(Document& document, const FieldArguments& arguments) {
    const Object object = targets_of(document, arguments).back();
    const xcore::References references = references_in(document);
    const xcore::Conversion conversion{.references = &references};
    if (arguments.component.empty()) {
        xcore::Value all = xcore::Value::Map{};
        for (const xcore::ConstAnyRef component : document.objects.components_of(object)) {
            if (!component.type->is_internal) {
                all[component.type->name] = xcore::to_value(component, conversion);
            }
        }
        return all;
    }
    const auto component =
        document.objects.read(object, document.objects.type(arguments.component));
    if (!component) {
        return {};
    }
    return arguments.field.empty() ? xcore::to_value(component, conversion)
                                   : xcore::get_field(component, arguments.field, conversion);
}

void set_fields(Document& document, const FieldArguments& arguments) {
    const xcore::Type& type = editable_type(document, arguments.component);
    const xcore::References references = references_in(document);
    const xcore::Conversion conversion{.use = xcore::FieldUse::edited, .references = &references};
    for (const Object object : targets_of(document, arguments)) {
        const xcore::AnyRef component = document.objects.edit(object, type);
        if (!component) {
            xcore::reject("the object has no component '", type.name, "'");
        }
        if (!arguments.field.empty()) {
            xcore::set_field(component, arguments.field, arguments.value, conversion);
        } else if (!arguments.value.is_null()) {
            xcore::assign_fields(component, arguments.value, conversion);
        }
    }
}

void add_component(Document& document, const FieldArguments& arguments) {
    const xcore::Type& type = editable_type(document, arguments.component);
    if (!document.is_optional(type)) {
        xcore::reject("a ", document.kind->name, " cannot be given the component '", type.name,
                      "'");
    }
    for (const Object object : targets_of(document, arguments)) {
        if (!document.objects.read(object, type)) {
            document.objects.move_in(object, xcore::Any(type).ref());
        }
    }
    set_fields(document, arguments);
}

void remove_component(Document& document, const FieldArguments& arguments) {
    const xcore::Type& type = editable_type(document, arguments.component);
    if (!document.is_optional(type)) {
        xcore::reject("the component '", type.name, "' cannot be removed");
    }
    for (const Object object : targets_of(document, arguments)) {
        document.objects.remove(object, type);
    }
}

ActionInfo for_scripts(const char* name, const char* label, const char* summary,
                       bool is_query = false) {
    return {.name = name,
            .label = label,
            .summary = summary,
            .asks = Asks::never,
            .is_query = is_query};
}

}  // namespace

void add_edit_actions(Session& session) {
    add_action<Document>(
        session, {"edit.undo", "Undo", "Edit", "Ctrl+Z", "Takes back the last step."},
        [](Document& document) {
            return document.is_editable() &&
                   document.history().position() > document.session.earliest_step(document);
        },
        [](Document& document) { document.undo(); });
    add_action<Document>(
        session, {"edit.redo", "Redo", "Edit", "Ctrl+Shift+Z", "Does again what was undone."},
        [](Document& document) {
            return document.is_editable() &&
                   document.history().position() < document.history().steps().size();
        },
        [](Document& document) { document.redo(); });
}

void add_object_actions(Session& session) {
    add_action<Document, SelectArguments>(
        session, for_scripts("object.select", "Select", "Selects these objects."), nullptr,
        select_objects);
    add_action<Document>(
        session, for_scripts("object.selected", "Selected", "Returns the selected objects.", true),
        nullptr, [](Document& document) { return ids_of(document, document.selection()); });
    add_action<Document, FindArguments>(
        session,
        for_scripts("object.find", "Find", "Returns the object of that name, if any.", true),
        nullptr, [](Document& document, const FindArguments& arguments) {
            const Object found = document.world.find(arguments.name);
            return found ? result_of(document, found) : xcore::Value();
        });
    add_action<Document, ListArguments>(
        session,
        for_scripts("object.list", "List", "Returns all objects, or those with a component.", true),
        nullptr, [](Document& document, const ListArguments& arguments) {
            std::vector<Object> found = document.objects.all();
            if (!arguments.component.empty()) {
                const xcore::Type& type = document.objects.type(arguments.component);
                std::erase_if(found,
                              [&](Object object) { return !document.objects.read(object, type); });
            }
            return ids_of(document, found);
        });
    add_action<Document, FieldArguments>(
        session,
        for_scripts("object.get", "Get", "Returns a field, a component or all of an object's.",
                    true),
        nullptr, get_fields);
    add_action<Document, FieldArguments>(
        session, for_scripts("object.set", "Set field", "Sets a field, or several of a component."),
        can_change, set_fields);
    add_action<Document, FieldArguments>(session,
                                         for_scripts("object.add_component", "Add component",
                                                     "Adds a component, and sets its fields."),
                                         can_change, add_component);
    add_action<Document, FieldArguments>(
        session, for_scripts("object.remove_component", "Remove component", "Removes a component."),
        can_change, remove_component);
}

}  // namespace xeditor

// What the panels call an object, and how they picture it.

#include <xworld/components/identity.hpp>
#include <xworld/levels.hpp>

#include <xcore/fields/fields.hpp>

#include "core/session.hpp"
#include "widgets/controls.hpp"
#include "widgets/object_panels.hpp"

#include <algorithm>

namespace xeditor {
namespace {

// An object is pictured by the first of these that it has.
constexpr auto component_icons = std::to_array<std::pair<std::string_view, Icon>>({
    {"instance", Icon::prefab},
    {"bone", Icon::bone},
    {"clip", Icon::clip},
    {"terrain", Icon::terrain},
    {"environment", Icon::sun},
    {"character", Icon::character},
    {"model", Icon::cube},
    {"primitive", Icon::cube},
    {"polygon_mesh", Icon::cube},
    {"light", Icon::light},
    {"camera", Icon::camera},
    {"emitter", Icon::particles},
    {"sound", Icon::sound},
    {"reverb", Icon::sound},
    {"decal", Icon::image},
    {"probe", Icon::sphere},
    {"material", Icon::material},
    {"trigger", Icon::trigger},
    {"collider", Icon::collider},
    {"rigid_body", Icon::weights},
    {"joint", Icon::link},
    {"animation", Icon::clip},
    {"nav_area", Icon::navigation},
    {"nav_obstacle", Icon::navigation},
    {"quest_talker", Icon::dialogue},
    {"quest_enemy", Icon::target},
    {"quest_item", Icon::gift},
});

struct RenameArguments {
    std::string name{};
};

void describe(xcore::FieldTable<RenameArguments>& table) {
    table.field("name", &RenameArguments::name);
}

const std::pair<std::string_view, Icon>* main_component(const Document& document, Object object) {
    for (const auto& entry : component_icons) {
        const xcore::Type* type = document.objects.find_type(entry.first);
        if (type != nullptr && document.objects.read(object, *type)) {
            return &entry;
        }
    }
    return nullptr;
}

bool is_whole_level(const Document& document, Object object) {
    return document.kind != nullptr && document.kind->name == "level" &&
           document.objects.find<const xworld::Parent>(object) == nullptr;
}

// It is called after a game's own component, if it has one.
std::string label_by_other_components(const Document& document, Object object) {
    for (const xcore::ConstAnyRef component : document.objects.components_of(object)) {
        const std::string& name = component.type->name;
        if (!component.type->is_internal && name != "transform" && name != "parent" &&
            name != "name") {
            return label_from_name(name);
        }
    }
    return "Object";
}

bool can_rename(Document& document) {
    return document.is_editable() && document.objects.alive(document.active());
}

void rename_active(Document& document, const RenameArguments& arguments) {
    if (arguments.name.empty()) {
        xcore::reject("the name is empty");
    }
    document.objects.add(document.active(), xworld::Name{arguments.name});
}

// A kind of document that has rules for names brings its own action.
bool lacks_own_rename(Document* document) {
    return document != nullptr &&
           std::ranges::none_of(document->session.actions(), [&](const Action& action) {
               return action.applies != lacks_own_rename && action.name == "edit.rename" &&
                      (action.applies == nullptr || action.applies(document));
           });
}

}  // namespace

bool is_listed(const Document& document, Object object) {
    return document.objects.find<const xcore::Transform>(object) != nullptr ||
           document.objects.find<const xworld::Name>(object) != nullptr;
}

std::string label_of(const Document& document, Object object) {
    const auto* name = document.objects.find<const xworld::Name>(object);
    if (name != nullptr && !name->text.empty()) {
        return name->text;
    }
    if (is_whole_level(document, object)) {
        return "Level";
    }
    const auto* part = document.objects.find<const xworld::Part>(object);
    if (part != nullptr && part->id.find('#') == std::string::npos) {
        return part->id;  // Somebody has chosen it.
    }
    const auto* main = main_component(document, object);
    if (main == nullptr) {
        return label_by_other_components(document, object);
    }
    // One that shows a file is called after that.
    const xcore::ConstAnyRef component =
        document.objects.read(object, document.objects.type(main->first));
    for (const xcore::Field& field : component.type->fields) {
        if ((field.name == "asset" || field.name == "file") &&
            field.type->kind == xcore::TypeKind::text) {
            const std::string path = xcore::get_field(component, field.name).as_text();
            const std::string file = path.substr(path.rfind('/') + 1);
            if (!file.empty()) {
                return file.substr(0, file.rfind('.'));
            }
        }
    }
    return label_from_name(main->first);
}

Icon icon_of(const Document& document, Object object) {
    const auto* main = main_component(document, object);
    const Icon icon = main != nullptr ? main->second : Icon::empty;
    return is_whole_level(document, object) ? Icon::level : icon;
}

Icon icon_of_component(std::string_view name) {
    for (const auto& [component, icon] : component_icons) {
        if (component == name) {
            return icon;
        }
    }
    if (name == "transform" || name == "parent") {
        return name == "parent" ? Icon::link : Icon::local;
    }
    if (name.starts_with("nav_")) {
        return Icon::navigation;
    }
    return name.starts_with("quest_") ? Icon::quest : Icon::settings;
}

void add_widget_actions(Session& session) {
    Action& rename = add_action<Document, RenameArguments>(
        session,
        {.name = "edit.rename",
         .label = "Rename",
         .menu = "Edit",
         .shortcut = "F2",
         .summary = "Gives the last selected object another name.",
         .asks = Asks::parameters},
        can_rename, rename_active);
    rename.applies = lacks_own_rename;
    rename.suggest = [](Document* document, xcore::AnyRef arguments) {
        xcore::set_field(arguments, "name", label_of(*document, document->active()));
    };
}

}  // namespace xeditor

// The Inspector shows a copy of each component of the active object. When a field of the copy has
// changed, that field alone goes to every selected object.

#include <xworld/components/identity.hpp>

#include <xcore/fields/fields.hpp>
#include <xcore/log.hpp>

#include "core/session.hpp"
#include "widgets/controls.hpp"
#include "widgets/fields.hpp"
#include "widgets/object_panels.hpp"
#include "widgets/picker.hpp"
#include "widgets/value_controls.hpp"

#include <algorithm>
#include <map>

namespace xeditor {
namespace {

using xcore::Type;

using Values = std::vector<const void*>;

Values parts_at(Values values, std::size_t offset) {
    for (const void*& value : values) {
        value = static_cast<const std::byte*>(value) + offset;
    }
    return values;
}

void find_mixed_angles(const Values& rotations, const std::string& stem,
                       std::vector<std::string>& mixed) {
    const glm::dvec3 last = degrees_of_rotation(*static_cast<const glm::quat*>(rotations.back()));
    glm::dvec3 apart(0);
    for (const void* rotation : rotations) {
        const glm::dvec3 own = degrees_of_rotation(*static_cast<const glm::quat*>(rotation));
        apart = glm::max(apart, glm::abs(glm::mod(own - last + 180.0, 360.0) - 180.0));
    }
    for (int axis = 0; axis < 3; ++axis) {
        if (apart[axis] > 0.005) {
            mixed.push_back(stem + "xyz"[axis]);
        }
    }
}

// Adds the paths of the parts in which some of `values` differ from the last.
void find_mixed(const Values& values, const Type& type, const std::string& path,
                std::vector<std::string>& mixed) {
    if (std::ranges::all_of(values, [&](const void* value) {
            return xcore::same_fields({type, value}, {type, values.back()});
        })) {
        return;
    }
    mixed.push_back(path);
    const std::string stem = path.empty() ? "" : path + ".";
    for (const xcore::Field& field : type.fields) {
        if (field.options.edited) {
            find_mixed(parts_at(values, field.offset), *field.type, stem + field.name, mixed);
        }
    }
    if (type.is_rotation) {
        find_mixed_angles(values, stem, mixed);
    } else if (type.kind == xcore::TypeKind::array && type.count <= 4) {
        for (std::size_t index = 0; index < type.count; ++index) {
            find_mixed(parts_at(values, index * type.element->size), *type.element,
                       stem + "xyzw"[index], mixed);
        }
    } else if (type.kind == xcore::TypeKind::optional) {
        Values present;
        for (const void* value : values) {
            if (type.length(value) > 0) {
                present.push_back(type.items(const_cast<void*>(value)));
            }
        }
        if (present.size() < values.size()) {
            mixed.push_back(path + "/set");
        }
        find_mixed(present, *type.element, path, mixed);
    }
}

class Inspector final : public Panel {
public:
    Inspector(Document& document, InspectorOptions options)
        : document_(document), objects_(document.objects), options_(std::move(options)) {}

    void draw(PanelContext& context) override {
        const Object active = document_.active();
        if (objects_.alive(active)) {
            find_shared(active);
            ImGui::BeginDisabled(!document_.is_editable());
            // What is being typed must not go on into the next selection.
            ImGui::PushID(static_cast<int>(objects_.id_of(active)));
            draw_name(active);
            ImGui::PopID();
            for (Shared& shared : shared_) {
                draw_component(active, shared);
            }
            draw_add();
            ImGui::EndDisabled();
        } else if (!options_.draw_more) {
            show_placeholder(Icon::select, "Select an object to see its components.");
        }
        if (options_.draw_more) {
            options_.draw_more(context);
        }
    }

private:
    struct Shared {
        const Type* type = nullptr;
        std::vector<std::string> mixed{};
    };

    struct Angle {
        int axis = 0;
        double degrees = 0;
    };

    [[nodiscard]] bool is_shown(Object object, const Type& type) const {
        if (&type == &xcore::type_of<xworld::Parent>()) {
            // The Outliner sets the parent, which leaves the joint of a parent's model to choose.
            const Type* model = objects_.find_type("model");
            return model != nullptr &&
                   objects_.read(objects_.get<const xworld::Parent>(object).object, *model);
        }
        return !type.is_internal && &type != &xcore::type_of<xworld::Name>();
    }

    [[nodiscard]] bool can_add(const Type& type) const {
        return !type.is_internal && type.name != "name" && type.name != "parent" &&
               document_.is_optional(type);
    }

    // This looks at every selected object, so it is left out during a drag.
    void find_shared(Object active) {
        if (selection_revision_ == document_.selection_revision() &&
            (revision_ == document_.revision() || document_.is_editing())) {
            return;
        }
        selection_revision_ = document_.selection_revision();
        revision_ = document_.revision();
        shared_.clear();
        Values values;
        for (const xcore::ConstAnyRef component : objects_.components_of(active)) {
            const xgame::AnyComponents components = objects_.components(*component.type);
            values.clear();
            for (const Object object : document_.selection()) {
                values.push_back(components.read(object));
            }
            if (is_shown(active, *component.type) && std::ranges::count(values, nullptr) == 0) {
                Shared shared{component.type};
                find_mixed(values, *component.type, "", shared.mixed);
                const bool is_first = component.type->name == "transform";
                shared_.insert(is_first ? shared_.begin() : shared_.end(), std::move(shared));
            }
        }
    }

    void draw_name(Object active) {
        ImGui::AlignTextToFramePadding();
        icon_item(icon_of(document_, active), colors::accent);
        ImGui::SameLine();
        if (const std::size_t count = document_.selection().size(); count > 1) {
            show_text(xcore::concat(count, " objects"));
            return;
        }
        const auto* name = objects_.find<const xworld::Name>(active);
        const std::string before = name != nullptr ? name->text : "";
        std::string text = before;
        ImGui::SetNextItemWidth(-FLT_MIN);
        input_text("##name", text, 0, label_of(document_, active).c_str());
        mark("name");
        if (text != before && (!text.empty() || name != nullptr)) {
            document_.edit("Rename");
            objects_.add(active, xworld::Name{text});
        }
    }

    void draw_component(Object active, Shared& shared) {
        const Type& type = *shared.type;
        const xcore::ConstAnyRef component = objects_.read(active, type);
        if (!component) {
            return;
        }
        ImGui::PushID(&type);
        ImGui::Spacing();
        const bool is_open = section(label_from_name(type.name), icon_of_component(type.name));
        if (can_add(type)) {
            ImGui::SameLine(0, 0);
            if (icon_button(Icon::close, "Remove component")) {
                request("object.remove_component", type);
            }
            mark(type.name + "/remove");
        }
        if (is_open) {
            xcore::Any copy(type);
            xcore::copy_fields(copy.ref(), component);
            FieldsOptions options{
                .document = &document_, .mark_prefix = type.name + ".", .mixed = shared.mixed};
            if (type.name == "parent") {
                options.shows = [](std::string_view path) { return path != "object"; };
            }
            std::optional<Angle> angle;
            options.on_angle = [&angle](int axis, double degrees) { angle = {axis, degrees}; };
            if (const auto path = edit_fields(copy.ref(), options)) {
                store(copy.ref(), *path, angle);
                std::erase(shared.mixed, angle ? *path + '.' + "xyz"[angle->axis] : *path);
            }
        }
        ImGui::PopID();
    }

    // The other angles stay as they were when the edit began, even if it goes past the pole.
    xcore::Value turned(Object object, const xcore::Value& rotation, const Angle& angle) {
        const auto start = degrees_of_rotation(xcore::from_value<glm::quat>(rotation));
        glm::dvec3 degrees = start_angles_.try_emplace(object, start).first->second;
        degrees[angle.axis] = angle.degrees;
        return rotation_in_degrees(degrees);
    }

    void store(xcore::ConstAnyRef edited, const std::string& path,
               const std::optional<Angle>& angle) {
        const Type& type = *edited.type;
        if (!document_.is_editing()) {
            start_angles_.clear();
        }
        document_.edit("Edit " + label_from_name(type.name));
        const xcore::Conversion conversion{.references = &objects_.references()};
        const xcore::Value value = path.empty() ? xcore::to_value(edited, conversion)
                                                : xcore::get_field(edited, path, conversion);
        std::string refusal;
        for (const Object object : document_.selection()) {
            try {
                const xcore::AnyRef target = objects_.edit(object, type);
                if (target && (object == document_.active() || path.empty())) {
                    xcore::copy_fields(target, edited);
                } else if (target && angle) {
                    xcore::set_field(target, path,
                                     turned(object, xcore::get_field(target, path), *angle));
                } else if (target) {
                    xcore::set_field(target, path, value, conversion);
                }
            } catch (const xcore::Error& error) {
                refusal = xcore::concat("'", label_of(document_, object),
                                        "' was left as it was: ", error.what());
            }
        }
        if (!refusal.empty() && std::exchange(warned_at_, document_.history().state() + 1) !=
                                    document_.history().state() + 1) {
            xcore::log(xcore::LogLevel::warning, refusal);
        }
    }

    void request(const char* action, const Type& type) {
        document_.session.request(action, xcore::Value::Map{{"component", type.name}});
    }

    [[nodiscard]] bool is_offered(const Type& type) const {
        return can_add(type) && std::ranges::count(shared_, &type, &Shared::type) == 0;
    }

    void draw_add() {
        const auto types = objects_.types();
        if (std::ranges::none_of(types, [&](const Type* type) { return is_offered(*type); })) {
            return;
        }
        ImGui::Dummy({1, em(0.3F)});
        const bool opens = button({.icon = Icon::add, .label = "Add component", .width = -1});
        const auto picked = picker(opens, [&] {
            std::vector<PickerEntry> entries;
            for (std::size_t index = 0; index < types.size(); ++index) {
                if (const Type& type = *types[index]; is_offered(type)) {
                    entries.push_back(
                        {label_from_name(type.name), icon_of_component(type.name), "", index});
                }
            }
            std::ranges::sort(entries, {}, &PickerEntry::text);
            return entries;
        });
        if (picked) {
            request("object.add_component", *types[picked->key]);
        }
    }

    Document& document_;
    xgame::Objects& objects_;
    InspectorOptions options_;
    std::vector<Shared> shared_;
    std::map<Object, glm::dvec3> start_angles_;
    std::uint64_t revision_ = UINT64_MAX;
    std::uint64_t selection_revision_ = UINT64_MAX;
    std::uint64_t warned_at_ = 0;  // One more than the history's state, so a drag warns once.
};

}  // namespace

PanelKind inspector_panel(Document& document, InspectorOptions options) {
    return {"Inspector", [&document, options = std::move(options)] {
                return std::make_unique<Inspector>(document, options);
            }};
}

}  // namespace xeditor

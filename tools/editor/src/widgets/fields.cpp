// Walks a described value, and gives each part a row: a label, and a control for its kind. A
// structure or a list is a row that folds, with its parts indented below it.

#include "widgets/fields.hpp"

#include <xcore/error.hpp>
#include <xcore/fields/fields.hpp>

#include "widgets/controls.hpp"
#include "widgets/value_controls.hpp"

#include <algorithm>
#include <cmath>

namespace xeditor {
namespace {

using xcore::AnyRef;
using xcore::FieldOptions;
using xcore::TypeKind;

constexpr std::size_t items_on_a_page = 50;

AnyRef item_in(AnyRef list, std::size_t index) {
    void* first = list.type->kind == TypeKind::array ? list.data : list.type->items(list.data);
    return {*list.type->element, static_cast<std::byte*>(first) + index * list.type->element->size};
}

bool is_number(const xcore::Type& type) {
    return type.kind == TypeKind::real || type.kind == TypeKind::integer;
}

bool fits_a_row(const xcore::Type& type) {
    if (type.kind == TypeKind::optional || type.kind == TypeKind::adapter) {
        return fits_a_row(*type.element);
    }
    if (type.kind == TypeKind::array) {
        return type.count <= 4 && is_number(*type.element);
    }
    return type.kind != TypeKind::structure && type.kind != TypeKind::list;
}

// Gives a number that was left out a start that is of use. A size, a distance or a colour cannot be
// negative, and would do nothing at 0.
void start_numbers(AnyRef value, const FieldOptions& field) {
    const xcore::Type& type = *value.type;
    for (std::size_t index = 0; type.kind == TypeKind::array && index < type.count; ++index) {
        if (!type.is_rotation) {
            start_numbers(item_in(value, index), field);
        }
    }
    if (is_number(type)) {
        const bool is_amount =
            type.kind == TypeKind::real && field.min >= 0 && field.hint != xcore::FieldHint::angle;
        const double start = std::clamp(is_amount ? 1.0 : 0.0, field.min, field.max);
        xcore::assign_fields(value, type.kind == TypeKind::real ? start : std::ceil(start));
    }
}

class FieldWalk {
public:
    explicit FieldWalk(const FieldsOptions& options) : options_(options) {}

    // Shows a value under a name, or else only its parts.
    void root(std::string_view name, AnyRef value, const FieldOptions& field) {
        xcore::Any before(*value.type);
        xcore::copy_fields(before.ref(), value);
        path_ = name;
        ImGui::PushID(name.empty() ? value.type->name.c_str() : path_.c_str());
        if (name.empty() && !fits_a_row(*value.type)) {
            parts(value, field);
        } else {
            row(name.empty() ? "Value" : label_from_name(name), value, field);
        }
        if (!refusal_.empty()) {
            xcore::copy_fields(value, before.ref());
            changed.reset();
        }
        explain_refusal();
        ImGui::PopID();
    }

    std::optional<std::string> changed;

private:
    // The reason stays until the next change or click.
    void explain_refusal() const {
        static std::pair<ImGuiID, std::string> shown;
        const ImGuiID id = ImGui::GetID("##refusal");
        if (!refusal_.empty()) {
            shown = {id, refusal_};
        } else if (changed ||
                   (shown.first == id && ImGui::IsMouseReleased(0) && !ImGui::IsAnyItemHovered())) {
            shown = {};
        }
        if (shown.first == id) {
            show_wrapped("Not changed: " + shown.second, colors::error);
            mark("refusal");
        }
    }

    [[nodiscard]] std::string mark_name() const { return options_.mark_prefix + path_; }

    void note(bool is_changed) {
        if (is_changed) {
            changed = path_;
            ++changes_;
        }
    }

    // Calls `draw` with one more part in the path.
    void within(const std::string& part, const std::function<void()>& draw) {
        const std::size_t length = path_.size();
        path_ += path_.empty() ? part : "." + part;
        if (!options_.shows || options_.shows(path_)) {
            ImGui::PushID(part.c_str());
            draw();
            ImGui::PopID();
        }
        path_.resize(length);
    }

    // Calls `draw` with what an adapter is stored as, or else with the value, and then checks it.
    void checked(AnyRef value, const std::function<void(AnyRef)>& draw) {
        const xcore::Type& type = *value.type;
        const int changes = changes_;
        xcore::Any element;
        if (type.kind == TypeKind::adapter) {
            element = xcore::Any(*type.element);
            type.to_element(value.data, element.ref().data);
            checked(element.ref(), draw);
        } else {
            draw(value);
        }
        try {
            if (changes != changes_ && element) {
                type.from_element(value.data, element.ref().data);
            }
            if (changes != changes_ && type.check) {
                type.check(value.data);
            }
        } catch (const xcore::Error& error) {
            refusal_ = error.what();
        }
    }

    // Returns whether the button for removing a list's item was clicked.
    bool row(const std::string& label, AnyRef value, const FieldOptions& field,
             bool is_item = false) {
        const float spare = is_item ? ImGui::GetFrameHeight() : 0;
        bool is_open = false;
        if (fits_a_row(*value.type)) {
            property_label(label);
            const float width = ImGui::GetContentRegionAvail().x - spare;
            checked(value, [&](AnyRef inner) { control(inner, field, width); });
        } else {
            is_open = heading(label, value, field, spare);
        }
        bool is_removed = false;
        if (is_item) {
            ImGui::SameLine(0, 0);
            is_removed = icon_button(Icon::close, "Remove");
            mark(mark_name() + "/remove");
        }
        if (is_open) {
            ImGui::Indent();
            parts(value, field);
            ImGui::Unindent();
        }
        return is_removed;
    }

    bool heading(const std::string& label, AnyRef value, const FieldOptions& field, float spare) {
        const bool is_optional = value.type->kind == TypeKind::optional;
        const bool has_parts = !is_optional || value.type->length(value.data) > 0;
        const ImGuiID id = ImGui::GetID("##open");
        const bool starts_open =
            value.type->kind != TypeKind::list || value.type->length(value.data) <= 8;
        bool is_open = ImGui::GetStateStorage()->GetBool(id, starts_open);
        const glm::vec2 at = to_glm(ImGui::GetCursorScreenPos());
        const float height = ImGui::GetFrameHeight();
        const float width = std::max(ImGui::GetContentRegionAvail().x - spare, height);
        ImGui::BeginGroup();
        if (is_optional) {
            property_label(label);
            presence(value, field);
            ImGui::SameLine(0, 0);
        }
        const float rest = at.x + width - ImGui::GetCursorScreenPos().x;
        is_open = ImGui::InvisibleButton("##fold", {std::max(rest, 1.0F), height}) != is_open;
        ImGui::EndGroup();
        ImGui::GetStateStorage()->SetBool(id, is_open);
        mark(mark_name());
        ImDrawList& list = *ImGui::GetWindowDrawList();
        if (!is_optional) {
            draw_icon(list, is_open ? Icon::down : Icon::right,
                      at + glm::vec2(em(0.3F), height / 2), em(0.8F), colors::dim_text);
            draw_fitted(
                list, at + glm::vec2(em(0.8F), (height - em()) / 2), width - em(),
                is_mixed() && value.type->kind == TypeKind::list ? label + " (mixed)" : label);
        }
        return has_parts && (is_open || is_optional);
    }

    void presence(AnyRef optional, const FieldOptions& field) {
        const bool was_set = optional.type->length(optional.data) > 0;
        if (bool is_set = was_set; check_box("##is_set", is_set, is_mixed("/set"))) {
            optional.type->resize(optional.data, is_set ? 1 : 0);
            if (is_set && !was_set) {
                start_numbers(item_in(optional, 0), field);
            }
            note(true);
        }
        mark(mark_name() + "/set");
    }

    void parts(AnyRef whole, const FieldOptions& field) {
        checked(whole, [&](AnyRef value) {
            const xcore::Type& type = *value.type;
            if (type.kind == TypeKind::optional && type.length(value.data) > 0) {
                parts(item_in(value, 0), field);
            } else if (type.kind == TypeKind::list || type.kind == TypeKind::array) {
                items(value, field);
            }
            for (const xcore::Field& each : type.fields) {
                const AnyRef part(*each.type, static_cast<std::byte*>(value.data) + each.offset);
                if (each.options.edited) {
                    within(each.name, [&] { row(label_from_name(each.name), part, each.options); });
                }
            }
        });
    }

    // Returns the first item to show of a long list.
    static std::size_t page(std::size_t length) {
        if (length <= items_on_a_page) {
            return 0;
        }
        const ImGuiID id = ImGui::GetID("##first");
        const int last = static_cast<int>(length - items_on_a_page);
        int first = std::min(ImGui::GetStateStorage()->GetInt(id), last);
        property_label("Show from");
        ImGui::SliderInt("##first", &first, 0, last, "%d", ImGuiSliderFlags_AlwaysClamp);
        ImGui::GetStateStorage()->SetInt(id, first);
        return static_cast<std::size_t>(first);
    }

    void items(AnyRef list, const FieldOptions& field) {
        const bool can_resize = list.type->kind == TypeKind::list;
        const std::size_t length = can_resize ? list.type->length(list.data) : list.type->count;
        const std::size_t first = page(length);
        std::size_t removed = length;
        for (std::size_t index = first; index < std::min(length, first + items_on_a_page);
             ++index) {
            const std::string number = std::to_string(index);
            within(number, [&] {
                removed = row(number, item_in(list, index), field, can_resize) ? index : removed;
            });
        }
        if (!can_resize) {
            return;
        }
        const bool is_added = button({.icon = Icon::add, .label = "Add", .is_flat = true});
        mark(mark_name() + "/add");
        for (std::size_t index = removed + 1; index < length; ++index) {
            xcore::copy_fields(item_in(list, index - 1), item_in(list, index));
        }
        if (is_added || removed < length) {
            list.type->resize(list.data, is_added ? length + 1 : length - 1);
            note(true);
        }
    }

    // A rotation is shown as three angles, and is changed as a whole.
    void vector(const ValueControl& whole) {
        const bool is_rotation = whole.value.type->is_rotation;
        const int count = is_rotation ? 3 : static_cast<int>(whole.value.type->count);
        const float gap = ImGui::GetStyle().ItemInnerSpacing.x;
        const float width = (whole.width + gap) / static_cast<float>(count) - gap;
        for (int axis = 0; axis < count; ++axis) {
            std::optional<double> degrees;
            within({"xyzw"[axis]}, [&] {
                if (axis > 0) {
                    ImGui::SameLine(0, gap);
                }
                if (is_rotation) {
                    degrees = ValueControl{whole.value, whole.field, width, is_mixed()}.angle(axis);
                } else {
                    const AnyRef item = item_in(whole.value, static_cast<std::size_t>(axis));
                    const ValueControl part{item, whole.field, width, is_mixed()};
                    note(part.number(count == 3 ? axis : -1));
                }
                mark(mark_name());
            });
            note(degrees.has_value());
            if (degrees && options_.on_angle) {
                options_.on_angle(axis, *degrees);
            }
        }
    }

    [[nodiscard]] bool is_mixed(const char* suffix = "") const {
        return std::ranges::count(options_.mixed, path_ + suffix) > 0;
    }

    void array(const ValueControl& whole) {
        const xcore::Type& type = *whole.value.type;
        if (whole.field.hint == xcore::FieldHint::color && type.count >= 3 &&
            type.element == &xcore::type_of<float>()) {
            note(whole.color());
        } else {
            vector(whole);
        }
    }

    void optional(const ValueControl& whole) {
        presence(whole.value, whole.field);
        const float used = ImGui::GetFrameHeight() + ImGui::GetStyle().ItemInnerSpacing.x;
        ImGui::SameLine(0, ImGui::GetStyle().ItemInnerSpacing.x);
        if (whole.value.type->length(whole.value.data) == 0) {
            ImGui::Dummy({std::max(whole.width - used, 1.0F), 1});
        } else {
            checked(item_in(whole.value, 0),
                    [&](AnyRef inner) { control(inner, whole.field, whole.width - used); });
        }
    }

    void text(const ValueControl& whole) {
        if (!whole.field.asset.empty() && options_.document != nullptr) {
            note(whole.asset(*options_.document));
        } else {
            note(whole.text(options_.choices ? options_.choices(path_) : std::vector<std::string>(),
                            mark_name()));
        }
    }

    void control(AnyRef value, const FieldOptions& field, float width) {
        const ValueControl whole{value, field, width, is_mixed()};
        switch (value.type->kind) {
        case TypeKind::boolean:
            note(check_box("##flag", *static_cast<bool*>(value.data), whole.is_mixed));
            break;
        case TypeKind::text:
            text(whole);
            break;
        case TypeKind::enumeration:
            note(whole.enumeration());
            break;
        case TypeKind::reference:
            if (options_.document != nullptr) {
                note(whole.object(*options_.document));
            } else {
                show_text("An object", colors::dim_text);
            }
            break;
        case TypeKind::value:
            note(whole.json(refusal_));
            break;
        case TypeKind::array:
            array(whole);
            break;
        case TypeKind::optional:
            optional(whole);
            break;
        default:
            note(whole.number());
        }
        mark(mark_name());
    }

    const FieldsOptions& options_;
    std::string path_;
    std::string refusal_;
    int changes_ = 0;
};

}  // namespace

std::optional<std::string> edit_fields(AnyRef value, const FieldsOptions& options) {
    FieldWalk walk(options);
    walk.root({}, value, {});
    return walk.changed;
}

bool edit_field(std::string_view name, AnyRef value, const FieldOptions& field,
                const FieldsOptions& options) {
    FieldWalk walk(options);
    walk.root(name, value, field);
    return walk.changed.has_value();
}

}  // namespace xeditor

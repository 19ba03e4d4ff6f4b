// Reaches the parts of a quest through their field tables.

#include <xcore/fields/fields.hpp>

#include "quest/quest_document.hpp"

#include <algorithm>

namespace xeditor {

xcore::AnyRef member_of(xcore::AnyRef part, std::string_view name) {
    for (const xcore::Field& field : part.type->fields) {
        if (field.name == name) {
            return {*field.type, static_cast<std::byte*>(part.data) + field.offset};
        }
    }
    return {};
}

std::vector<xcore::AnyRef> items_of(xcore::AnyRef list) {
    std::vector<xcore::AnyRef> items(list.type->length(list.data));
    auto* first = static_cast<std::byte*>(list.type->items(list.data));
    for (std::size_t index = 0; index < items.size(); ++index) {
        items[index] = {*list.type->element, first + index * list.type->element->size};
    }
    return items;
}

std::vector<xcore::AnyRef> parts_in(xcore::AnyRef part) {
    std::vector<xcore::AnyRef> parts(part ? 1 : 0, part);
    for (std::size_t index = 0; index < parts.size(); ++index) {
        for (const xcore::Field& field : parts[index].type->fields) {
            if (field.type->kind == xcore::TypeKind::list && !field.type->element->fields.empty()) {
                const auto items = items_of(member_of(parts[index], field.name));
                parts.insert(parts.end(), items.begin(), items.end());
            }
        }
    }
    return parts;
}

std::string kind_of_part(xcore::AnyRef part) {
    const xcore::AnyRef kind = member_of(part, "kind");
    return kind ? xcore::to_value(kind).as_text() : "";
}

std::string_view named_by(xcore::AnyRef part, std::string_view field) {
    static constexpr std::array<std::pair<std::string_view, std::string_view>, 8> targets{{
        {"quest", " unstarted active succeeded failed start "},
        {"stage", " stage visited go_to "},
        {"objective", " done "},
        {"flag", " flag set add clear "},
        {"item", " item give take collect "},
        {"event", " event report "},
        {"object", " reach defeat defeated talk "},
        {"call", " call "},
    }};
    const std::string kind = " " + kind_of_part(part) + " ";
    for (const auto& [named, kinds] : targets) {
        if (field == "target" && kinds.find(kind) != std::string_view::npos) {
            return named;
        }
    }
    if (field == "with" && part.type->name == "line") {
        return "object";
    }
    return field == "quest" ? "quest" : "";
}

xgame::QuestObjective make_objective(xgame::ObjectiveKind kind, const std::string& target,
                                     int count) {
    static constexpr std::array verbs{"Go to ", "Defeat ", "Collect ", "Talk to ", "Wait for "};
    std::string text = verbs[static_cast<std::size_t>(kind)] + target;
    std::ranges::replace(text, '_', ' ');
    return {.kind = kind, .target = target, .text = text, .count = count};
}

Icon icon_of_objective(xgame::ObjectiveKind kind) {
    static constexpr std::array icons{Icon::pivot, Icon::target, Icon::gift, Icon::dialogue,
                                      Icon::trigger};
    return icons[static_cast<std::size_t>(kind)];
}

}  // namespace xeditor

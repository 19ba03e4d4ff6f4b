// It follows the table of conversions in bindings/values.hpp.

#include "annotations/lua_types.hpp"

#include <xcore/text.hpp>

#include "bindings/values.hpp"

#include <algorithm>

namespace xscript::detail {
namespace {

using xcore::Type;
using xcore::TypeKind;

bool is_word_letter(char letter) {
    return (letter >= '0' && letter <= '9') || ((letter | 0x20) >= 'a' && (letter | 0x20) <= 'z');
}

const Type& stored_type_of(const Type& type) {
    return type.kind == TypeKind::adapter ? stored_type_of(*type.element) : type;
}

std::string bracketed(const std::string& type) {
    return type.find_first_of("|?") != std::string::npos ? "(" + type + ")" : type;
}

std::string spell_vector(const Type& type, LuaRole role, const xcore::FieldOptions& options) {
    const std::string name = vector_name(type);
    const bool is_color = options.hint == xcore::FieldHint::color && type.count > 2;
    if (role != LuaRole::argument) {
        return is_color && role == LuaRole::component ? name + "|string" : name;
    }
    return xcore::concat(name, is_color && type.count == 4 ? "|vec3" : "",
                         is_color ? "|string" : "",
                         options.hint == xcore::FieldHint::scale ? "|number" : "", "|number[]");
}

std::string spell_enumeration(const Type& type) {
    std::string names;
    for (const xcore::Enumerator& enumerator : type.enumerators) {
        names += (names.empty() ? "" : "|") + quoted_for_lua(enumerator.name);
    }
    return names.empty() ? "string" : names;
}

}  // namespace

void LuaTypes::add_class(const Type& type, const std::string& name, const std::string& base,
                         bool is_open) {
    std::string unique = name;
    for (int number = 2; names_.contains(unique); ++number) {
        unique = xcore::concat(name, number);
    }
    if (known_.try_emplace(&stored_type_of(type), Class{unique, base, is_open}).second) {
        names_.insert(unique);
    }
}

std::string LuaTypes::spell(const Type& type, LuaRole role, const std::string& fallback,
                            const xcore::FieldOptions& options) {
    switch (type.kind) {
    case TypeKind::boolean:
        return "boolean";
    case TypeKind::integer:
        return "integer";
    case TypeKind::real:
        return "number";
    case TypeKind::text:
        return "string";
    case TypeKind::enumeration:
        return spell_enumeration(type);
    case TypeKind::reference:
        return role == LuaRole::component ? "Object?" : "Object";
    case TypeKind::value:
        return "any";
    case TypeKind::optional: {
        const std::string inner = spell(*type.element, role, fallback, options);
        return inner.ends_with('?') ? inner : inner + "?";
    }
    case TypeKind::adapter:
        return spell(*type.element, role, type.name.empty() ? fallback : class_name(type.name),
                     options);
    case TypeKind::structure:
        return &type == &xcore::type_of<Function>() ? "function"
                                                    : spell_class(type, role, fallback);
    case TypeKind::array:
    case TypeKind::list:
        break;
    }
    if (vector_name(type) != nullptr) {
        return spell_vector(type, role, options);
    }
    const auto spell_item = [&](const Type& item) {
        return item.kind == TypeKind::reference ? "Object" : spell(item, role, fallback, options);
    };
    if (is_map(type)) {
        const std::string key = spell_item(*type.element->fields[0].type);
        return "table<" + key + ", " + spell_item(*type.element->fields[1].type) + ">";
    }
    return bracketed(spell_item(*type.element)) + "[]";
}

std::string LuaTypes::spell_class(const Type& type, LuaRole role, const std::string& fallback) {
    add_class(type, type.name.empty() ? fallback : class_name(type.name));
    Class& known = known_.at(&type);
    if (!std::exchange(known.is_written, true)) {
        const std::string holder = known.is_open ? known.name + ".fields" : known.name;
        std::string text = "\n---@class " + holder;
        text += known.base.empty() ? "\n" : ": " + known.base + "\n";
        for (const xcore::Field& field : type.fields) {
            const std::string spelt =
                spell(*field.type, role, known.name + class_name(field.name), field.options);
            const bool is_optional = role == LuaRole::argument && !spelt.ends_with('?');
            text += field_line(field.name, is_optional ? spelt + "?" : spelt);
        }
        classes_ +=
            known.is_open ? text + "\n---@class " + known.name + ": " + holder + "\n" : text;
    }
    return known.name;
}

std::string class_name(std::string_view name) {
    std::string result = name.empty() || (name[0] >= '0' && name[0] <= '9') ? "_" : "";
    bool starts_word = true;
    for (const char letter : name) {
        if (is_word_letter(letter)) {
            result += starts_word && letter >= 'a' ? static_cast<char>(letter - 'a' + 'A') : letter;
        }
        starts_word = !is_word_letter(letter);
    }
    return result.empty() ? "_" : result;
}

std::string field_line(std::string_view name, std::string_view type) {
    constexpr std::array<std::string_view, 4> scopes{"private", "protected", "public", "package"};
    const bool is_plain = !name.empty() && name[0] > '9' && std::ranges::count(scopes, name) == 0 &&
                          std::ranges::all_of(name, [](char letter) {
                              return letter == '_' || is_word_letter(letter);
                          });
    const std::string key = is_plain ? std::string(name) : "[" + quoted_for_lua(name) + "]";
    const bool is_optional = is_plain && type.ends_with('?');
    return xcore::concat("---@field ", key, is_optional ? "? " : " ",
                         type.substr(0, type.size() - (is_optional ? 1 : 0)), "\n");
}

std::string quoted_for_lua(std::string_view text) {
    std::string result = "\"";
    for (const char letter : text) {
        const bool is_special =
            letter == '"' || letter == '\\' || static_cast<unsigned char>(letter) < ' ';
        const std::string code = std::to_string(1000 + int{letter}).substr(1);
        result += is_special ? "\\" + code : std::string(1, letter);
    }
    return result + "\"";
}

}  // namespace xscript::detail

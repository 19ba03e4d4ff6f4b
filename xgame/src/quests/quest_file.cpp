// Reads and writes a quest by walking its field tables. A file differs from those in three ways:
// `kind` and `target` are one pair, a list of one needs no brackets, and a text stands for a call,
// for a branch with no condition, or for a choice that does nothing.

#include "quests/quest_file.hpp"

#include <xcore/detail/name_index.hpp>
#include <xcore/error.hpp>
#include <xcore/fields/fields.hpp>

#include <algorithm>

namespace xgame {
namespace detail {
namespace {

using xcore::AnyRef;
using xcore::ErrorCode;
using xcore::Field;
using xcore::Type;
using xcore::TypeKind;
using xcore::Value;

bool is_among(std::string_view name, std::initializer_list<std::string_view> names) {
    return std::ranges::find(names, name) != names.end();
}

bool is_spelled_in_file(std::string_view field) {
    return !is_among(field, {"kind", "target", "of", "unknown"});
}

bool is_group(std::string_view kind) {
    return is_among(kind, {"all", "any", "not"});
}

const Field* field_named(const Type& type, std::string_view name) {
    const auto found = std::ranges::find(type.fields, name, &Field::name);
    return found != type.fields.end() ? &*found : nullptr;
}

bool is_kind_of(const Type& type, std::string_view name) {
    const Field* kind = field_named(type, "kind");
    return kind != nullptr &&
           std::ranges::count(kind->type->enumerators, name, &xcore::Enumerator::name) > 0;
}

bool holds_parts(const Field& field) {
    return field.type->kind == TypeKind::list && field.type->element->kind == TypeKind::structure;
}

// Returns the name that a bare text stands for, or an empty one.
std::string short_name(const Type& type) {
    if (type.name == "branch" || type.name == "choice") {
        return type.name == "branch" ? "to" : "text";
    }
    return is_kind_of(type, "call") ? "call" : "";
}

AnyRef member_of(AnyRef part, const Field& field) {
    return {*field.type, static_cast<std::byte*>(part.data) + field.offset};
}

AnyRef item_in(AnyRef list, std::size_t index) {
    const Type& element = *list.type->element;
    return {element, static_cast<std::byte*>(list.type->items(list.data)) + index * element.size};
}

Value::List as_items(Value value) {
    if (value.is_list()) {
        return std::move(value.as_list());
    }
    Value::List items;
    items.push_back(std::move(value));
    return items;
}

void check_at_most(std::size_t count, std::size_t most, std::string_view what) {
    if (count > most) {
        xcore::fail(ErrorCode::too_large, "it has more than ", most, " ", what);
    }
}

void check_text(const std::string& name, const Value& value) {
    const std::string_view text = value.is_text() ? std::string_view(value.as_text()) : "";
    const bool is_prose = is_among(name, {"text", "summary", "title", "topic", "speaker"});
    check_at_most(text.size(), is_prose ? max_quest_text_bytes : max_quest_name_bytes,
                  xcore::concat("bytes in '", name, "'"));
    if (!is_prose && (text.starts_with(' ') || text.ends_with(' '))) {
        xcore::fail(ErrorCode::bad_data, "'", name, "' has a space before or after \"", text, '"');
    }
}

class QuestReader {
public:
    void read(AnyRef part, Value value) {
        const Type& type = *part.type;
        if (++parts_ > max_quest_parts) {
            xcore::fail(ErrorCode::too_large, "the quest has over ", max_quest_parts, " parts");
        }
        if (value.is_text() && !short_name(type).empty()) {
            value = Value::Map{{short_name(type), value}};
        }
        Members members;
        for (Value::Member& member : value.as_map()) {
            sort(type, std::move(member), members);
        }
        if (field_named(type, "kind") != nullptr && members.kind.empty()) {
            refuse_kindless(type, members.unknown);
        }
        if (!members.unknown.empty()) {
            members.plain.push_back({"unknown", std::move(members.unknown)});
        }
        xcore::assign_fields(part, Value(std::move(members.plain)));
        for (auto& [field, items] : members.lists) {
            read_list(member_of(part, *field), field->name, std::move(items));
        }
        if (type.check) {
            type.check(part.data);
        }
    }

private:
    struct Members {
        std::string kind;
        Value::Map plain;
        Value::Map unknown;
        std::vector<std::pair<const Field*, Value::List>> lists;
    };

    static void sort(const Type& type, Value::Member member, Members& members) {
        const Field* field = field_named(type, member.name);
        if (is_kind_of(type, member.name)) {
            sort_kind(type, std::move(member), members);
        } else if (field == nullptr || !is_spelled_in_file(member.name)) {
            members.unknown.push_back(std::move(member));
        } else if (member.value.is_null()) {
            return;
        } else if (holds_parts(*field)) {
            members.lists.emplace_back(field, as_items(std::move(member.value)));
        } else if (field->type->kind == TypeKind::list) {
            Value::List names = as_items(std::move(member.value));
            check_at_most(names.size(), max_quest_list, "former names");
            members.plain.push_back({member.name, std::move(names)});
        } else {
            if (field->type->kind != TypeKind::value) {
                check_text(member.name, member.value);
            }
            members.plain.push_back(std::move(member));
        }
    }

    static void sort_kind(const Type& type, Value::Member member, Members& members) {
        if (!members.kind.empty()) {
            xcore::fail(ErrorCode::bad_data, "it has both '", members.kind, "' and '", member.name,
                        "'; put each in { } of its own, in a list");
        }
        members.kind = member.name;
        members.plain.push_back({"kind", member.name});
        if (is_group(member.name)) {
            members.lists.emplace_back(field_named(type, "of"), as_items(std::move(member.value)));
            return;
        }
        if (!member.value.is_text() || member.value.as_text().empty()) {
            xcore::fail(ErrorCode::bad_data, "'", member.name, "' needs a name, but has ",
                        member.value.summary());
        }
        check_text(member.name, member.value);
        members.plain.push_back({"target", std::move(member.value)});
    }

    [[noreturn]] static void refuse_kindless(const Type& type, const Value::Map& unknown) {
        xcore::detail::NameIndex kinds;
        std::string all;
        for (const xcore::Enumerator& kind : field_named(type, "kind")->type->enumerators) {
            kinds.push_back(kind.name);
            all += xcore::concat(all.empty() ? "'" : ", '", kind.name, "'");
        }
        if (!unknown.empty() && unknown[0].name.size() <= max_quest_name_bytes) {
            static_cast<void>(kinds.at(unknown[0].name, "kind of " + type.name));
        }
        xcore::fail(ErrorCode::bad_data, "it needs one of ", all);
    }

    void read_list(AnyRef list, const std::string& name, Value::List items) {
        const Type& element = *list.type->element;
        const std::size_t most = name == "dialogue" ? max_quest_parts
                                 : name == "stages" ? max_quest_stages
                                                    : max_quest_list;
        check_at_most(items.size(), most, xcore::concat("items in '", name, "'"));
        list.type->resize(list.data, items.size());
        const std::size_t parts_before = parts_;
        for (std::size_t index = 0; index < items.size(); ++index) {
            const Value* own = items[index].find("name");
            const bool is_named =
                own != nullptr && own->is_text() && own->as_text().size() <= max_quest_name_bytes;
            const std::string place = xcore::concat(
                is_among(name, {"starts_if", "fails_if", "rewards"}) ? name + ", " : "",
                element.name, ' ',
                is_named ? "'" + own->as_text() + "'" : std::to_string(index + 1));
            xcore::with_context(place,
                                [&] { read(item_in(list, index), std::move(items[index])); });
        }
        if (element.name == "condition") {
            check_at_most(parts_ - parts_before, max_quest_list, "conditions in one place");
        }
    }

    std::size_t parts_ = 0;
};

Value value_of_part(AnyRef part);

Value value_of_parts(AnyRef list, std::string_view name) {
    Value::List items(list.type->length(list.data));
    for (std::size_t index = 0; index < items.size(); ++index) {
        items[index] = value_of_part(item_in(list, index));
    }
    if (items.size() == 1 && is_among(name, {"if", "do", "next", "not", "starts_if", "fails_if"})) {
        return std::move(items[0]);
    }
    return items;
}

Value value_of_part(AnyRef part) {
    const Type& type = *part.type;
    const auto named = [&](const char* name) { return member_of(part, *field_named(type, name)); };
    Value::Map members;
    if (field_named(type, "kind") != nullptr) {
        const std::string kind = xcore::to_value(named("kind")).as_text();
        members.push_back({kind, is_group(kind) ? value_of_parts(named("of"), kind)
                                                : xcore::to_value(named("target"))});
    }
    xcore::Any defaults(type);
    for (const Field& field : type.fields) {
        const AnyRef member = member_of(part, field);
        if (is_spelled_in_file(field.name) &&
            !xcore::same_fields(member, member_of(defaults.ref(), field))) {
            members.push_back({field.name, holds_parts(field) ? value_of_parts(member, field.name)
                                                              : xcore::to_value(member)});
        }
    }
    if (const Value unknown = xcore::to_value(named("unknown")); unknown.is_map()) {
        members.insert(members.end(), unknown.as_map().begin(), unknown.as_map().end());
    }
    // A call keeps its braces, which say what it is.
    if (members.size() == 1 && members[0].name == short_name(type) && members[0].name != "call") {
        return std::move(members[0].value);
    }
    return members;
}

Value value_of_quest(const Quest& quest) {
    // NOLINTNEXTLINE(*-const-cast): a list gives its items only through a pointer that is not
    // const.
    return value_of_part(const_cast<Quest&>(quest));
}

void take_quest_version(Value& root) {
    const Value version = root.is_map() ? root.take("version").value_or(Value()) : Value();
    if (version.is_null()) {
        xcore::fail(ErrorCode::bad_data, "a quest starts with {\"version\": ", quest_version,
                    ", but this has no 'version'");
    }
    const auto number = xcore::with_context("'version'", [&] { return version.as_integer(); });
    if (number > quest_version || number < 1) {
        xcore::fail(number < 1 ? ErrorCode::bad_data : ErrorCode::unsupported, "its version is ",
                    number, ", and this program reads 1 up to ", quest_version);
    }
}

}  // namespace

void validate_quest(const Quest& quest) {
    Quest copy;
    QuestReader().read(copy, value_of_quest(quest));
}

std::vector<std::string> names_in_file(const Type& type) {
    std::vector<std::string> names;
    for (const Field& field : type.fields) {
        if (is_spelled_in_file(field.name)) {
            names.push_back(field.name);
        }
    }
    return names;
}

}  // namespace detail

Quest read_quest(std::string name, std::string_view json) {
    detail::check_at_most(json.size(), max_quest_bytes, "bytes");
    xcore::Value root = xcore::parse_json(json);
    detail::take_quest_version(root);
    Quest quest{.name = std::move(name)};
    detail::QuestReader().read(quest, std::move(root));
    return quest;
}

std::string write_quest(const Quest& quest) {
    xcore::Value root = detail::value_of_quest(quest);
    root.as_map().insert(root.as_map().begin(), {"version", quest_version});
    std::string json = xcore::to_json(root);
    static_cast<void>(read_quest(quest.name, json));
    return json;
}

}  // namespace xgame

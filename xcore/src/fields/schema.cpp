// A schema is a list with an entry for each type that is used, the outermost first. Entries refer
// to each other by their numbers, so a type can hold itself:
//
//     ["structure", {"points": 1, "path": 2}], ["integer", 32], ["list", 3], ["array", 4, 3], ...

#include <xcore/error.hpp>

#include "fields/encoding.hpp"
#include "fields/parts.hpp"

namespace xcore {
namespace detail {
namespace {

class SchemaWriter {
public:
    explicit SchemaWriter(FieldUse use) : use_(use) {}

    std::size_t number_of(const Type& type) {
        if (type.kind == TypeKind::adapter) {
            return number_of(*type.element);
        }
        const auto number =
            static_cast<std::size_t>(std::ranges::find(types_, &type) - types_.begin());
        if (number == types_.size()) {
            types_.push_back(&type);
            entries_.emplace_back();
            Value entry = entry_of(type);
            entries_[number] = std::move(entry);
        }
        return number;
    }

    [[nodiscard]] Value take() { return std::move(entries_); }

private:
    Value::List entry_of(const Type& type) {
        Value names = Value::Map();
        switch (type.kind) {
        case TypeKind::boolean:
            return {"boolean"};
        case TypeKind::integer:
            return {type.is_signed ? "integer" : "unsigned", type.size * 8};
        case TypeKind::real:
            return {type.size == sizeof(float) ? "float" : "double"};
        case TypeKind::text:
            return {"text"};
        case TypeKind::reference:
            return {"reference"};
        case TypeKind::value:
            return {"value"};
        case TypeKind::array:
            return {"array", number_of(*type.element), type.count};
        case TypeKind::list:
            return {"list", number_of(*type.element)};
        case TypeKind::optional:
            return {"optional", number_of(*type.element)};
        case TypeKind::enumeration:
            for (const Enumerator& enumerator : type.enumerators) {
                names[enumerator.name] = enumerator.number;
            }
            return {"enumeration", names};
        default:
            break;
        }
        for (const Field& field : type.fields) {
            if (is_used(field, use_)) {
                names[field.name] = number_of(*field.type);
            }
        }
        return {"structure", names};
    }

    FieldUse use_;
    std::vector<const Type*> types_;
    Value::List entries_;
};

class SchemaReader {
public:
    SchemaReader(ByteReader& reader, const Value& schema, std::size_t* room)
        : reader_(reader), schema_(schema), room_(room) {}

    Value read(std::uint64_t number, int depth) {
        check_nesting(depth);
        take_room(sizeof(Value::Member));
        const Value& entry = part(schema_, number);
        const std::string& kind = part(entry, 0).as_text();
        if (kind == "structure") {
            return read_members(part(entry, 1).as_map(), depth + 1);
        }
        if (kind == "array" || kind == "list" || kind == "optional") {
            return read_items(kind, entry, depth + 1);
        }
        if (kind == "enumeration") {
            const Value stored = read_signed(reader_);
            const Value::Map& names = part(entry, 1).as_map();
            const auto named = std::ranges::find(names, stored, &Value::Member::value);
            take_room(names.size() / 8 + (named != names.end() ? named->name.size() : 0));
            return named != names.end() ? Value(named->name) : stored;
        }
        return read_leaf(kind);
    }

private:
    static const Value& part(const Value& list, std::uint64_t index) {
        if (index >= list.as_list().size()) {
            fail(ErrorCode::bad_data, "the schema is damaged");
        }
        return list.as_list()[static_cast<std::size_t>(index)];
    }

    void take_room(std::size_t bytes) {
        if (room_ != nullptr) {
            if (bytes > *room_) {
                fail(ErrorCode::too_large, "the data expands past the limit for its size");
            }
            *room_ -= bytes;
        }
    }

    Value read_leaf(const std::string& kind) {
        if (kind == "float" || kind == "double") {
            return kind == "float" ? Value(reader_.read<float>()) : Value(reader_.read<double>());
        }
        if (kind == "integer" || kind == "unsigned") {
            const std::int64_t bits = read_signed(reader_);
            return kind == "integer" ? Value(bits) : Value(static_cast<std::uint64_t>(bits));
        }
        if (kind == "boolean") {
            return read_varint(reader_) != 0;
        }
        if (kind == "text") {
            return read_text(reader_);
        }
        if (kind == "reference" || kind == "value") {
            return read_value(reader_);
        }
        fail(ErrorCode::bad_data, "the schema has an unknown kind of type, '", kind, "'");
    }

    Value read_items(const std::string& kind, const Value& entry, int depth) {
        const std::uint64_t length =
            kind == "array" ? part(entry, 2).as_unsigned() : read_count(reader_);
        if ((kind == "array" && length == 0) || (kind == "optional" && length > 1)) {
            fail(ErrorCode::bad_data, "an ", kind, " cannot have ", length, " items");
        }
        Value::List items;
        for (std::uint64_t left = length; left > 0; --left) {
            items.push_back(read(part(entry, 1).as_unsigned(), depth));
        }
        if (kind == "optional") {
            return items.empty() ? Value() : std::move(items.front());
        }
        return items;
    }

    Value read_members(const Value::Map& fields, int depth) {
        Value::Map members;
        for (const auto& [name, type] : fields) {
            take_room(name.size());
            members.push_back({name, read(type.as_unsigned(), depth)});
        }
        if (fields.empty()) {
            static_cast<void>(read_varint(reader_));
        }
        return members;
    }

    ByteReader& reader_;
    const Value& schema_;
    std::size_t* room_;
};

}  // namespace
}  // namespace detail

Value schema_of(const Type& type, FieldUse use) {
    detail::SchemaWriter writer(use);
    writer.number_of(type);
    return writer.take();
}

Value read_by_schema(ByteReader& reader, const Value& schema, std::size_t* room) {
    return detail::SchemaReader(reader, schema, room).read(0, 0);
}

}  // namespace xcore

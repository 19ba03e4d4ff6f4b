#include "fields/encoding.hpp"

#include <xcore/error.hpp>

namespace xcore {
namespace {

// These numbers are stored in files.
enum class ValueTag : std::uint8_t { null, no, yes, integer, large, f32, f64, text, list, map };

void write_nested_value(ByteWriter& writer, const Value& value, int depth) {
    detail::check_nesting(depth);
    const auto tag = [&writer](ValueTag which) { writer.write(static_cast<std::uint8_t>(which)); };
    value.visit([&]<typename Held>(const Held& held) {
        if constexpr (std::is_same_v<Held, bool>) {
            tag(held ? ValueTag::yes : ValueTag::no);
        } else if constexpr (std::is_same_v<Held, std::int64_t>) {
            tag(ValueTag::integer);
            detail::write_signed(writer, held);
        } else if constexpr (std::is_same_v<Held, std::uint64_t>) {
            tag(ValueTag::large);
            writer.write(held);
        } else if constexpr (std::is_floating_point_v<Held>) {
            tag(std::is_same_v<Held, float> ? ValueTag::f32 : ValueTag::f64);
            writer.write(held);
        } else if constexpr (std::is_same_v<Held, std::string>) {
            tag(ValueTag::text);
            detail::write_text(writer, held);
        } else if constexpr (std::is_same_v<Held, std::monostate>) {
            tag(ValueTag::null);
        }
    });
    if (value.is_list()) {
        tag(ValueTag::list);
        write_varint(writer, value.as_list().size());
        for (const Value& item : value.as_list()) {
            write_nested_value(writer, item, depth + 1);
        }
    } else if (value.is_map()) {
        tag(ValueTag::map);
        write_varint(writer, value.as_map().size());
        for (const Value::Member& member : value.as_map()) {
            detail::write_text(writer, member.name);
            write_nested_value(writer, member.value, depth + 1);
        }
    }
}

Value read_nested_value(ByteReader& reader, int depth) {
    detail::check_nesting(depth);
    const auto tag = reader.read<std::uint8_t>();
    switch (static_cast<ValueTag>(tag)) {
    case ValueTag::null:
        return {};
    case ValueTag::no:
        return false;
    case ValueTag::yes:
        return true;
    case ValueTag::integer:
        return detail::read_signed(reader);
    case ValueTag::large:
        return reader.read<std::uint64_t>();
    case ValueTag::f32:
        return reader.read<float>();
    case ValueTag::f64:
        return reader.read<double>();
    case ValueTag::text:
        return detail::read_text(reader);
    case ValueTag::list: {
        Value::List items;
        for (std::size_t left = detail::read_count(reader); left > 0; --left) {
            items.push_back(read_nested_value(reader, depth + 1));
        }
        return items;
    }
    case ValueTag::map: {
        Value::Map members;
        for (std::size_t left = detail::read_count(reader); left > 0; --left) {
            std::string name(detail::read_text(reader));
            members.push_back({std::move(name), read_nested_value(reader, depth + 1)});
        }
        return members;
    }
    }
    fail(ErrorCode::bad_data, "there is no kind of value with the number ", tag);
}

}  // namespace

void write_varint(ByteWriter& writer, std::uint64_t number) {
    for (; number >= 0x80; number >>= 7U) {
        writer.write(static_cast<std::uint8_t>(number | 0x80U));
    }
    writer.write(static_cast<std::uint8_t>(number));
}

std::uint64_t read_varint(ByteReader& reader) {
    std::uint64_t number = 0;
    for (unsigned shift = 0; shift < 64; shift += 7) {
        const auto byte = reader.read<std::uint8_t>();
        number |= std::uint64_t{byte & 0x7FU} << shift;
        if (byte < 0x80) {
            return number;
        }
    }
    fail(ErrorCode::bad_data, "a number has more than 64 bits");
}

void write_value(ByteWriter& writer, const Value& value) {
    write_nested_value(writer, value, 0);
}

Value read_value(ByteReader& reader) {
    return read_nested_value(reader, 0);
}

namespace detail {

// The sign is the lowest bit, so that small negative numbers are short too.
void write_signed(ByteWriter& writer, std::int64_t number) {
    const auto doubled = static_cast<std::uint64_t>(number) << 1U;
    write_varint(writer, number < 0 ? ~doubled : doubled);
}

std::int64_t read_signed(ByteReader& reader) {
    const std::uint64_t bits = read_varint(reader);
    return static_cast<std::int64_t>((bits & 1U) != 0 ? ~(bits >> 1U) : bits >> 1U);
}

void write_text(ByteWriter& writer, std::string_view text) {
    write_varint(writer, text.size());
    writer.write_bytes(bytes_of(text));
}

std::string_view read_text(ByteReader& reader) {
    return text_of(reader.read_bytes(read_count(reader)));
}

std::size_t read_count(ByteReader& reader) {
    const std::uint64_t count = read_varint(reader);
    if (count > reader.remaining()) {
        fail(ErrorCode::bad_data, "a count of ", count, " is followed by only ", reader.remaining(),
             " bytes");
    }
    return static_cast<std::size_t>(count);
}

void check_nesting(int depth) {
    if (depth > max_nesting) {
        fail(ErrorCode::too_large, "values lie more than ", max_nesting, " deep in each other");
    }
}

}  // namespace detail
}  // namespace xcore

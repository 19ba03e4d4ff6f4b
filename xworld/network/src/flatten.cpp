#include "coder.hpp"
#include "layout.hpp"

#include <xworld/components/identity.hpp>

#include <xcore/error.hpp>
#include <xcore/fields/value.hpp>

#include <cstring>

namespace xworld::detail {
namespace {

template <typename T>
T load(const void* data) {
    T value{};
    std::memcpy(static_cast<void*>(&value), data, sizeof value);
    return value;
}

Word load_integer(const xcore::Type& type, const void* data) {
    switch (type.size) {
    case 1:
        return type.is_signed ? Word{load<std::int8_t>(data)} : Word{load<std::uint8_t>(data)};
    case 2:
        return type.is_signed ? Word{load<std::int16_t>(data)} : Word{load<std::uint16_t>(data)};
    case 4:
        return type.is_signed ? Word{load<std::int32_t>(data)} : Word{load<std::uint32_t>(data)};
    default:
        return load<Word>(data);
    }
}

struct Flattener {
    void write(const xcore::Type& type, const void* data, const NumberStyle& style, int depth) {
        using enum xcore::TypeKind;
        if (depth > xcore::max_nesting) {
            xcore::fail(xcore::ErrorCode::too_large, "its fields lie too deep inside each other");
        }
        switch (type.kind) {
        case boolean:
            words.push_back(load<bool>(data) ? 1 : 0);
            break;
        case integer:
        case enumeration:
            words.push_back(load_integer(type, data));
            break;
        case real:
            write_real(type.size == sizeof(float) ? load<float>(data) : load<double>(data),
                       type.size, style.step);
            break;
        case text:
            write_bytes(xcore::bytes_of(*static_cast<const std::string*>(data)));
            break;
        case reference:
            words.push_back(type.name == "object"
                                ? static_cast<Word>(objects.id_of(load<xgame::Object>(data)))
                                : 0);
            break;
        case value: {
            xcore::ByteWriter writer;
            write_value(writer, *static_cast<const xcore::Value*>(data));
            write_bytes(writer.bytes());
            break;
        }
        case array:
            write_items(*type.element, data, type.count, style, depth);
            break;
        case list:
        case optional:
            words.push_back(static_cast<Word>(type.length(data)));
            write_items(*type.element, type.items(const_cast<void*>(data)), type.length(data),
                        style, depth);
            break;
        case structure:
            write_fields(type, data, style, depth);
            break;
        case adapter:
            write_adapted(type, data, style, depth);
            break;
        }
    }

    // Names are common, and a copy would allocate.
    void write_adapted(const xcore::Type& type, const void* data, const NumberStyle& style,
                       int depth) {
        if (&type == &xcore::type_of<Name>()) {
            write(*type.element, &static_cast<const Name*>(data)->text, style, depth);
            return;
        }
        xcore::Any element(*type.element);
        type.to_element(data, element.ref().data);
        write(*type.element, element.ref().data, style, depth + 1);
    }

    // Everything takes a word, so that the length of a list is bounded by the words that follow.
    void write_fields(const xcore::Type& type, const void* data, const NumberStyle& style,
                      int depth) {
        if (type.fields.empty()) {
            words.push_back(0);
        }
        each_sent_field(type, purpose, [&](const xcore::Field& field) {
            write(*field.type, static_cast<const std::byte*>(data) + field.offset,
                  style.within(field.options, purpose), depth + 1);
        });
    }

    void write_items(const xcore::Type& type, const void* items, std::size_t count,
                     const NumberStyle& style, int depth) {
        for (std::size_t index = 0; index < count; ++index) {
            write(type, static_cast<const std::byte*>(items) + index * type.size, style, depth + 1);
        }
    }

    void write_real(double number, std::size_t size, double step) {
        if (!std::isfinite(number)) {
            if (purpose >= Purpose::message) {
                xcore::reject("a number is not finite");
            }
            number = std::isnan(number) ? 0.0 : std::copysign(DBL_MAX, number);
        }
        if (step <= 0.0) {
            words.push_back(word_of_real(number, size));
            return;
        }
        const double steps = std::clamp(std::round(number / step), -0x1p52, 0x1p52) + 0.0;
        words.push_back(static_cast<Word>(steps));
        words.push_back(is_exact ? wrapping_difference(word_of_real(number, size),
                                                       word_of_real(steps * step, size))
                                 : 0);
    }

    void write_bytes(xcore::ByteView bytes) {
        words.push_back(static_cast<Word>(bytes.size()));
        for (std::size_t index = 0; index < bytes.size(); ++index) {
            if (index % bytes_in_a_word == 0) {
                words.push_back(0);
            }
            words.back() |= std::to_integer<Word>(bytes[index]) << (8 * (index % bytes_in_a_word));
        }
    }

    const xgame::Objects& objects;
    Words& words;
    Purpose purpose;
    bool is_exact;
};

}  // namespace

void flatten(const Layout& layout, const void* value, const xgame::Objects& objects, Words& words,
             bool is_exact) {
    Flattener{objects, words, layout.purpose, is_exact}.write(*layout.type, value, {}, 0);
}

}  // namespace xworld::detail

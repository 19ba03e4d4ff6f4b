#include "coder.hpp"
#include "layout.hpp"

#include <xworld/components/identity.hpp>

#include <xcore/error.hpp>
#include <xcore/fields/value.hpp>
#include <xnet/checks.hpp>

#include <cstring>
#include <numbers>

namespace xworld::detail {
namespace {

template <typename T>
void store(void* data, const T& value) {
    std::memcpy(data, static_cast<const void*>(&value), sizeof value);
}

template <typename T>
void store_integer(void* data, Word word, const NumberStyle& style) {
    using Limits = std::numeric_limits<T>;
    const auto bound = [](double limit) {
        if (limit >= static_cast<double>(Limits::max())) {
            return Limits::max();
        }
        return limit <= static_cast<double>(Limits::min()) ? Limits::min() : static_cast<T>(limit);
    };
    store(data, std::min(std::max(static_cast<T>(word), bound(std::ceil(style.min))),
                         bound(std::floor(style.max))));
}

template <typename Signed>
void store_integer(const xcore::Type& type, void* data, Word word, const NumberStyle& style) {
    if (type.is_signed) {
        store_integer<Signed>(data, word, style);
    } else {
        store_integer<std::make_unsigned_t<Signed>>(data, word, style);
    }
}

void store_real(const xcore::Type& type, void* data, double number) {
    if (type.size == sizeof(float)) {
        store(data, static_cast<float>(std::clamp<double>(number, -FLT_MAX, FLT_MAX)));
    } else {
        store(data, number);
    }
}

std::size_t fewest_words(const xcore::Type& type, Purpose purpose) {
    if (type.kind == xcore::TypeKind::array || type.kind == xcore::TypeKind::adapter) {
        return std::max<std::size_t>(type.count, 1) * fewest_words(*type.element, purpose);
    }
    std::size_t sum = 0;
    each_sent_field(type, purpose,
                    [&](const xcore::Field& field) { sum += fewest_words(*field.type, purpose); });
    return std::max<std::size_t>(sum, 1);
}

[[noreturn]] void refuse_words(const char* why) {
    xcore::fail(xcore::ErrorCode::bad_data, why);
}

class Unflattener {
public:
    Unflattener(const xgame::Objects& objects, Purpose purpose, const Reading& reading)
        : objects_(objects), purpose_(purpose), reading_(reading) {}

    void read(const xcore::Type& type, void* data, const NumberStyle& style, int depth) {
        using enum xcore::TypeKind;
        if (depth > xcore::max_nesting) {
            refuse_words("its fields lie too deep inside each other");
        }
        switch (type.kind) {
        case boolean:
            store(data, next() != 0);
            break;
        case integer:
        case enumeration:
            read_integer(type, data, style);
            break;
        case real:
            store_real(type, data, read_real(type.size, style));
            break;
        case text:
            read_text(*static_cast<std::string*>(data));
            break;
        case reference:
            read_reference(type, data);
            break;
        case value: {
            std::string bytes;
            read_bytes(bytes);
            xcore::ByteReader reader(xcore::bytes_of(bytes));
            *static_cast<xcore::Value*>(data) = read_value(reader);
            clean(*static_cast<xcore::Value*>(data));
            break;
        }
        case array:
            read_array(type, data, style, depth);
            break;
        case list:
        case optional: {
            const std::size_t count = length(
                type.kind == optional ? 1 : remaining() / fewest_words(*type.element, purpose_));
            type.resize(data, count);
            read_items(*type.element, type.items(data), count, style, depth);
            break;
        }
        case structure:
            read_fields(type, data, style, depth);
            break;
        case adapter:
            read_adapted(type, data, style, depth);
            break;
        }
    }

    [[nodiscard]] std::size_t remaining() const { return reading_.words.size() - place_; }

private:
    Word next() {
        if (remaining() == 0) {
            refuse_words("it is cut short");
        }
        return reading_.words[place_++];
    }

    // After a length that differs, the two lists of words are out of step.
    std::size_t length(std::size_t most) {
        const Word count = next();
        if (count < 0 || static_cast<std::uint64_t>(count) > most) {
            refuse_words("a length is not valid");
        }
        if (place_ <= reading_.towards.size() && reading_.towards[place_ - 1] != count) {
            reading_.towards = {};
        }
        return static_cast<std::size_t>(count);
    }

    // A structure's check may span fields that were not sent.
    void read_fields(const xcore::Type& type, void* data, const NumberStyle& style, int depth) {
        if (type.fields.empty()) {
            next();
        }
        const bool is_whole = each_sent_field(type, purpose_, [&](const xcore::Field& field) {
            read(*field.type, static_cast<std::byte*>(data) + field.offset,
                 style.within(field.options, purpose_), depth + 1);
        });
        if (is_whole && type.check) {
            type.check(data);
        }
    }

    // Names are common, and a copy would allocate.
    void read_adapted(const xcore::Type& type, void* data, const NumberStyle& style, int depth) {
        if (&type == &xcore::type_of<Name>()) {
            read_text(static_cast<Name*>(data)->text);
            return;
        }
        xcore::Any element(*type.element);
        type.to_element(data, element.ref().data);
        read(*type.element, element.ref().data, style, depth + 1);
        type.from_element(data, element.ref().data);
    }

    void read_items(const xcore::Type& type, void* items, std::size_t count,
                    const NumberStyle& style, int depth) {
        for (std::size_t index = 0; index < count; ++index) {
            read(type, static_cast<std::byte*>(items) + index * type.size, style, depth + 1);
        }
    }

    void read_array(const xcore::Type& type, void* data, const NumberStyle& style, int depth) {
        if (type.is_rotation) {
            read_rotation(*static_cast<glm::quat*>(data), style);
            return;
        }
        read_items(*type.element, data, type.count, style, depth);
        if (purpose_ == Purpose::input && type.element == &xcore::type_of<float>() &&
            style.min == -1.0 && style.max == 1.0 && type.count <= 3) {
            glm::vec3 stick(0.0F);
            std::memcpy(static_cast<void*>(&stick), data, type.size);
            stick /= std::max(glm::length(stick), 1.0F);
            std::memcpy(data, static_cast<const void*>(&stick), type.size);
        }
    }

    // Snapshots are close together, so a straight line between two is as good as an arc.
    void read_rotation(glm::quat& rotation, const NumberStyle& style) {
        glm::dvec4 from(0.0);
        glm::dvec4 to(0.0);
        for (glm::length_t axis = 0; axis < 4; ++axis) {
            std::tie(from[axis], to[axis]) = read_both(sizeof(float), style);
        }
        if (from != to || purpose_ >= Purpose::message) {
            from = glm::mix(from, glm::dot(from, to) < 0.0 ? -to : to, double{reading_.share});
            from /= std::max(glm::length(from), 1e-30);
        }
        const glm::vec4 parts(glm::clamp(from, -1e9, 1e9));
        rotation = glm::dot(parts, parts) > 1e-20F ? glm::quat(parts.w, parts.x, parts.y, parts.z)
                                                   : xcore::no_rotation;
    }

    void read_integer(const xcore::Type& type, void* data, NumberStyle style) {
        const Word word = next();
        if (type.kind == xcore::TypeKind::enumeration) {
            if (std::ranges::count(type.enumerators, word, &xcore::Enumerator::number) == 0) {
                refuse_words("an enum has a value that has no name");
            }
            style = {};
        }
        switch (type.size) {
        case 1:
            store_integer<std::int8_t>(type, data, word, style);
            break;
        case 2:
            store_integer<std::int16_t>(type, data, word, style);
            break;
        case 4:
            store_integer<std::int32_t>(type, data, word, style);
            break;
        default:
            store_integer<std::int64_t>(type, data, word, style);
        }
    }

    static double real_at(const Word* words, std::size_t size, const NumberStyle& style) {
        Word bits = words[0];
        if (style.step > 0.0) {
            bits =
                wrapping_sum(word_of_real(static_cast<double>(bits) * style.step, size), words[1]);
        }
        const double number =
            size == sizeof(float)
                ? std::bit_cast<float>(ordered_bits(static_cast<std::int32_t>(bits)))
                : std::bit_cast<double>(ordered_bits(bits));
        if (!std::isfinite(number)) {
            refuse_words("a number is not finite");
        }
        return std::min(std::max(number, style.min), style.max);
    }

    // Returns a number, and the one that it moves towards.
    std::pair<double, double> read_both(std::size_t size, const NumberStyle& style) {
        const std::size_t first = place_;
        next();
        if (style.step > 0.0) {
            next();
        }
        const double from = real_at(&reading_.words[first], size, style);
        const bool moves = style.interpolated && place_ <= reading_.towards.size();
        return {from, moves ? real_at(&reading_.towards[first], size, style) : from};
    }

    // An angle that may go round takes the shorter way.
    double read_real(std::size_t size, const NumberStyle& style) {
        constexpr double turn = 2 * std::numbers::pi;
        const auto [from, to] = read_both(size, style);
        const bool wraps = style.is_angle && style.max - style.min >= turn - 0.01;
        const double way = wraps ? std::remainder(to - from, turn) : to - from;
        return way == 0.0 || !std::isfinite(way)
                   ? from
                   : std::min(std::max(from + way * reading_.share, style.min), style.max);
    }

    void read_bytes(std::string& text) {
        text.resize(length(remaining() * bytes_in_a_word));
        Word word = 0;
        for (std::size_t index = 0; index < text.size(); ++index) {
            word = index % bytes_in_a_word == 0 ? next() : word >> 8;
            text[index] = static_cast<char>(word & 0xFF);
        }
    }

    void read_text(std::string& text) {
        read_bytes(text);
        if (!xnet::is_text(text)) {
            clean(text);
        }
    }

    void clean(xcore::AnyRef part) const { xnet::clean_texts(part, purpose_ < Purpose::request); }

    void read_reference(const xcore::Type& type, void* data) {
        const auto id = static_cast<xgame::ObjectId>(next());
        const bool is_object = id != 0 && type.name == "object";
        const xgame::Object object = is_object ? objects_.with_id(id) : xgame::Object();
        store(data, object);
        if (is_object && reading_.links != nullptr) {
            reading_.links->push_back({id, object});
        }
    }

    const xgame::Objects& objects_;
    Purpose purpose_;
    Reading reading_;
    std::size_t place_ = 0;
};

}  // namespace

void unflatten(const Layout& layout, void* value, const xgame::Objects& objects,
               const Reading& reading) {
    Unflattener reader(objects, layout.purpose, reading);
    reader.read(*layout.type, value, {}, 0);
    if (reader.remaining() != 0) {
        refuse_words("it is too long");
    }
}

}  // namespace xworld::detail

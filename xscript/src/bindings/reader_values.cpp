// Reads texts, numbers and vectors, and checks their ranges.

#include "bindings/reader.hpp"
#include "bindings/references.hpp"

#include <xcore/fields/fields.hpp>

#include <algorithm>
#include <bit>
#include <utility>

namespace xscript::detail {
namespace {

// Borrows the rules by which files spell a colour.
template <typename Channels>
struct Tint {
    Channels channels{};

    friend void describe(xcore::FieldTable<Tint>& table) {
        table.field("color", &Tint::channels, {.hint = xcore::FieldHint::color});
    }
};

bool is_utf8(std::string_view text) {
    for (std::size_t index = 0; index < text.size();) {
        const auto first = static_cast<unsigned char>(text[index++]);
        const int length = std::countl_one(first);
        std::uint32_t code = first & (0x7FU >> length);
        for (int more = 1; more < length; ++more) {
            if (index == text.size() || (text[index] & 0xC0) != 0x80) {
                return false;
            }
            code = (code << 6U) | (static_cast<unsigned char>(text[index++]) & 0x3FU);
        }
        constexpr std::array<std::uint32_t, 5> least{0, UINT32_MAX, 0x80, 0x800, 0x10000};
        if (length > 4 || code < least[length] || code > 0x10FFFF || code >> 11U == 0x1B) {
            return false;
        }
    }
    return true;
}

template <typename Real>
Real in_range(double number, const FieldOptions& options) {
    // A float that is given as the limit must pass, though the limit is a double.
    const auto rounded = [](double limit) {
        constexpr double most = std::numeric_limits<Real>::max();
        return static_cast<Real>(std::clamp(limit, -most, most));
    };
    if (!(std::abs(number) <= std::numeric_limits<Real>::max())) {
        xcore::reject("expected a finite number, but found ", number);
    }
    const auto real = static_cast<Real>(number);
    if (number < options.min && real < rounded(options.min)) {
        xcore::reject(number, " is below the least that is allowed, which is ", options.min);
    }
    if (number > options.max && real > rounded(options.max)) {
        xcore::reject(number, " is above the most that is allowed, which is ", options.max);
    }
    return real;
}

template <typename Signed>
void store_as(AnyRef target, lua_Integer number) {
    // Lua has no unsigned integers, so those of 64 bits wrap round, as in its own libraries.
    if (sizeof(Signed) < sizeof number &&
        !(target.type->is_signed ? std::in_range<Signed>(number)
                                 : std::in_range<std::make_unsigned_t<Signed>>(number))) {
        xcore::reject(number, " does not fit in ", sizeof(Signed) * 8,
                      target.type->is_signed ? " bits" : " bits without a sign");
    }
    const auto narrowed = static_cast<Signed>(number);
    std::memcpy(target.data, &narrowed, sizeof narrowed);
}

}  // namespace

std::string_view Reader::text_at(int index) {
    expect(index, LUA_TSTRING, "a text");
    const std::string_view text = to_text(lua_, index);
    check_length(lua_, text.size(), to_);
    count(text.size(), 1);
    if (to_.is_stored && !is_utf8(text)) {
        xcore::reject("the text is not UTF-8");
    }
    return text;
}

void Reader::read_real(int index, AnyRef target, const FieldOptions& options) {
    expect(index, LUA_TNUMBER, "a number");
    if (target.type->size == sizeof(float)) {
        held<float>(target) = in_range<float>(lua_tonumber(lua_, index), options);
    } else {
        held<double>(target) = in_range<double>(lua_tonumber(lua_, index), options);
    }
}

void Reader::read_integer(int index, AnyRef target, const FieldOptions& options) {
    const xcore::Type& type = *target.type;
    int is_whole = 0;
    lua_Integer number = lua_tointegerx(lua_, index, &is_whole);
    if (type.kind == TypeKind::enumeration) {
        number = enumerator_at(index, type);
    } else if (is_whole == 0 || lua_type(lua_, index) != LUA_TNUMBER) {
        refuse(index, "a whole number");
    } else {
        in_range<double>(static_cast<double>(number), options);
    }
    const auto store = type.size == 1   ? store_as<std::int8_t>
                       : type.size == 2 ? store_as<std::int16_t>
                       : type.size == 4 ? store_as<std::int32_t>
                                        : store_as<std::int64_t>;
    store(target, number);
}

lua_Integer Reader::enumerator_at(int index, const xcore::Type& type) const {
    expect(index, LUA_TSTRING, "a name");
    const std::string_view name = to_text(lua_, index);
    const auto found = std::ranges::find(type.enumerators, name, &xcore::Enumerator::name);
    if (found != type.enumerators.end()) {
        return found->number;
    }
    std::vector<std::string_view> names;
    names.reserve(type.enumerators.size());
    for (const xcore::Enumerator& enumerator : type.enumerators) {
        names.push_back(enumerator.name);
    }
    refuse_name(name, "value", names);
}

void Reader::read_vector(int index, VectorTarget target, const FieldOptions& options) {
    const std::size_t size = target.ref.type->count;
    auto* axes = static_cast<float*>(target.ref.data);
    const Vector* given = to_vector(lua_, index);
    const bool is_color = options.hint == xcore::FieldHint::color && size > 2;
    glm::vec4 read_axes(0.0F);
    if (given != nullptr && given->kind == target.kind) {
        read_axes = given->axes;
    } else if (given != nullptr && is_color && given->kind == Vector::vec3) {
        read_axes = {glm::vec3(given->axes), 1.0F};
    } else if (is_color && lua_type(lua_, index) == LUA_TSTRING) {
        const Value::Map spelt{{"color", to_text(lua_, index)}};
        read_axes = size == 4 ? xcore::from_value<Tint<glm::vec4>>(spelt).channels
                              : glm::vec4(xcore::from_value<Tint<glm::vec3>>(spelt).channels, 1);
    } else if (options.hint == xcore::FieldHint::scale && lua_type(lua_, index) == LUA_TNUMBER) {
        read_axes = glm::vec4(in_range<float>(lua_tonumber(lua_, index), options));
    } else if (lua_type(lua_, index) == LUA_TTABLE || to_reference(lua_, index) != nullptr) {
        const int table = enter(index);
        read_items(table, target.ref, options);
        leave(table);
        std::memcpy(&read_axes.x, axes, size * sizeof(float));
    } else {
        refuse(index, xcore::concat("a ", name_of(target.kind)));
    }
    for (std::size_t axis = 0; axis < size; ++axis) {
        axes[axis] = in_range<float>(read_axes[static_cast<int>(axis)], options);
    }
    if (target.kind == Vector::quat &&
        !xcore::is_valid({.rotation = held<glm::quat>(target.ref)})) {
        xcore::reject("the four numbers are no rotation; quat() turns nothing");
    }
}

}  // namespace xscript::detail

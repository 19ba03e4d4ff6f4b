#include "fields/parts.hpp"

#include <xcore/error.hpp>

#include <cstring>

namespace xcore {
namespace detail {
namespace {

// Calls `visit` with a zero of the integer type that has the size and sign of `type`.
template <typename Visit>
auto with_integer_type(const Type& type, const Visit& visit) {
    const auto pick = [&]<typename Signed>(Signed zero) {
        return type.is_signed ? visit(zero) : visit(std::make_unsigned_t<Signed>{});
    };
    switch (type.size) {
    case 1:
        return pick(std::int8_t{});
    case 2:
        return pick(std::int16_t{});
    case 4:
        return pick(std::int32_t{});
    default:
        return pick(std::int64_t{});
    }
}

const References& references_of(const Conversion& conversion) {
    if (conversion.references == nullptr) {
        reject("a reference cannot be converted without `Conversion::references`");
    }
    return *conversion.references;
}

template <typename Real>
void check_range(Real number, const FieldOptions& options) {
    // A float that was written as the limit must pass, though the limit is a double.
    const auto rounded = [](double limit) {
        return std::abs(limit) <= FLT_MAX ? static_cast<double>(static_cast<Real>(limit)) : limit;
    };
    if (number >= rounded(options.min) && number <= rounded(options.max)) {
        return;
    }
    if (!std::isfinite(number)) {
        fail(ErrorCode::bad_data, "expected a finite number, but found ", number);
    }
    const bool is_low = number < options.min;
    fail(ErrorCode::bad_data, number, " is ", is_low ? "below the least" : "above the most",
         " that is allowed, which is ", is_low ? options.min : options.max);
}

}  // namespace

Any element_of(AnyRef adapter) {
    Any element(*adapter.type->element);
    adapter.type->to_element(adapter.data, element.ref().data);
    return element;
}

std::int64_t load_integer(AnyRef ref) {
    return with_integer_type(*ref.type, [&](auto number) {
        std::memcpy(&number, ref.data, sizeof number);
        return static_cast<std::int64_t>(number);
    });
}

void store_integer(AnyRef ref, std::int64_t number) {
    with_integer_type(*ref.type, [&]<typename Integer>(Integer /*zero*/) {
        const auto narrowed = static_cast<Integer>(number);
        if (static_cast<std::int64_t>(narrowed) != number) {
            fail(ErrorCode::bad_data, number, " does not fit in ", sizeof narrowed * 8, " bits");
        }
        std::memcpy(ref.data, &narrowed, sizeof narrowed);
    });
}

Value name_of_reference(AnyRef ref, const Conversion& conversion) {
    AnyHandle handle;
    std::memcpy(static_cast<void*>(&handle), ref.data, sizeof handle);
    return handle ? references_of(conversion).name_of(handle) : Value();
}

void set_reference(AnyRef ref, const Value& name, const Conversion& conversion) {
    const AnyHandle handle =
        name.is_null() ? AnyHandle{} : references_of(conversion).handle_of(name);
    std::memcpy(ref.data, &handle, sizeof handle);
}

void check_one(AnyRef ref, const FieldOptions& options) {
    const Type& type = *ref.type;
    if (type.kind == TypeKind::integer) {
        const std::int64_t bits = load_integer(ref);
        check_range(type.is_signed ? static_cast<double>(bits)
                                   : static_cast<double>(static_cast<std::uint64_t>(bits)),
                    options);
    } else if (type.kind == TypeKind::real && type.size == sizeof(float)) {
        check_range(held<float>(ref), options);
    } else if (type.kind == TypeKind::real) {
        check_range(held<double>(ref), options);
    } else if (type.kind == TypeKind::enumeration) {
        if (std::ranges::count(type.enumerators, load_integer(ref), &Enumerator::number) == 0) {
            fail(ErrorCode::bad_data, load_integer(ref), " is none of the enum's values");
        }
    } else if (type.is_rotation && !is_valid({.rotation = held<glm::quat>(ref)})) {
        fail(ErrorCode::bad_data, "the four numbers are no rotation; [0, 0, 0, 1] turns nothing");
    }
    if (type.check) {
        type.check(ref.data);
    }
}

const FieldOptions& no_options() {
    static const FieldOptions options;
    return options;
}

}  // namespace detail
}  // namespace xcore

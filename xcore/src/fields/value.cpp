#include <xcore/fields/value.hpp>

#include <xcore/error.hpp>

#include <cfloat>
#include <cmath>

namespace xcore {
namespace {

bool same_number(double first, double second) {
    return first == second || (std::isnan(first) && std::isnan(second));
}

double rounded_to_float(double number) {
    return std::abs(number) < 0x1.ffffffp127 ? static_cast<float>(number) : number;
}

}  // namespace

Value::Value() = default;
Value::Value(bool flag) : data_(flag) {}
Value::Value(float number) : data_(number) {}
Value::Value(double number) : data_(number) {}
Value::Value(std::string text) : data_(std::move(text)) {}
Value::Value(std::string_view text) : data_(std::string(text)) {}
Value::Value(const char* text) : data_(std::string(text)) {}
Value::Value(List items) : data_(std::move(items)) {}
Value::Value(Map members) : data_(std::move(members)) {}
Value::Value(const Value&) = default;
Value::Value(Value&&) noexcept = default;
Value::~Value() = default;

// Both go by way of a temporary, since `other` may lie inside this value.
Value& Value::operator=(const Value& other) {
    *this = Value(other);
    return *this;
}

Value& Value::operator=(Value&& other) noexcept {
    auto taken = std::move(other.data_);
    data_ = std::move(taken);
    return *this;
}

void Value::set_integer(std::int64_t number) {
    data_ = number;
}

void Value::set_integer(std::uint64_t number) {
    if (number <= INT64_MAX) {
        data_ = static_cast<std::int64_t>(number);
    } else {
        data_ = number;
    }
}

void Value::refuse(const char* expected) const {
    fail(ErrorCode::bad_data, "expected ", expected, ", but found ", summary());
}

bool Value::is_number() const {
    return visit([]<typename Held>(const Held& /*held*/) { return Number<Held>; });
}

bool Value::as_bool() const {
    if (!is_bool()) {
        refuse("true or false");
    }
    return std::get<bool>(data_);
}

double Value::as_number() const {
    return visit([this]<typename Held>(const Held& held) -> double {
        if constexpr (Number<Held>) {
            return static_cast<double>(held);
        } else {
            refuse("a number");
        }
    });
}

std::int64_t Value::as_integer() const {
    if (const auto* whole = std::get_if<std::int64_t>(&data_)) {
        return *whole;
    }
    if (!is_number() || as_number() != std::floor(as_number())) {
        refuse("a whole number");
    }
    if (std::abs(as_number()) >= 0x1p63) {
        refuse("a smaller whole number");
    }
    return static_cast<std::int64_t>(as_number());
}

std::uint64_t Value::as_unsigned() const {
    if (const auto* large = std::get_if<std::uint64_t>(&data_)) {
        return *large;
    }
    if (as_integer() < 0) {
        refuse("a whole number that is not negative");
    }
    return static_cast<std::uint64_t>(as_integer());
}

const std::string& Value::as_text() const {
    if (!is_text()) {
        refuse("a text in quotes");
    }
    return std::get<std::string>(data_);
}

const Value::List& Value::as_list() const {
    if (!is_list()) {
        refuse("a list in [ ]");
    }
    return std::get<List>(data_);
}

Value::List& Value::as_list() {
    return const_cast<List&>(std::as_const(*this).as_list());
}

const Value::Map& Value::as_map() const {
    if (!is_map()) {
        refuse("names and values in { }");
    }
    return std::get<Map>(data_);
}

Value::Map& Value::as_map() {
    return const_cast<Map&>(std::as_const(*this).as_map());
}

const Value* Value::find(std::string_view name) const {
    if (const auto* members = std::get_if<Map>(&data_)) {
        const auto found = std::ranges::find(*members, name, &Member::name);
        return found != members->end() ? &found->value : nullptr;
    }
    return nullptr;
}

Value* Value::find(std::string_view name) {
    return const_cast<Value*>(std::as_const(*this).find(name));
}

const Value& Value::at(std::string_view name) const {
    static_cast<void>(as_map());
    const Value* found = find(name);
    if (found == nullptr) {
        fail(ErrorCode::bad_data, "'", name, "' is missing");
    }
    return *found;
}

Value& Value::operator[](std::string_view name) {
    if (is_null()) {
        data_ = Map();
    }
    if (Value* found = find(name)) {
        return *found;
    }
    as_map().push_back({std::string(name), {}});
    return as_map().back().value;
}

std::optional<Value> Value::take(std::string_view name) {
    if (find(name) == nullptr) {
        return std::nullopt;
    }
    const auto found = std::ranges::find(as_map(), name, &Member::name);
    Value taken = std::move(found->value);
    as_map().erase(found);
    return taken;
}

void Value::merge(const Value& patch) {
    const auto is_numbered = [](const Member& member) { return parse_int(member.name) >= 0; };
    if (is_map() && patch.is_map()) {
        for (const Member& member : patch.as_map()) {
            (*this)[member.name].merge(member.value);
        }
    } else if (is_list() && patch.is_map() && std::ranges::all_of(patch.as_map(), is_numbered)) {
        for (const Member& member : patch.as_map()) {
            const auto index = static_cast<std::size_t>(parse_int(member.name).value_or(0));
            if (index < as_list().size()) {
                as_list()[index].merge(member.value);
            }
        }
    } else {
        *this = patch;
    }
}

std::string Value::summary() const {
    return visit([]<typename Held>(const Held& held) -> std::string {
        if constexpr (Number<Held>) {
            return concat("the number ", held);
        } else if constexpr (std::is_same_v<Held, bool>) {
            return held ? "true" : "false";
        } else if constexpr (std::is_same_v<Held, std::string>) {
            return held.size() > 60 ? "a long text" : concat("the text \"", held, "\"");
        } else if constexpr (std::is_same_v<Held, List>) {
            return concat("a list of ", held.size());
        } else {
            return std::is_same_v<Held, Map> ? "names and values in { }" : "null";
        }
    });
}

bool operator==(const Value& first, const Value& second) {
    const auto either_is = [&]<typename Held>(Held /*sample*/) {
        return std::holds_alternative<Held>(first.data_) ||
               std::holds_alternative<Held>(second.data_);
    };
    if (first.is_number() && second.is_number()) {
        if (either_is(0.0F)) {
            return same_number(rounded_to_float(first.as_number()),
                               rounded_to_float(second.as_number()));
        }
        if (either_is(0.0)) {
            return same_number(first.as_number(), second.as_number());
        }
    }
    return first.data_ == second.data_;
}

}  // namespace xcore

#pragma once

#include <xcore/bytes.hpp>

#include <cstdint>
#include <optional>
#include <variant>

namespace xcore {

/// Lists, maps and structures may lie this many deep inside each other.
inline constexpr int max_nesting = 64;

/// Data whose shape is known only at run time, as in a JSON file. It is null, a boolean, a number,
/// a text, a list of values, or a map from names to values that keeps the order of its names.
class Value {
public:
    struct Member;
    using List = std::vector<Value>;
    using Map = std::vector<Member>;

    /// Makes null.
    Value();
    Value(bool flag);
    Value(float number);
    Value(double number);
    template <std::integral Integer>
    Value(Integer number) : Value() {
        if constexpr (std::is_signed_v<Integer>) {
            set_integer(std::int64_t{number});
        } else {
            set_integer(std::uint64_t{number});
        }
    }
    Value(std::string text);
    Value(std::string_view text);
    Value(const char* text);
    Value(const void* pointer) = delete;
    Value(List items);
    Value(Map members);

    Value(const Value&);
    Value(Value&&) noexcept;
    Value& operator=(const Value& other);
    Value& operator=(Value&& other) noexcept;
    ~Value();

    [[nodiscard]] bool is_null() const { return data_.index() == 0; }
    [[nodiscard]] bool is_bool() const { return std::holds_alternative<bool>(data_); }
    [[nodiscard]] bool is_number() const;
    [[nodiscard]] bool is_text() const { return std::holds_alternative<std::string>(data_); }
    [[nodiscard]] bool is_list() const { return std::holds_alternative<List>(data_); }
    [[nodiscard]] bool is_map() const { return std::holds_alternative<Map>(data_); }

    // Each of these throws an `Error` that says what was expected and what was found.

    [[nodiscard]] bool as_bool() const;
    [[nodiscard]] double as_number() const;
    /// A whole number may have been written as `4.0`.
    [[nodiscard]] std::int64_t as_integer() const;
    [[nodiscard]] std::uint64_t as_unsigned() const;
    [[nodiscard]] const std::string& as_text() const;
    [[nodiscard]] const List& as_list() const;
    [[nodiscard]] List& as_list();
    [[nodiscard]] const Map& as_map() const;
    [[nodiscard]] Map& as_map();

    /// Returns the member of that name, or null if there is none or this is no map. It looks at
    /// each name in turn.
    [[nodiscard]] const Value* find(std::string_view name) const;
    [[nodiscard]] Value* find(std::string_view name);
    /// Returns the member of that name, and throws if there is none.
    [[nodiscard]] const Value& at(std::string_view name) const;
    /// Returns the member of that name, which is added last if it is new. Null becomes a map.
    Value& operator[](std::string_view name);
    /// Removes the member of that name, and returns it if there was one.
    std::optional<Value> take(std::string_view name);

    /// Lays `patch` over this value. Two maps are merged name by name, and anything else is
    /// replaced. A map whose names are numbers patches those items of a list.
    void merge(const Value& patch);

    /// Returns a short description for a message, such as `the text "red"` or `a list of 3`.
    [[nodiscard]] std::string summary() const;

    /// Numbers are compared by value, as floats if either is one. The order in a map counts.
    friend bool operator==(const Value& first, const Value& second);

    /// Calls `visitor` with what is held. That is a `std::monostate`, `bool`, `std::int64_t`,
    /// `std::uint64_t` (above the range of the former), `float`, `double`, string, list or map.
    template <typename Visitor>
    decltype(auto) visit(Visitor&& visitor) const {
        return std::visit(std::forward<Visitor>(visitor), data_);
    }

private:
    void set_integer(std::int64_t number);
    void set_integer(std::uint64_t number);
    [[noreturn]] void refuse(const char* expected) const;

    // A float stays one, so that it is written with few digits.
    std::variant<std::monostate, bool, std::int64_t, std::uint64_t, float, double, std::string,
                 List, Map>
        data_;
};

struct Value::Member {
    std::string name;
    Value value;

    friend bool operator==(const Member&, const Member&) = default;
};

/// Reads JSON in UTF-8. It may have a byte-order mark, any line ends, `//` and `/* */` comments,
/// and a comma after the last item. Throws an `Error` that gives the line of a fault; a name that
/// comes twice in one map is a fault.
[[nodiscard]] Value parse_json(std::string_view text);

/// Writes JSON that people can read and merge: what fits in a line stays on one, and numbers have
/// the fewest digits that give them back. Numbers that JSON lacks become the texts `inf`, `-inf`
/// and `nan`. Throws if a text is not UTF-8.
[[nodiscard]] std::string to_json(const Value& value);

/// Appends a value with its shape, so that `read_value` needs to know nothing about it.
void write_value(ByteWriter& writer, const Value& value);
/// Throws if the bytes are damaged.
[[nodiscard]] Value read_value(ByteReader& reader);

/// Appends a number in one byte for each seven bits that it needs.
void write_varint(ByteWriter& writer, std::uint64_t number);
[[nodiscard]] std::uint64_t read_varint(ByteReader& reader);

}  // namespace xcore

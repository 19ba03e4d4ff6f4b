#pragma once

// The syntax of FBX. Binary and text files hold the same tree of records, each with a name, a list
// of values and child records. All views point into the file's bytes.

#include <xcore/bytes.hpp>

#include <cstdint>

namespace xgfx::importing::fbx {

struct Value {
    enum class Kind : std::uint8_t { number, text, bytes, text_array, binary_array };

    Kind kind = Kind::number;
    char element_type = 0;  ///< Of a binary array, as the letter that the file uses.
    bool is_deflated = false;
    bool is_big_endian = false;
    std::uint32_t count = 0;  ///< An array's elements. They are decoded only when they are needed.
    double number = 0.0;
    std::int64_t id = 0;  ///< A whole number again, since ids need all 64 bits.
    std::string_view data{};
};

struct Record {
    std::string_view name{};
    std::vector<Value> values{};
    std::vector<Record> children{};

    /// Whether this is a record of the file, and not what `child` gives for a missing one.
    explicit operator bool() const { return !name.empty(); }

    /// The first child of that name, or an empty record.
    [[nodiscard]] const Record& child(std::string_view wanted) const {
        static const Record missing;
        const auto found = std::ranges::find(children, wanted, &Record::name);
        return found != children.end() ? *found : missing;
    }

    /// Empty if there is no such value or it is no text.
    [[nodiscard]] std::string_view text(std::size_t index = 0) const {
        return has(index, Value::Kind::text) ? values[index].data : std::string_view();
    }

    [[nodiscard]] double number(double fallback, std::size_t index = 0) const {
        return has(index, Value::Kind::number) ? values[index].number : fallback;
    }

    [[nodiscard]] bool has(std::size_t index, Value::Kind kind) const {
        return index < values.size() && values[index].kind == kind;
    }
};

inline constexpr std::string_view binary_signature = "Kaydara FBX Binary";

/// Throws `unsupported` for a version before 7000, which is FBX 7.0.
void check_version(double version);

/// Each gives a nameless record that holds the file's, and throws if the file is damaged.
[[nodiscard]] Record parse_binary(xcore::ByteView file);
[[nodiscard]] Record parse_text(std::string_view file);

/// Each gives an array's elements, and throws if it has fewer than it promises.
[[nodiscard]] std::vector<double> decode_binary_array(const Value& array);
[[nodiscard]] std::vector<double> decode_text_array(const Value& array);

/// Appends the bytes of a string in base 64, which is how a text file holds an image.
void decode_base64(std::string_view text, xcore::Bytes& bytes);

}  // namespace xgfx::importing::fbx

#pragma once

// The container of a cooked model, which docs/xmodel.md specifies. It is a header, a description
// that is one `Value`, and the arrays that the description points at.
//
// A record is a map in the description. `RecordWriter` and `RecordReader` have the same calls, so
// one generic function lists a record's members for both.

#include <xcore/error.hpp>
#include <xcore/fields/value.hpp>
#include <xcore/geometry/math.hpp>

#include <cstring>

namespace xcore::detail {

static_assert(std::endian::native == std::endian::little, "arrays are copied as they are");

inline constexpr std::uint32_t cooked_version = 1;
inline constexpr std::size_t max_cooked_size = INT32_MAX;

/// Returns a hash that notices accidents at several gigabytes a second. It does not stop forgery.
[[nodiscard]] std::uint64_t checksum_of(ByteView bytes);

/// Returns a whole file. Throws if it is past the limits.
[[nodiscard]] Bytes make_cooked_file(const Value& description, ByteView arrays);

/// A file whose header and checksum are right. It views the bytes that it was given.
class CookedFile {
public:
    explicit CookedFile(ByteView file);

    [[nodiscard]] const Value& description() const { return description_; }
    [[nodiscard]] ByteView arrays() const { return arrays_; }

    /// Returns the array at a place. Throws unless it is in the file and holds whole items. Arrays
    /// may not overlap, so together they are never larger than the file.
    [[nodiscard]] ByteView take_array(const Value& place, std::size_t item_size);
    /// Allows for memory that the model needs besides its arrays. Throws if that would be out of
    /// proportion to the file.
    void spend(std::size_t count, std::size_t item_size);

private:
    Value description_;
    ByteView arrays_;
    std::size_t taken_ = 0;
    double allowance_ = 0.0;
};

/// A glm vector, quaternion or matrix of floats.
template <typename T>
concept FloatTuple = std::is_same_v<typename T::value_type, float> && requires { T::length(); };

using Names = std::initializer_list<std::string_view>;

class RecordWriter {
public:
    explicit RecordWriter(ByteWriter& arrays) : arrays_(&arrays) {}

    /// Adds a boolean, a number, a text, a `Value`, a `FloatTuple` or a list of texts.
    template <typename T>
    void field(std::string_view name, const T& value) {
        if constexpr (FloatTuple<T>) {
            const auto floats = std::bit_cast<std::array<float, sizeof(T) / sizeof(float)>>(value);
            field(name, Value(Value::List(floats.begin(), floats.end())));
        } else if constexpr (std::is_same_v<T, std::vector<std::string>>) {
            field(name, Value(Value::List(value.begin(), value.end())));
        } else {
            members_.push_back({std::string(name), Value(value)});
        }
    }

    /// Adds an enum by its name. `names` are those of the values 0, 1, 2 and so on.
    template <typename Enum>
    void choice(std::string_view name, Enum value, Names names) {
        if (static_cast<std::size_t>(value) >= names.size()) {
            reject("`", name, "` has no value with the number ", static_cast<int>(value));
        }
        field(name, names.begin()[static_cast<std::size_t>(value)]);
    }

    /// Adds plain items, which have no padding, as their bytes.
    template <typename Range>
    void array(std::string_view name, const Range& items) {
        if (const ByteView bytes = bytes_of(items); !bytes.empty()) {
            field(name, Value(Value::List{arrays_->bytes().size(), bytes.size()}));
            arrays_->write_bytes(bytes);
        }
    }

    /// Adds the record that `members(writer, item)` writes, if there is an item.
    template <typename T, typename Members>
    void optional(std::string_view name, const std::optional<T>& item, const Members& members) {
        if (item) {
            members_.push_back({std::string(name), record_of(*item, members)});
        }
    }

    /// Adds such a record for each item.
    template <typename Range, typename Members>
    void list(std::string_view name, const Range& items, const Members& members) {
        Value::List records;
        for (const auto& item : items) {
            records.push_back(record_of(item, members));
        }
        if (!records.empty()) {
            members_.push_back({std::string(name), std::move(records)});
        }
    }

    [[nodiscard]] Value take() { return std::move(members_); }

private:
    template <typename T, typename Members>
    Value record_of(const T& item, const Members& members) {
        RecordWriter record(*arrays_);
        members(record, item);
        return record.take();
    }

    ByteWriter* arrays_;
    Value::Map members_;
};

/// Each call leaves its target alone if the record lacks the member, and throws an `Error` that
/// names the member if it has the wrong shape. What the values mean is for the caller to check.
class RecordReader {
public:
    RecordReader(CookedFile& file, const Value& record) : file_(&file), record_(&record) {
        static_cast<void>(record.as_map());
    }

    [[nodiscard]] CookedFile& file() const { return *file_; }

    template <typename T>
    void field(std::string_view name, T& target) {
        member(name, [&](const Value& value) {
            if constexpr (FloatTuple<T>) {
                std::array<float, sizeof(T) / sizeof(float)> floats{};
                read(value, floats);
                target = std::bit_cast<T>(floats);
            } else {
                read(value, target);
            }
        });
    }

    template <typename Enum>
    void choice(std::string_view name, Enum& target, Names names) {
        member(name, [&](const Value& value) { target = static_cast<Enum>(pick(value, names)); });
    }

    /// Returns an array's bytes where they are in the file, with no alignment.
    [[nodiscard]] ByteView bytes(std::string_view name, std::size_t item_size = 1);

    template <typename T>
    void array(std::string_view name, std::vector<T>& items) {
        static_assert(std::is_trivially_copyable_v<T>);
        if (const ByteView stored = bytes(name, sizeof(T)); !stored.empty()) {
            items.resize(stored.size() / sizeof(T));
            std::memcpy(static_cast<void*>(items.data()), stored.data(), stored.size());
        }
    }

    template <typename T, typename Members>
    void optional(std::string_view name, std::optional<T>& item, const Members& members) {
        member(name, [&](const Value& value) {
            RecordReader record(*file_, value);
            members(record, item.emplace(T()));
        });
    }

    template <typename T, typename Members>
    void list(std::string_view name, std::vector<T>& items, const Members& members) {
        each(name, sizeof(T), [&](RecordReader& record) { members(record, items.emplace_back()); });
    }

    /// Calls `visit(reader)` for each record of a list. Each will take `item_size` bytes of memory.
    template <typename Visit>
    void each(std::string_view name, std::size_t item_size, const Visit& visit) {
        const std::span<const Value> records = records_of(name, item_size);
        for (std::size_t index = 0; index < records.size(); ++index) {
            try {
                RecordReader record(*file_, records[index]);
                visit(record);
            } catch (const Error& error) {
                fail(error.code(), name, '.', index, ": ", error.what());
            }
        }
    }

private:
    template <typename Use>
    void member(std::string_view name, const Use& use) {
        if (const Value* value = record_->find(name)) {
            with_context(name, [&] { use(*value); });
        }
    }

    std::span<const Value> records_of(std::string_view name, std::size_t item_size);
    static std::size_t pick(const Value& value, Names names);
    static void read(const Value& value, bool& target);
    static void read(const Value& value, int& target);
    static void read(const Value& value, std::size_t& target);
    static void read(const Value& value, float& target);
    static void read(const Value& value, std::span<float> target);
    static void read(const Value& value, std::string& target);
    static void read(const Value& value, std::vector<std::string>& target);
    static void read(const Value& value, Value& target);

    CookedFile* file_;
    const Value* record_;
};

// These are the members that a model and its outline both have.

inline constexpr auto light_members = [](auto& record, auto& light) {
    record.choice("kind", light.kind, {"point", "spot", "directional"});
    record.field("color", light.color);
    record.field("intensity", light.intensity);
    record.field("range", light.range);
    record.field("inner_angle", light.inner_angle);
    record.field("outer_angle", light.outer_angle);
};

inline constexpr auto node_members = [](auto& record, auto& node) {
    record.field("name", node.name);
    record.field("parent", node.parent);
    record.field("position", node.transform.position);
    record.field("rotation", node.transform.rotation);
    record.field("scale", node.transform.scale);
    record.field("mesh", node.mesh);
    record.field("visible", node.visible);
};

inline constexpr auto event_members = [](auto& record, auto& event) {
    record.field("name", event.name);
    record.field("time", event.time);
};

/// Returns what `read(root)` makes of a file's description. Each fault in the file throws an
/// `Error` whose code is `bad_data`, `unsupported` or `too_large`.
template <typename Read>
auto read_cooked_file(ByteView bytes, const Read& read) {
    try {
        CookedFile file(bytes);
        RecordReader root(file, file.description());
        return read(root);
    } catch (const Error& error) {
        const ErrorCode code = error.code();
        const bool is_kept = code == ErrorCode::unsupported || code == ErrorCode::too_large;
        fail(is_kept ? code : ErrorCode::bad_data, error.what());
    } catch (const std::bad_alloc&) {
        fail(ErrorCode::too_large, "there is not enough memory");
    }
}

}  // namespace xcore::detail

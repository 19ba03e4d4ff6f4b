// Parses binary FBX. A record starts with the offset of its end and the number of its values. Its
// children follow its values, and a record of zeros ends them.

#include <xcore/error.hpp>

#include "fbx/fbx_records.hpp"
#include "import_limits.hpp"

#include <zlib.h>

#include <cstring>

namespace xgfx::importing::fbx {
namespace {

// Zero for a letter that names no array.
std::size_t element_size(char type) {
    if (type == 'b' || type == 'c') {
        return 1;
    }
    if (type == 'i' || type == 'f') {
        return 4;
    }
    return type == 'l' || type == 'd' ? 8 : 0;
}

class BinaryParser {
public:
    BinaryParser(xcore::ByteView file, bool is_big_endian)
        : reader_(file, "the file", is_big_endian ? std::endian::big : std::endian::little),
          size_(file.size()),
          is_big_endian_(is_big_endian) {}

    Record parse() {
        constexpr std::size_t version_offset = 23;
        constexpr std::uint32_t first_with_64_bits = 7500;
        reader_.seek(version_offset);
        const auto version = reader_.read<std::uint32_t>();
        check_version(version);
        is_wide_ = version >= first_with_64_bits;
        Record root;
        read_children(root, size_, 0);
        return root;
    }

private:
    std::uint64_t read_size() {
        return is_wide_ ? reader_.read<std::uint64_t>() : reader_.read<std::uint32_t>();
    }

    void read_children(Record& parent, std::uint64_t parent_end, std::size_t depth) {
        check_nesting(depth);
        while (reader_.position() < parent_end) {
            const std::uint64_t end = read_size();
            const std::uint64_t value_count = read_size();
            read_size();  // The bytes that the values take.
            const std::string_view name =
                xcore::text_of(reader_.read_bytes(reader_.read<std::uint8_t>()));
            if (end == 0 && name.empty()) {
                return;
            }
            Record& record = parent.children.emplace_back(Record{name});
            for (std::uint64_t index = 0; index < value_count; ++index) {
                record.values.push_back(read_value());
            }
            // Some programs leave out the end of a record that has no children.
            if (end != 0) {
                check_end(name, end, parent_end);
                read_children(record, end, depth + 1);
                check_end(name, end, parent_end);
                reader_.seek(static_cast<std::size_t>(end));
            }
        }
    }

    void check_end(std::string_view name, std::uint64_t end, std::uint64_t parent_end) const {
        if (end > size_) {
            xcore::reject("it is truncated: the record '", name, "' ends at byte ", end, " of ",
                          size_);
        }
        if (end < reader_.position() || end > parent_end) {
            xcore::reject("it is damaged: the record '", name, "' does not end where it says");
        }
    }

    template <typename T>
    Value read_whole_number() {
        const auto number = reader_.read<T>();
        return {.number = static_cast<double>(number), .id = static_cast<std::int64_t>(number)};
    }

    std::string_view read_sized_bytes() {
        return xcore::text_of(reader_.read_bytes(reader_.read<std::uint32_t>()));
    }

    Value read_value() {
        switch (const char type = reader_.read<char>()) {
        case 'B':
        case 'C':
        case 'Z':
            return read_whole_number<std::uint8_t>();
        case 'Y':
            return read_whole_number<std::int16_t>();
        case 'I':
            return read_whole_number<std::int32_t>();
        case 'L':
            return read_whole_number<std::int64_t>();
        case 'F':
            return {.number = reader_.read<float>()};
        case 'D':
            return {.number = reader_.read<double>()};
        case 'S':
            return {.kind = Value::Kind::text, .data = read_sized_bytes()};
        case 'R':
            return {.kind = Value::Kind::bytes, .data = read_sized_bytes()};
        default:
            return read_array(type);
        }
    }

    Value read_array(char type) {
        if (element_size(type) == 0) {
            xcore::reject("it is damaged: a value has the unknown type ",
                          int{static_cast<unsigned char>(type)});
        }
        Value array{.kind = Value::Kind::binary_array,
                    .element_type = type,
                    .is_big_endian = is_big_endian_,
                    .count = reader_.read<std::uint32_t>()};
        array.is_deflated = reader_.read<std::uint32_t>() != 0;
        array.data = read_sized_bytes();
        check_element_count(array.count);
        if (std::uint64_t{array.count} * element_size(type) >
            std::uint64_t{array.data.size()} * (array.is_deflated ? max_deflate_ratio : 1)) {
            xcore::reject("it is truncated: an array promises ", array.count, " values in ",
                          array.data.size(), " bytes");
        }
        return array;
    }

    xcore::ByteReader reader_;
    std::size_t size_;
    bool is_big_endian_;
    bool is_wide_ = false;
};

std::string inflated(std::string_view packed, std::size_t size) {
    std::string plain(size, '\0');
    auto length = static_cast<uLongf>(size);
    if (uncompress(reinterpret_cast<Bytef*>(plain.data()), &length,
                   reinterpret_cast<const Bytef*>(packed.data()),
                   static_cast<uLong>(packed.size())) != Z_OK ||
        length != size) {
        xcore::reject("it is damaged: a compressed array does not unpack to its stated size");
    }
    return plain;
}

template <typename T>
std::vector<double> widened(std::string_view bytes, const Value& array) {
    const bool is_swapped = array.is_big_endian != (std::endian::native == std::endian::big);
    std::vector<double> numbers(array.count);
    for (std::size_t index = 0; index < numbers.size(); ++index) {
        std::array<char, sizeof(T)> raw{};
        std::memcpy(raw.data(), bytes.data() + index * sizeof(T), sizeof(T));
        if (is_swapped) {
            std::ranges::reverse(raw);
        }
        numbers[index] = static_cast<double>(std::bit_cast<T>(raw));
    }
    return numbers;
}

}  // namespace

Record parse_binary(xcore::ByteView file) {
    constexpr std::size_t byte_order_offset = 22;
    return BinaryParser(file,
                        file.size() > byte_order_offset && file[byte_order_offset] != std::byte{0})
        .parse();
}

std::vector<double> decode_binary_array(const Value& array) {
    if (array.count == 0) {
        return {};
    }
    const std::string plain =
        array.is_deflated ? inflated(array.data, array.count * element_size(array.element_type))
                          : std::string();
    const std::string_view bytes = array.is_deflated ? plain : array.data;
    switch (array.element_type) {
    case 'i':
        return widened<std::int32_t>(bytes, array);
    case 'l':
        return widened<std::int64_t>(bytes, array);
    case 'f':
        return widened<float>(bytes, array);
    case 'd':
        return widened<double>(bytes, array);
    default:
        return widened<std::uint8_t>(bytes, array);
    }
}

}  // namespace xgfx::importing::fbx

#include <xcore/detail/cooked_file.hpp>

#include <xcore/model_outline.hpp>

#include <climits>

namespace xcore {
namespace {

constexpr std::string_view cooked_magic = "\x89XMODEL\n";
// The magic, the version and the checksum, which covers all that follows it.
constexpr std::size_t unchecked_size = 20;
constexpr std::size_t max_description_size = std::size_t{64} << 20U;

std::uint64_t stir(std::uint64_t state, std::uint64_t word) {
    return std::rotl(state + word * 0x9E3779B97F4A7C15, 29) * 0xD1342543DE82EF95;
}

void check_cooked_size(std::size_t size, std::size_t limit, const char* subject) {
    if (size > limit) {
        fail(ErrorCode::too_large, subject, " has ", size, " bytes; the limit is ", limit);
    }
}

}  // namespace

bool is_cooked_model(ByteView file) {
    return text_of(file).starts_with(cooked_magic);
}

namespace detail {

// Four lanes take every fourth word, so that their multiplications overlap. Each step can be
// undone, so a change within one word always changes the result.
std::uint64_t checksum_of(ByteView bytes) {
    using Block = std::array<std::uint64_t, 4>;
    Block lanes{1, 2, 3, 4};
    const auto add = [&lanes](const std::byte* first, std::size_t size) {
        Block block{};
        std::memcpy(block.data(), first, size);
        lanes = {stir(lanes[0], block[0]), stir(lanes[1], block[1]), stir(lanes[2], block[2]),
                 stir(lanes[3], block[3])};
    };
    const std::size_t whole = bytes.size() / sizeof(Block) * sizeof(Block);
    for (std::size_t done = 0; done < whole; done += sizeof(Block)) {
        add(bytes.data() + done, sizeof(Block));
    }
    if (whole < bytes.size()) {
        add(bytes.data() + whole, bytes.size() - whole);
    }
    std::uint64_t sum = bytes.size();
    for (const std::uint64_t lane : lanes) {
        sum = stir(sum, lane);
    }
    return sum;
}

Bytes make_cooked_file(const Value& description, ByteView arrays) {
    ByteWriter text;
    write_value(text, description);
    check_cooked_size(text.bytes().size(), max_description_size, "its description");

    ByteWriter header;
    header.write_bytes(bytes_of(cooked_magic));
    header.write(cooked_version);
    header.write(std::uint64_t{0});
    header.write(static_cast<std::uint32_t>(text.bytes().size()));
    const std::size_t size = header.bytes().size() + text.bytes().size() + arrays.size();
    check_cooked_size(size, max_cooked_size, "it");

    Bytes file;
    file.reserve(size);
    for (const ByteView part : {ByteView(header.bytes()), ByteView(text.bytes()), arrays}) {
        file.insert(file.end(), part.begin(), part.end());
    }
    const std::uint64_t checksum = checksum_of(ByteView(file).subspan(unchecked_size));
    std::memcpy(&file[unchecked_size - sizeof(checksum)], &checksum, sizeof(checksum));
    return file;
}

CookedFile::CookedFile(ByteView file) {
    if (!is_cooked_model(file)) {
        fail(ErrorCode::bad_data, "it is not a cooked model");
    }
    check_cooked_size(file.size(), max_cooked_size, "it");
    ByteReader reader(file, "the cooked model");
    reader.seek(cooked_magic.size());
    if (const auto version = reader.read<std::uint32_t>(); version != cooked_version) {
        fail(ErrorCode::unsupported, "it is a cooked model of version ", version,
             ", and this engine reads version ", cooked_version,
             "; cook it again, or use a newer engine");
    }
    const auto checksum = reader.read<std::uint64_t>();
    if (checksum != checksum_of(file.subspan(unchecked_size))) {
        fail(ErrorCode::bad_data, "it is damaged or cut short, as its checksum shows");
    }
    const auto size = reader.read<std::uint32_t>();
    check_cooked_size(size, max_description_size, "its description");
    ByteReader text(reader.read_bytes(size), "its description");
    description_ = read_value(text);
    arrays_ = reader.read_bytes(reader.remaining());

    constexpr double for_any_model = 64.0 * 1024.0 * 1024.0;
    constexpr double for_each_file_byte = 64.0;
    allowance_ = for_any_model + for_each_file_byte * static_cast<double>(file.size());
}

ByteView CookedFile::take_array(const Value& place, std::size_t item_size) {
    const Value::List& numbers = place.as_list();
    if (numbers.size() != 2) {
        reject("expected an offset and a size, but found ", place.summary());
    }
    const std::uint64_t offset = numbers[0].as_unsigned();
    const std::uint64_t size = numbers[1].as_unsigned();
    if (offset > arrays_.size() || size > arrays_.size() - offset) {
        reject("the array ends outside the file");
    }
    if (size > arrays_.size() - taken_) {
        reject("the arrays overlap");
    }
    if (size % item_size != 0) {
        reject(size, " bytes do not make whole items of ", item_size);
    }
    taken_ += static_cast<std::size_t>(size);
    return arrays_.subspan(static_cast<std::size_t>(offset), static_cast<std::size_t>(size));
}

void CookedFile::spend(std::size_t count, std::size_t item_size) {
    allowance_ -= static_cast<double>(count) * static_cast<double>(item_size);
    if (allowance_ < 0.0) {
        fail(ErrorCode::too_large, "it would take more than 64 MiB and 64 times the file's size");
    }
}

ByteView RecordReader::bytes(std::string_view name, std::size_t item_size) {
    ByteView found;
    member(name, [&](const Value& place) { found = file_->take_array(place, item_size); });
    return found;
}

std::span<const Value> RecordReader::records_of(std::string_view name, std::size_t item_size) {
    std::span<const Value> records;
    member(name, [&](const Value& value) {
        records = value.as_list();
        file_->spend(records.size(), item_size);
    });
    return records;
}

std::size_t RecordReader::pick(const Value& value, Names names) {
    const auto* found = std::ranges::find(names, value.as_text());
    if (found == names.end()) {
        reject(value.summary(), " is none of its values");
    }
    return found - names.begin();
}

void RecordReader::read(const Value& value, bool& target) {
    target = value.as_bool();
}

void RecordReader::read(const Value& value, int& target) {
    const std::int64_t number = value.as_integer();
    if (number < INT_MIN || number > INT_MAX) {
        reject(number, " is out of range");
    }
    target = static_cast<int>(number);
}

void RecordReader::read(const Value& value, std::size_t& target) {
    const std::uint64_t number = value.as_unsigned();
    if (number > INT_MAX) {
        reject(number, " is out of range");
    }
    target = static_cast<std::size_t>(number);
}

void RecordReader::read(const Value& value, float& target) {
    target = static_cast<float>(value.as_number());
}

void RecordReader::read(const Value& value, std::span<float> target) {
    const Value::List& numbers = value.as_list();
    if (numbers.size() != target.size()) {
        reject("expected ", target.size(), " numbers, but found ", value.summary());
    }
    for (std::size_t index = 0; index < target.size(); ++index) {
        read(numbers[index], target[index]);
    }
}

void RecordReader::read(const Value& value, std::string& target) {
    target = value.as_text();
}

void RecordReader::read(const Value& value, std::vector<std::string>& target) {
    for (const Value& item : value.as_list()) {
        target.push_back(item.as_text());
    }
}

void RecordReader::read(const Value& value, Value& target) {
    target = value;
}

}  // namespace detail
}  // namespace xcore

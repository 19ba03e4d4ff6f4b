#include <xcore/bytes.hpp>
#include <xcore/error.hpp>

#include <utility>

namespace xcore {

ByteReader::ByteReader(ByteView bytes, std::string name, std::endian order)
    : bytes_(bytes), name_(std::move(name)), order_(order) {}

ByteView ByteReader::read_bytes(std::size_t count) {
    if (count > remaining()) {
        fail(ErrorCode::bad_data, name_, " is truncated: ", count, " bytes are needed at offset ",
             position_, " but only ", remaining(), " are left");
    }
    return bytes_.subspan(std::exchange(position_, position_ + count), count);
}

void ByteReader::seek(std::size_t position) {
    if (position > bytes_.size()) {
        fail(ErrorCode::bad_data, name_, " is truncated: offset ", position, " is past its ",
             bytes_.size(), " bytes");
    }
    position_ = position;
}

void ByteWriter::write_bytes(ByteView bytes) {
    bytes_.insert(bytes_.end(), bytes.begin(), bytes.end());
}

void ByteWriter::pad_to(std::size_t alignment, std::byte filler) {
    if (alignment == 0) {
        reject("cannot pad to an alignment of 0");
    }
    bytes_.resize((bytes_.size() + alignment - 1) / alignment * alignment, filler);
}

}  // namespace xcore

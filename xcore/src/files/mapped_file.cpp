#include <xcore/files/mapped_file.hpp>

#include "files/platform.hpp"

#include <utility>

namespace xcore {

MappedFile::MappedFile(const std::filesystem::path& path) : bytes_(platform::map_file(path)) {}

MappedFile::MappedFile(MappedFile&& other) noexcept : bytes_(std::exchange(other.bytes_, {})) {}

MappedFile& MappedFile::operator=(MappedFile&& other) noexcept {
    std::swap(bytes_, other.bytes_);
    return *this;
}

MappedFile::~MappedFile() {
    platform::unmap_file(bytes_);
}

}  // namespace xcore

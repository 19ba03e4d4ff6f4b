#pragma once

#include <xcore/bytes.hpp>

#include <filesystem>

namespace xcore {

/// A file seen as read-only memory, which the system reads in as it is touched.
/// Nobody may shorten the file meanwhile; replacing it with `write_file` is safe.
class MappedFile {
public:
    /// Throws an `Error` that names the file and the system's reason.
    explicit MappedFile(const std::filesystem::path& path);
    MappedFile(MappedFile&& other) noexcept;
    MappedFile& operator=(MappedFile&& other) noexcept;
    ~MappedFile();

    /// Valid while this object lives.
    [[nodiscard]] ByteView bytes() const { return bytes_; }

private:
    ByteView bytes_;
};

}  // namespace xcore

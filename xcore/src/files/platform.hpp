#pragma once

// All that xcore needs from the operating system beyond the standard library.

#include <xcore/bytes.hpp>
#include <xcore/error.hpp>

#include <filesystem>

namespace xcore::platform {

/// An error such as "cannot read 'a.png': Permission denied".
[[nodiscard]] Error file_error(const char* action, const std::filesystem::path& path,
                               std::error_code reason);

[[nodiscard]] Bytes read_file(const std::filesystem::path& path);
[[nodiscard]] ByteView map_file(const std::filesystem::path& path);
void unmap_file(ByteView mapping) noexcept;

/// Creates a file that does not exist yet and returns once its contents are on the disk.
[[nodiscard]] std::error_code write_new_file(const std::filesystem::path& path, ByteView bytes);

[[nodiscard]] std::filesystem::path executable_path();

}  // namespace xcore::platform

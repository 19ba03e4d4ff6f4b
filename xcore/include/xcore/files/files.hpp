#pragma once

#include <xcore/bytes.hpp>

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace xcore {

/// A path from UTF-8, whatever the system's own encoding is.
[[nodiscard]] std::filesystem::path path_from_utf8(std::string_view text);
[[nodiscard]] std::string to_utf8(const std::filesystem::path& path);

/// The whole file. Throws an `Error` that names the file and the system's reason.
[[nodiscard]] Bytes read_file(const std::filesystem::path& path);

/// Creates or replaces a file in one step: after a failure or a crash the old one is still whole.
/// A link is followed, and a replaced file keeps its permissions. Throws as `read_file` does, and
/// also if the file is read-only. Hidden drafts that killed saves left in the folder are removed.
void write_file(const std::filesystem::path& path, ByteView bytes);

/// The files and folders directly in `folder`, as full paths, sorted. Throws if it cannot be read.
[[nodiscard]] std::vector<std::filesystem::path> list_folder(const std::filesystem::path& folder);

/// The folder that holds the running program. Empty if the system does not say.
[[nodiscard]] std::filesystem::path executable_folder();

}  // namespace xcore

#pragma once

#include <filesystem>
#include <memory>

namespace xcore::detail {

/// Creates an empty file and locks it until the result is dropped, which deletes it, or until the
/// program ends. Returns null if somebody else has the lock. Throws if the file cannot be made.
[[nodiscard]] std::shared_ptr<const void> try_lock_file(const std::filesystem::path& path);

}  // namespace xcore::detail

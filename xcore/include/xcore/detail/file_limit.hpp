#pragma once

#include <xcore/error.hpp>
#include <xcore/files/files.hpp>

namespace xcore::detail {

/// As `read_file`, but refuses a file of over `limit` bytes without reading it.
[[nodiscard]] inline Bytes read_file_up_to(const std::filesystem::path& path, std::size_t limit) {
    std::error_code failure;
    if (const auto size = std::filesystem::file_size(path, failure); !failure && size > limit) {
        fail(ErrorCode::too_large, "cannot read '", to_utf8(path), "': it has ", size,
             " bytes; the limit is ", limit);
    }
    return read_file(path);
}

}  // namespace xcore::detail

#pragma once

#include <xcore/bytes.hpp>

#include <functional>
#include <optional>

namespace xcore {

/// Returns a file by a relative path in UTF-8 with `/` between its parts, or nothing if there is no
/// such file. It lets a loader read from archives as it does from folders.
using FileReader = std::function<std::optional<Bytes>(std::string_view path)>;

}  // namespace xcore

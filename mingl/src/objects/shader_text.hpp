#pragma once

#include <mingl/program.hpp>

namespace mingl::detail {

/// What the driver compiles: the version, the defines, and the source with its own line numbers.
[[nodiscard]] std::string complete_source(const ShaderSource& source,
                                          const std::vector<std::string>& defines);

/// A driver's log with each line that gives a place rewritten as "name:line: message".
[[nodiscard]] std::string locate_messages(std::string_view log, std::string_view name);

}  // namespace mingl::detail

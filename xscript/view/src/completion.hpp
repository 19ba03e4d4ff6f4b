#pragma once

#include <xscript/scripts.hpp>

namespace xscript::detail {

struct Completion {
    std::string addition{};            ///< What all the names go on with.
    std::vector<std::string> names{};  ///< They are sorted. Of very many, some are left out.
};

/// Finds the names that could finish the end of a line, such as `world.sp` or `hero:ki`.
[[nodiscard]] Completion complete(Scripts& scripts, std::string_view line, std::string_view mod);

}  // namespace xscript::detail

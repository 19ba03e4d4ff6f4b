#pragma once

#include <xscript/mods.hpp>

namespace xscript::detail {

/// Compares two versions that a manifest has accepted. "1.2" equals "1.2.0", and comes after
/// "1.2-beta" and before "1.10". An empty version comes before all others.
[[nodiscard]] bool is_older_version(std::string_view first, std::string_view second);

/// Compares the names of two mods, in which the case of letters does not count.
[[nodiscard]] bool is_same_mod(std::string_view first, std::string_view second);

}  // namespace xscript::detail

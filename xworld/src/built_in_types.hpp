#pragma once

#include <xgame/objects.hpp>

namespace xworld::detail {

/// Makes the built-in components known by their names.
void add_built_in_types(xgame::Objects& objects);

}  // namespace xworld::detail

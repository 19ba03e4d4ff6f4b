#pragma once

#include <xgame/quests/quest.hpp>

namespace xcore {
struct Type;
}

namespace xgame::detail {

/// Throws what `read_quest` would throw for the quest's file.
void validate_quest(const Quest& quest);

/// Returns the names that a file may use inside one kind of part.
[[nodiscard]] std::vector<std::string> names_in_file(const xcore::Type& type);

}  // namespace xgame::detail

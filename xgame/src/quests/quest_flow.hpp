#pragma once

#include <xgame/quests/quest_check.hpp>

#include <functional>

namespace xgame::detail {

/// Gives a finding for each stage and line that cannot be reached, each dead end, and each loop
/// that waits for nothing. `moves` are the stages to which other quests send this one.
void check_flow(const Quest& quest, std::span<const std::string> moves,
                const std::function<void(QuestFinding)>& report);

}  // namespace xgame::detail

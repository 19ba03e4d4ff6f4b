#pragma once

#include <xgame/quests/quest.hpp>

namespace xgame {

/// The names that a game supplies. A kind of name whose list is not given is not checked.
struct QuestNames {
    using List = std::optional<std::vector<std::string>>;

    List conditions{};
    List actions{};
    List objects{};  ///< What can be reached, talked to, defeated, collected or marked.
    List flags{};    ///< Those that the game sets. The ones that quests set are known.
    List events{};   ///< Those that the game reports. The ones that quests report are known.
};

/// A mistake in a quest.
struct QuestFinding {
    std::string quest{};
    std::string stage{};  ///< The stage that it is in, if any.
    std::string line{};   ///< The line that it is in, if any.
    std::string message{};

    /// Returns all of that as one sentence.
    [[nodiscard]] std::string text() const;
};

/// Finds stages and lines that cannot be reached, dead ends, loops that wait for nothing, and
/// unknown names, for which it suggests the nearest. Give it all quests, since they name each
/// other. It returns at most 100 findings for each, and throws for a quest that is past a limit.
[[nodiscard]] std::vector<QuestFinding> check_quests(std::span<const Quest* const> quests,
                                                     const QuestNames& names = {});

}  // namespace xgame

#pragma once

// What a script may spend, and what is said when it fails.

#include <cstddef>
#include <cstdint>
#include <string>

namespace xscript {

/// What one mod, or all of the game's own scripts together, may spend. The defaults are a mod's.
struct Budget {
    /// The work that may be done at once. A step is one Lua instruction, or work of about that
    /// size in a library or in the engine. Steps are counted, so speed plays no part.
    std::int64_t steps = 100'000'000;
    /// Each tick gives back this many, up to `steps`.
    std::int64_t steps_per_tick = 5'000'000;
    /// The processor time that may go at once on work that the steps did not count, such as
    /// comparing long strings. Each tick gives back an eighth.
    double uncounted_seconds = 4.0;
    std::size_t memory_bytes = std::size_t{64} << 20U;
    std::size_t string_bytes = std::size_t{1} << 20U;  ///< The length of the longest string.
};

/// The budget of the game's own scripts. It is only there to turn a mistake into a message.
inline constexpr Budget game_budget{.steps = 500'000'000,
                                    .steps_per_tick = 50'000'000,
                                    .uncounted_seconds = 30.0,
                                    .memory_bytes = std::size_t{1} << 30U,
                                    .string_bytes = std::size_t{256} << 20U};

/// Says which script failed, where and why.
struct Fault {
    enum class Kind {
        error,   ///< A syntax error, or an error that no `pcall` caught.
        time,    ///< It overran its steps or its seconds.
        memory,  ///< It overran its memory.
    };

    Kind kind = Kind::error;
    std::string script{};  ///< The name of the mod, or that of the game's scripts.
    std::string file{};    ///< It is empty if no Lua was running.
    int line = 0;
    std::string message{};
    std::string traceback{};  ///< One line for each call, the innermost first.
};

/// Returns "script: file:line: message", with the traceback on the lines below.
[[nodiscard]] std::string to_string(const Fault& fault);

}  // namespace xscript

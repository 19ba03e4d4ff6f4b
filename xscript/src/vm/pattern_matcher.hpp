#pragma once

#include "vm.hpp"

#include <array>

namespace xscript::detail {

/// Matches a pattern of Lua's string library by backtracking, and charges for each byte that it
/// tests. Lua's own matcher cannot be interrupted. A malformed pattern raises a Lua error.
class PatternMatcher {
public:
    static constexpr std::size_t no_match = std::string_view::npos;

    /// A `^` at the start is an ordinary character here, since anchoring is the caller's job.
    PatternMatcher(lua_State* lua, std::string_view subject, std::string_view pattern)
        : lua_(lua), vm_(Vm::of(lua)), subject_(subject), pattern_(pattern) {}

    /// Returns where the match that starts at this offset ends, or `no_match`.
    [[nodiscard]] std::size_t match_at(std::size_t start);

    /// Returns how many captures the last match has.
    [[nodiscard]] int capture_count() const { return capture_count_; }
    /// Pushes a capture of the last match, from zero. With none, the first is the whole match.
    void push_capture(int index) const;
    /// Pushes all captures, or the whole match if there are none, and returns how many.
    [[nodiscard]] int push_captures() const;

private:
    static constexpr std::size_t unfinished = no_match;
    static constexpr std::size_t position_only = no_match - 1;
    struct Capture {
        std::size_t start;
        std::size_t length;
    };

    // `at` is an offset in the subject, and `item` is one in the pattern.
    std::size_t match(std::size_t at, std::size_t item);
    std::size_t match_rest(std::size_t at, std::size_t item);
    std::size_t match_repeats(std::size_t at, std::string_view set, std::size_t quantifier);
    std::size_t open_capture(std::size_t at, std::size_t item);
    std::size_t close_capture(std::size_t at, std::size_t item);
    std::size_t match_escape(std::size_t at, std::size_t& item) const;
    [[nodiscard]] std::size_t match_balanced(std::size_t at, char open, char close) const;
    [[nodiscard]] std::size_t match_capture_again(std::size_t at, int index) const;
    [[nodiscard]] std::string_view set_at(std::size_t item) const;
    [[nodiscard]] bool has_at(std::size_t at, std::string_view set) const;

    lua_State* lua_;
    Vm& vm_;
    std::string_view subject_;
    std::string_view pattern_;
    Capture whole_{};
    std::array<Capture, 32> captures_{};
    int capture_count_ = 0;
    int depth_ = 0;
};

}  // namespace xscript::detail

#pragma once

#include <xgfx/text_layout.hpp>

#include "overlay/text/working_lists.hpp"

#include <fribidi.h>

namespace xgfx::detail {

/// Finds the embedding level of each character of a paragraph by the Unicode Bidirectional
/// Algorithm (UAX #9), through FriBidi. Characters at an odd level run from right to left.
///
/// FriBidi allocates in every call. So it is not called for text that runs wholly from left to
/// right, and its answers are remembered. They depend only on the classes of the characters, which
/// stay the same while the digits of a score change.
class BidiResolver {
public:
    BidiResolver() { reserve_working_lists(types_, brackets_); }

    /// Fills `levels`, and tells whether the paragraph as a whole runs from right to left.
    bool resolve(std::span<const std::uint32_t> text, TextDirection direction,
                 std::vector<FriBidiLevel>& levels);

private:
    struct Answer {
        std::size_t first;  // In the lists below.
        std::size_t count;
        TextDirection direction;
        bool right_to_left;
    };

    [[nodiscard]] const Answer* recall(TextDirection direction) const;
    void remember(TextDirection direction, bool right_to_left,
                  std::span<const FriBidiLevel> levels);

    std::vector<FriBidiCharType> types_;
    std::vector<FriBidiBracketType> brackets_;
    std::vector<Answer> answers_;
    std::vector<FriBidiCharType> known_types_;
    std::vector<FriBidiBracketType> known_brackets_;
    std::vector<FriBidiLevel> known_levels_;
};

}  // namespace xgfx::detail

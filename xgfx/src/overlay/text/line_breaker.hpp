#pragma once

#include "overlay/text/paragraph.hpp"

namespace xgfx::detail {

struct LineEnd {
    std::size_t shown;  ///< The end of what is shown: the spaces at a break are not.
    std::size_t next;   ///< Where the next line starts.
    float width = 0.0F;
};

/// Wraps a paragraph greedily: each line takes as many words as fit. libunibreak finds where a line
/// may end, by the Unicode Line Breaking Algorithm (UAX #14). A word that is longer than a whole
/// line is broken between two clusters.
class LineBreaker {
public:
    LineBreaker() { reserve_working_lists(places_, safe_text_, breaks_); }

    /// Prepares to wrap the paragraph to lines of `width` pixels.
    void start(Paragraph& paragraph, float width, const std::string& language);
    /// Finds the end of the line that starts at `first`, and leaves that line shaped.
    [[nodiscard]] LineEnd shape_next(Paragraph& paragraph, std::size_t first) const;

private:
    struct Place {
        float advance = 0.0F;  // That of a whole cluster is at its first character.
        bool starts_cluster = false;
    };

    [[nodiscard]] LineEnd estimate(const Paragraph& paragraph, std::size_t first,
                                   std::size_t limit) const;

    float room_ = 0.0F;
    std::vector<Place> places_;
    std::vector<std::uint32_t> safe_text_;
    std::vector<char> breaks_;  // After each character.
};

}  // namespace xgfx::detail

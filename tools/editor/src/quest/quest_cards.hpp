#pragma once

// What the graph shows of a quest, and where. Lengths are in heights of the font.

#include "quest/quest_document.hpp"

namespace xeditor {

inline constexpr float card_width = 14.0F;
inline constexpr float card_head = 1.75F;
inline constexpr float card_row = 1.25F;
inline constexpr float card_gap = 3.5F;

/// A place from which a wire starts.
struct Outlet {
    Object from{};
    int choice = 0;  ///< Counts a line's choices from 1. With 0 it is the card's own `next`.
    int branch = 0;  ///< Counts the branches there from 1. With 0 it is the one with no condition.

    friend bool operator==(const Outlet&, const Outlet&) = default;
};

struct CardRow {
    std::string text{};
    Icon icon = Icon::none;
    ImU32 color = colors::dim_text;
    Outlet outlet{};  ///< Its `from` is null in a row that has none.
    Object to{};
};

struct CardView {
    Object object{};
    std::vector<CardRow> rows{};

    [[nodiscard]] glm::vec2 size() const {
        const auto count = static_cast<float>(rows.size());
        return rows.empty() ? glm::vec2(6.5F, card_head)
                            : glm::vec2(card_width, card_head + count * card_row + 0.5F);
    }
};

/// Returns a view of each card: the quest, the stages, the two ends and then the lines.
[[nodiscard]] std::vector<CardView> view_cards(QuestDocument& document);
/// Returns whether a wire may lead from one card to the other.
[[nodiscard]] bool can_connect(const QuestDocument& document, Object from, Object to);
/// Returns the nearest place at which a card can be.
[[nodiscard]] glm::vec2 on_graph(glm::vec2 at);
/// Returns the first place from `at` downwards at which no card but `own` is in the way.
[[nodiscard]] glm::vec2 free_place(QuestDocument& document, glm::vec2 at, Object own);
/// Moves the selected cards.
void move_cards(QuestDocument& document, glm::vec2 by);
/// Puts each card to the right of the first that leads to it, and each conversation below the last.
void arrange_cards(QuestDocument& document);

}  // namespace xeditor

#pragma once

#include <xgfx/text_layout.hpp>

#include <xcore/input/input.hpp>

namespace xgfx::detail {

/// Edits one line of text by graphemes, which are what a reader takes for one character. A place is
/// the number of graphemes before it. The selection lies between the caret and its anchor.
class TextEditor {
public:
    struct Grapheme {
        std::size_t byte = 0;  ///< Its first.
        // Pixels from the text's left end. In text that runs from right to left, `start` is
        // greater.
        float start = 0.0F;
        float end = 0.0F;
    };

    /// Takes on other text, with the caret at its end. This does not count as a change.
    void load(std::string_view text, int max_length);
    [[nodiscard]] const std::string& text() const { return text_; }
    /// Tells whether the text has changed since the last `take_change`.
    [[nodiscard]] bool has_changed() const { return has_changed_; }
    bool take_change();

    /// Replaces the selection with as much of the text as fits.
    void insert(std::string_view text);
    /// Erases the selection, or else the grapheme or the word that way from the caret.
    void erase(int way, bool by_word = false);
    void replace_all(std::string_view text);
    /// Does what a key does in a text field.
    void press(const xcore::InputEvent& event, xcore::Input& input);
    /// Puts the caret nearest to a point, in pixels from the field's left.
    void point_at(float x, bool selects);
    void select_word();

    /// Finds the graphemes' pixels. `style` has its anchor on the left.
    void lay_out(const TextOptions& style);
    /// Scrolls so that the caret shows in a field of that width.
    void follow_caret(float width);
    [[nodiscard]] const TextLayout& layout() const { return layout_; }
    [[nodiscard]] std::span<const Grapheme> selection() const;
    [[nodiscard]] float caret_x() const { return x_of(caret_); }
    [[nodiscard]] float scroll() const { return scroll_; }

private:
    [[nodiscard]] std::size_t byte_of(std::size_t place) const;
    [[nodiscard]] float x_of(std::size_t place) const;
    [[nodiscard]] bool is_in_word(std::size_t place) const;
    [[nodiscard]] std::size_t next_place(int way, bool by_word) const;
    void move(int way, bool by_word, bool selects);
    void shortcut(char letter, xcore::Input& input);

    std::string text_;
    std::vector<Grapheme> graphemes_;
    std::size_t max_length_ = 0;
    std::size_t caret_ = 0;
    std::size_t anchor_ = 0;
    bool has_changed_ = false;
    TextLayout layout_;
    float scroll_ = 0.0F;
};

/// Returns how many bytes the first character of some UTF-8 has.
[[nodiscard]] std::size_t first_character_length(std::string_view text);

}  // namespace xgfx::detail

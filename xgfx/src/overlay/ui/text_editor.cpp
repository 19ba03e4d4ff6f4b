#include "overlay/ui/text_editor.hpp"

#include "overlay/text/paragraph.hpp"

#include <algorithm>
#include <cfloat>
#include <utility>

namespace xgfx::detail {
namespace {

using xcore::Key;

// A letter can have any number of marks, so the graphemes alone do not limit a paste.
constexpr std::size_t most_bytes_in_grapheme = 64;

std::size_t utf8_length(std::uint32_t character) {
    return character < 0x800 ? (character < 0x80 ? 1 : 2) : (character < 0x10000 ? 3 : 4);
}

// Returns valid UTF-8 without control codes, in which tabs and inner newlines have become spaces.
std::string as_one_line(std::string_view text) {
    Paragraph paragraph;
    std::string line;
    for (std::optional<std::size_t> start = 0; start && *start < text.size();) {
        start = paragraph.read(text, *start, {});
        line += line.empty() || paragraph.characters().empty() ? "" : " ";
        for (std::size_t place = 0; place < paragraph.characters().size(); ++place) {
            const std::uint32_t character = paragraph.characters()[place];
            if (character == 0xFFFD || character == U'\t') {
                line += character == U'\t' ? " " : "\xEF\xBF\xBD";
            } else {
                line += text.substr(paragraph.byte_of(place), utf8_length(character));
            }
        }
    }
    return line;
}

// To the rules of `Paragraph`, this adds that two regional indicators are one flag (UAX #29).
std::vector<TextEditor::Grapheme> graphemes_of(std::string_view line) {
    Paragraph paragraph;
    paragraph.read(line, 0, {});
    std::vector<TextEditor::Grapheme> graphemes;
    bool inside_flag = false;
    for (std::size_t place = 0; place < paragraph.characters().size(); ++place) {
        const std::uint32_t character = paragraph.characters()[place];
        const bool is_indicator = character >= 0x1F1E6 && character <= 0x1F1FF;
        if (!paragraph.continues_cluster(place) && !(is_indicator && inside_flag)) {
            graphemes.push_back({paragraph.byte_of(place)});
        }
        inside_flag = is_indicator && !inside_flag;
    }
    return graphemes;
}

// Control with C copies wherever the layout has its C. One without Latin letters goes by the place.
char shortcut_letter(Key key, const xcore::Input& input) {
    const std::string_view name = input.name_of(key);
    if (name.size() == 1) {
        return name[0];
    }
    return key <= Key::z ? static_cast<char>('A' + static_cast<int>(key)) : '\0';
}

}  // namespace

std::size_t first_character_length(std::string_view text) {
    std::size_t length = text.empty() ? 0 : 1;
    while (length < text.size() && (static_cast<unsigned char>(text[length]) & 0xC0U) == 0x80U) {
        ++length;
    }
    return length;
}

void TextEditor::load(std::string_view text, int max_length) {
    text_ = as_one_line(text);
    graphemes_ = graphemes_of(text_);
    max_length_ = static_cast<std::size_t>(max_length);
    caret_ = anchor_ = graphemes_.size();
    has_changed_ = false;
    scroll_ = 0.0F;
}

bool TextEditor::take_change() {
    return std::exchange(has_changed_, false);
}

std::size_t TextEditor::byte_of(std::size_t place) const {
    return place < graphemes_.size() ? graphemes_[place].byte : text_.size();
}

std::span<const TextEditor::Grapheme> TextEditor::selection() const {
    const auto [first, end] = std::minmax(caret_, anchor_);
    return std::span(graphemes_).subspan(first, end - first);
}

void TextEditor::insert(std::string_view text) {
    const std::size_t most_bytes = most_bytes_in_grapheme * max_length_;
    const std::string head = text_.substr(0, byte_of(std::min(caret_, anchor_)));
    const std::string tail = text_.substr(byte_of(std::max(caret_, anchor_)));
    const std::size_t after = graphemes_.size() - std::max(caret_, anchor_);

    // What is added may join the grapheme before it, so the two are counted together.
    std::string joined = head + as_one_line(text.substr(0, most_bytes));
    const std::vector<Grapheme> added = graphemes_of(joined);
    const std::size_t room = max_length_ - std::min(after, max_length_);
    if (added.size() > room) {
        joined.resize(std::max(added[room].byte, head.size()));
    }
    if (joined.size() > std::max(most_bytes, head.size())) {
        joined = head;
    }
    has_changed_ |= joined + tail != text_;
    text_ = joined + tail;
    graphemes_ = graphemes_of(text_);
    caret_ = anchor_ = static_cast<std::size_t>(
        std::ranges::lower_bound(graphemes_, joined.size(), {}, &Grapheme::byte) -
        graphemes_.begin());
}

void TextEditor::erase(int way, bool by_word) {
    if (caret_ == anchor_) {
        caret_ = next_place(way, by_word);
    }
    insert({});
}

void TextEditor::replace_all(std::string_view text) {
    const std::string old = text_;
    const bool had_changed = has_changed_;
    load(text, static_cast<int>(max_length_));
    has_changed_ = had_changed || text_ != old;
}

bool TextEditor::is_in_word(std::size_t place) const {
    constexpr std::string_view separators = " .,;:!?-+=*/\\()[]{}<>\"";
    return separators.find(text_[byte_of(place)]) == std::string_view::npos;
}

std::size_t TextEditor::next_place(int way, bool by_word) const {
    std::size_t place = caret_;
    for (bool was_in_word = false; way < 0 ? place > 0 : place < graphemes_.size();) {
        const bool in_word = is_in_word(way < 0 ? place - 1 : place);
        if (place != caret_ && (!by_word || (was_in_word && !in_word))) {
            break;
        }
        was_in_word = in_word;
        place = way < 0 ? place - 1 : place + 1;
    }
    return place;
}

void TextEditor::move(int way, bool by_word, bool selects) {
    if (caret_ == anchor_ || selects || by_word) {
        caret_ = next_place(way, by_word);
    } else {
        caret_ = way < 0 ? std::min(caret_, anchor_) : std::max(caret_, anchor_);
    }
    anchor_ = selects ? anchor_ : caret_;
}

void TextEditor::shortcut(char letter, xcore::Input& input) {
    if (letter == 'A') {
        anchor_ = 0;
        caret_ = graphemes_.size();
    } else if (letter == 'V') {
        insert(input.clipboard());
    } else if ((letter == 'C' || letter == 'X') && caret_ != anchor_) {
        const std::size_t first = byte_of(std::min(caret_, anchor_));
        input.set_clipboard(text_.substr(first, byte_of(std::max(caret_, anchor_)) - first));
        if (letter == 'X') {
            insert({});
        }
    }
}

void TextEditor::press(const xcore::InputEvent& event, xcore::Input& input) {
    const std::optional<Key> key = event.button.key();
    const bool right_to_left = !layout_.lines().empty() && layout_.lines()[0].right_to_left;
    if (key == Key::left || key == Key::right) {
        move((key == Key::left) != right_to_left ? -1 : 1, event.control, event.shift);
    } else if (key == Key::home || key == Key::end) {
        caret_ = key == Key::home ? 0 : graphemes_.size();
        anchor_ = event.shift ? anchor_ : caret_;
    } else if (key == Key::backspace || key == Key::del) {
        erase(key == Key::del ? 1 : -1, event.control);
    } else if (key && event.control) {
        shortcut(shortcut_letter(*key, input), input);
    }
}

float TextEditor::x_of(std::size_t place) const {
    if (graphemes_.empty()) {
        return 0.0F;
    }
    return place == 0 ? graphemes_[0].start : graphemes_[place - 1].end;
}

void TextEditor::point_at(float x, bool selects) {
    float least = FLT_MAX;
    for (std::size_t place = 0; place <= graphemes_.size(); ++place) {
        if (const float distance = std::abs(x_of(place) - scroll_ - x); distance < least) {
            caret_ = place;
            least = distance;
        }
    }
    anchor_ = selects ? anchor_ : caret_;
}

void TextEditor::select_word() {
    for (anchor_ = caret_; anchor_ > 0 && is_in_word(anchor_ - 1);) {
        --anchor_;
    }
    while (caret_ < graphemes_.size() && is_in_word(caret_)) {
        ++caret_;
    }
}

// Each glyph widens the grapheme in which its cluster starts. Those that get none are the rest of a
// ligature, and share its room equally.
void TextEditor::lay_out(const TextOptions& style) {
    layout_.set(text_, style);
    for (Grapheme& grapheme : graphemes_) {
        grapheme.start = grapheme.end = -1.0F;
    }
    float pen = 0.0F;
    for (const TextGlyph& glyph : layout_.glyphs()) {
        Grapheme& owner =
            *(std::ranges::upper_bound(graphemes_, glyph.cluster, {}, &Grapheme::byte) - 1);
        float& left = glyph.right_to_left ? owner.end : owner.start;
        left = left < 0.0F ? pen : left;
        pen = std::max(pen + glyph.advance, 0.0F);
        (glyph.right_to_left ? owner.start : owner.end) = pen;
    }
    for (std::size_t first = 0, end = 0; first < graphemes_.size(); first = end) {
        do {
            ++end;
        } while (end < graphemes_.size() && graphemes_[end].start < 0.0F);
        const float start = graphemes_[first].start;
        const float width = (graphemes_[first].end - start) / static_cast<float>(end - first);
        for (std::size_t place = first; place < end; ++place) {
            graphemes_[place].start = start + width * static_cast<float>(place - first);
            graphemes_[place].end = graphemes_[place].start + width;
        }
    }
}

void TextEditor::follow_caret(float width) {
    scroll_ = std::min(scroll_, std::max(layout_.size().x - width, 0.0F));
    scroll_ = std::round(std::clamp(scroll_, caret_x() - std::max(width, 0.0F), caret_x()));
}

}  // namespace xgfx::detail

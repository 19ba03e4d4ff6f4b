#include "overlay/fonts/typesetter.hpp"

#include "overlay/fonts/stroke_font.hpp"
#include "overlay/fonts/true_type.hpp"

namespace xgfx::detail {
namespace {

constexpr char32_t replacement = 0xFFFD;
constexpr float spaces_in_a_tab = 4.0F;

// As Unicode advises, the longest start of a good sequence becomes one replacement character.
char32_t take_character(std::string_view& text) {
    const auto lead = static_cast<unsigned char>(text.front());
    text.remove_prefix(1);
    if (lead < 0xC2 || lead > 0xF4) {
        return lead < 0x80 ? char32_t{lead} : replacement;
    }
    // The second byte's range rules out long forms, surrogates and all past U+10FFFF.
    unsigned lowest = lead == 0xE0 ? 0xA0 : (lead == 0xF0 ? 0x90 : 0x80);
    unsigned highest = lead == 0xED ? 0x9F : (lead == 0xF4 ? 0x8F : 0xBF);
    const int length = std::countl_one(lead);
    char32_t character = lead & (0x7FU >> length);
    for (int index = 1; index < length; ++index) {
        const unsigned byte = text.empty() ? 0 : static_cast<unsigned char>(text.front());
        if (byte < lowest || byte > highest) {
            return replacement;
        }
        text.remove_prefix(1);
        character = character << 6U | (byte & 0x3FU);
        lowest = 0x80;
        highest = 0xBF;
    }
    return character;
}

// Control codes, a soft hyphen, marks of direction and joining, and the byte order mark.
bool is_invisible(char32_t character) {
    return character < U' ' || (character >= 0x7F && character < 0xA0) || character == 0xAD ||
           (character >= 0x200B && character <= 0x200F) || character == 0xFEFF;
}

std::uint32_t glyph_in(const TrueType* file, char32_t character) {
    return file != nullptr ? file->glyph_of(character) : 0;
}

}  // namespace

std::optional<PlacedGlyph> Typesetter::next() {
    while (!rest_.empty()) {
        const char32_t character = take_character(rest_);
        if (character == U'\t') {
            const float tab = spaces_in_a_tab * advance(U' ', glyph_in(file_, U' '));
            // A little is added so that a pen that has been summed up to a stop leaves it.
            pen_ = tab > 0.0F ? (std::floor(pen_ / tab + 1e-3F) + 1.0F) * tab : pen_;
            previous_ = 0;
            previous_glyph_ = 0;
        }
        if (is_invisible(character)) {
            continue;
        }
        const std::uint32_t glyph = glyph_in(file_, character);
        if (glyph != 0 && previous_glyph_ != 0) {
            pen_ += file_->kerning(previous_glyph_, glyph);
        } else if (glyph == 0 && previous_glyph_ == 0) {
            pen_ += stroke_font::kerning(previous_, character);
        }
        const PlacedGlyph placed{character, pen_};
        pen_ += advance(character, glyph);
        previous_ = character;
        previous_glyph_ = glyph;
        return placed;
    }
    return std::nullopt;
}

float Typesetter::finish() {
    while (next()) {
    }
    return pen_;
}

float Typesetter::advance(char32_t character, std::uint32_t glyph) const {
    return glyph != 0 ? file_->advance(glyph) : stroke_font::advance(character);
}

GlyphBitmap Typesetter::rasterize(const Font& font, char32_t character, float size, float shift) {
    const std::uint32_t glyph = glyph_in(font.file_.get(), character);
    return glyph != 0 ? font.file_->rasterize(glyph, size, shift)
                      : stroke_font::rasterize(character, size, shift);
}

}  // namespace xgfx::detail

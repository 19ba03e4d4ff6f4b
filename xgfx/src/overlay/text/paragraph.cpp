#include "overlay/text/paragraph.hpp"

namespace xgfx::detail {
namespace {

constexpr char32_t replacement = 0xFFFD;
constexpr char32_t soft_hyphen = 0xAD;
constexpr char32_t non_joiner = 0x200C;
constexpr char32_t joiner = 0x200D;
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

bool ends_paragraph(char32_t character) {
    return character == U'\n' || character == 0x2028 || character == 0x2029;
}

bool is_control_code(char32_t character) {
    return character < U' ' || (character >= 0x7F && character < 0xA0);
}

}  // namespace

std::optional<std::size_t> Paragraph::read(std::string_view text, std::size_t start,
                                           const TextOptions& options) {
    characters_.clear();
    bytes_.clear();
    std::optional<std::size_t> next;
    std::size_t end = start;
    for (std::string_view rest = text.substr(start); !rest.empty() && !next;) {
        const std::size_t byte = text.size() - rest.size();
        const char32_t character = take_character(rest);
        if (ends_paragraph(character)) {
            next = text.size() - rest.size();
        } else if (character == U'\t' || !is_control_code(character)) {
            characters_.push_back(character);
            bytes_.push_back(byte);
            end = text.size() - rest.size();
        }
    }
    bytes_.push_back(end);

    typefaces_ = FontAccess::typefaces(options.font);
    size_ = options.size;
    language_ = hb_language_from_string(options.language.c_str(), -1);
    right_to_left_ = bidi_.resolve(characters_, options.direction, levels_);
    styles_.assign(characters_.size(), {});
    choose_typefaces();
    find_scripts();
    return next;
}

// The rules of UAX #29 for grapheme clusters, as far as they keep together what one font must show.
bool Paragraph::continues_cluster(std::size_t place) const {
    const std::uint32_t character = characters_[place];
    if (character < 0x300 || place == 0 || characters_[place - 1] == U'\t') {
        return false;
    }
    const auto within = [character](char32_t first, char32_t last) {
        return character >= first && character <= last;
    };
    switch (hb_unicode_general_category(hb_unicode_funcs_get_default(), character)) {
    case HB_UNICODE_GENERAL_CATEGORY_NON_SPACING_MARK:
    case HB_UNICODE_GENERAL_CATEGORY_SPACING_MARK:
    case HB_UNICODE_GENERAL_CATEGORY_ENCLOSING_MARK:
        return true;
    case HB_UNICODE_GENERAL_CATEGORY_OTHER_SYMBOL:
        return characters_[place - 1] == joiner;
    default:
        // Then come Hangul's vowels and final consonants, skin tones, and the tags of flags.
        return within(non_joiner, joiner) || within(0x1160, 0x11FF) || within(0x1F3FB, 0x1F3FF) ||
               within(0xE0020, 0xE007F);
    }
}

void Paragraph::choose_typefaces() {
    for (std::size_t first = 0; first < characters_.size();) {
        std::size_t end = first + 1;
        while (end < characters_.size() && continues_cluster(end)) {
            ++end;
        }
        const Typeface& typeface =
            shaper_.choose(typefaces_, characters().subspan(first, end - first));
        for (; first < end; ++first) {
            styles_[first].typeface = &typeface;
        }
    }
}

// Spaces, digits, punctuation and marks have no script of their own (UAX #24). They take that of
// the letter before them at their level, or else of the one after.
void Paragraph::find_scripts() {
    hb_unicode_funcs_t* unicode = hb_unicode_funcs_get_default();
    for (std::size_t place = 0; place < styles_.size(); ++place) {
        const hb_script_t script = hb_unicode_script(unicode, characters_[place]);
        if (script != HB_SCRIPT_COMMON && script != HB_SCRIPT_INHERITED &&
            script != HB_SCRIPT_UNKNOWN && !continues_cluster(place)) {
            styles_[place].script = script;
        } else if (place > 0 && levels_[place] == levels_[place - 1]) {
            styles_[place].script = styles_[place - 1].script;
        }
    }
    for (std::size_t after = styles_.size(); after-- > 1;) {
        if (styles_[after - 1].script == HB_SCRIPT_COMMON && levels_[after - 1] == levels_[after]) {
            styles_[after - 1].script = styles_[after].script;
        }
    }
}

float Paragraph::next_tab_stop(float pen) const {
    const auto owner = std::ranges::find_if(typefaces_, [](auto& each) { return each->has(U' '); });
    const Typeface& typeface = owner != typefaces_.end() ? **owner : *built_in_typeface();
    const float tab = spaces_in_a_tab * typeface.advance(typeface.glyph_of(U' ')) * size_;
    // A little is added so that a pen that has been summed up to a stop leaves it.
    return tab > 0.0F ? (std::floor(pen / tab + 1e-3F) + 1.0F) * tab : pen;
}

std::size_t Paragraph::end_of_run(std::size_t first, std::size_t limit) const {
    std::size_t end = first + 1;
    while (end < limit && characters_[first] != U'\t' && characters_[end] != U'\t' &&
           levels_[end] == levels_[first] && styles_[end] == styles_[first]) {
        ++end;
    }
    return end;
}

void Paragraph::shape_run(std::size_t first, std::size_t end) {
    const bool reversed = levels_[first] % 2 != 0;
    const Typeface* typeface = styles_[first].typeface;
    hb_segment_properties_t properties{};
    properties.direction = reversed ? HB_DIRECTION_RTL : HB_DIRECTION_LTR;
    properties.script = styles_[first].script;
    properties.language = language_;
    const auto [infos, positions] =
        shaper_.shape(*typeface, characters_, first, end - first, properties);
    const float scale = typeface->unit() * size_;
    for (std::size_t index = 0; index < infos.size(); ++index) {
        const hb_glyph_position_t& moved = positions[index];
        TextGlyph glyph{glm::vec2(moved.x_offset, moved.y_offset) * glm::vec2(scale, -scale),
                        static_cast<float>(moved.x_advance) * scale,
                        infos[index].cluster,
                        reversed,
                        infos[index].codepoint,
                        typeface};
        // Whatever no typeface has is the built-in box, with room of its own even for a mark.
        if (glyph.index == 0) {
            glyph.typeface = built_in_typeface().get();
            glyph.position = {};
            glyph.advance = glyph.typeface->advance(0) * size_;
        }
        shaped_.push_back(glyph);
    }
}

// In reading order, since tab stops count from the side where the paragraph starts.
void Paragraph::shape_runs(std::size_t first, std::size_t end) {
    runs_.clear();
    shaped_.clear();
    float pen = 0.0F;
    while (first < end) {
        const std::size_t run_end = end_of_run(first, end);
        const std::size_t first_glyph = shaped_.size();
        if (characters_[first] == U'\t') {
            shaped_.push_back({.advance = next_tab_stop(pen) - pen,
                               .cluster = first,
                               .right_to_left = right_to_left_,
                               .index = U' ',
                               .typeface = built_in_typeface().get()});
        } else {
            shape_run(first, run_end);
        }
        for (const TextGlyph& glyph : std::span(shaped_).subspan(first_glyph)) {
            pen += glyph.advance;
        }
        runs_.push_back({levels_[first], first_glyph, shaped_.size()});
        first = run_end;
    }
}

// Rule L2 of UAX #9: from the highest level down, reverse each stretch at that level or above.
void Paragraph::reorder_runs() {
    if (runs_.empty()) {
        return;
    }
    for (FriBidiLevel level = std::ranges::max(runs_, {}, &Run::level).level; level > 0; --level) {
        const auto is_reached = [level](const Run& run) { return run.level >= level; };
        for (auto first = runs_.begin(); first != runs_.end();) {
            first = std::find_if(first, runs_.end(), is_reached);
            const auto end = std::find_if_not(first, runs_.end(), is_reached);
            std::reverse(first, end);
            first = end;
        }
    }
}

float Paragraph::shape_line(std::size_t first, std::size_t end) {
    if (first < end && end < characters_.size() && characters_[end - 1] == soft_hyphen) {
        // A soft hyphen shows only where a line is broken at it.
        const Style style = styles_[end - 1];
        characters_[end - 1] = U'-';
        styles_[end - 1].typeface = &shaper_.choose(typefaces_, characters().subspan(end - 1, 1));
        shape_runs(first, end);
        characters_[end - 1] = soft_hyphen;
        styles_[end - 1] = style;
    } else {
        shape_runs(first, end);
    }
    reorder_runs();

    line_.clear();
    float pen = 0.0F;
    for (const Run& run : runs_) {
        for (std::size_t index = run.first_glyph; index < run.end_glyph; ++index) {
            line_.push_back(shaped_[index]);
            line_.back().position.x += pen;
            pen += shaped_[index].advance;
        }
    }
    return std::max(pen, 0.0F);
}

}  // namespace xgfx::detail

#include "overlay/text/shaper.hpp"

namespace xgfx::detail {
namespace {

// Whether HarfBuzz may show a character that a font lacks: from its parts, as a space of the right
// width, or as nothing.
bool may_be_replaced(std::uint32_t character) {
    hb_unicode_funcs_t* unicode = hb_unicode_funcs_get_default();
    const hb_unicode_general_category_t category = hb_unicode_general_category(unicode, character);
    hb_codepoint_t base = 0;
    hb_codepoint_t mark = 0;
    return category == HB_UNICODE_GENERAL_CATEGORY_FORMAT ||
           category == HB_UNICODE_GENERAL_CATEGORY_SPACE_SEPARATOR ||
           category == HB_UNICODE_GENERAL_CATEGORY_DASH_PUNCTUATION ||
           hb_unicode_decompose(unicode, character, &base, &mark) != 0;
}

}  // namespace

Shaper::Glyphs Shaper::shape(const Typeface& typeface, std::span<const std::uint32_t> text,
                             std::size_t first, std::size_t count,
                             const hb_segment_properties_t& properties) {
    // Only OpenType's rules, so that text is the same whatever else HarfBuzz was built with.
    constexpr std::array<const char*, 2> shapers{"ot", nullptr};
    hb_buffer_t* buffer = buffer_.get();
    hb_buffer_clear_contents(buffer);
    hb_buffer_set_flags(buffer, HB_BUFFER_FLAG_REMOVE_DEFAULT_IGNORABLES);
    hb_buffer_set_segment_properties(buffer, &properties);
    hb_buffer_add_codepoints(buffer, text.data(), static_cast<int>(text.size()),
                             static_cast<unsigned>(first), static_cast<int>(count));
    // It fails where a font's rules make glyphs without end.
    if (hb_shape_full(typeface.harfbuzz(), buffer, nullptr, 0, shapers.data()) == 0) {
        return {};
    }
    const std::size_t length = hb_buffer_get_length(buffer);
    return {{hb_buffer_get_glyph_infos(buffer, nullptr), length},
            {hb_buffer_get_glyph_positions(buffer, nullptr), length}};
}

bool Shaper::can_show(const Typeface& typeface, std::span<const std::uint32_t> cluster) {
    if (std::ranges::all_of(cluster, [&](std::uint32_t each) { return typeface.has(each); })) {
        return true;
    }
    if (cluster.size() == 1 && !may_be_replaced(cluster[0])) {
        return false;
    }
    hb_segment_properties_t properties{};
    properties.direction = HB_DIRECTION_LTR;
    properties.script = hb_unicode_script(hb_unicode_funcs_get_default(), cluster[0]);
    return std::ranges::none_of(shape(typeface, cluster, 0, cluster.size(), properties).infos,
                                [](const hb_glyph_info_t& glyph) { return glyph.codepoint == 0; });
}

const Typeface& Shaper::choose(Typefaces typefaces, std::span<const std::uint32_t> cluster) {
    for (const auto& typeface : typefaces) {
        if (can_show(*typeface, cluster)) {
            return *typeface;
        }
    }
    const Typeface& last_resort = *built_in_typeface();
    return cluster.size() == 1 || can_show(last_resort, cluster)
               ? last_resort
               : choose(typefaces, cluster.first(1));
}

}  // namespace xgfx::detail

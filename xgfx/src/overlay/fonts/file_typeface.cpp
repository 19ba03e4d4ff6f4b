// A typeface from a file. HarfBuzz reads its characters, widths and rules, which it can do on many
// threads at once. FreeType reads and fills its outlines, under a lock.

#include "overlay/fonts/font_container.hpp"

#include FT_OUTLINE_H
#include <hb-ot.h>

#include <mutex>

namespace xgfx::detail {
namespace {

constexpr int most_glyph_parts = 256;
constexpr float subpixels = 64.0F;  // FreeType's unit of length is this part of a pixel.

// FreeType follows the parts of a glyph however many there are, and each level can double them.
void count_parts(FT_Face face, FT_UInt glyph, int& parts) {
    if (++parts > most_glyph_parts) {
        damaged_font("a glyph is made of itself, or of more than ", most_glyph_parts, " parts");
    }
    if (FT_Load_Glyph(face, glyph, FT_LOAD_NO_RECURSE) != 0) {
        damaged_font("the outline of glyph ", glyph, " cannot be read");
    }
    std::vector<FT_Int> children(face->glyph->num_subglyphs);
    for (FT_UInt child = 0; child < children.size(); ++child) {
        FT_UInt flags = 0;
        FT_Int argument = 0;
        FT_Matrix matrix{};
        FT_Get_SubGlyph_Info(face->glyph, child, &children[child], &flags, &argument, &argument,
                             &matrix);
    }
    for (const FT_Int child : children) {
        count_parts(face, child, parts);
    }
}

// Reads every glyph, and tells for each whether it has an outline.
std::vector<bool> check_outlines(FT_Face face) {
    std::vector<bool> outlined(face->num_glyphs);
    for (FT_UInt glyph = 0; glyph < outlined.size(); ++glyph) {
        int parts = 0;
        count_parts(face, glyph, parts);
        if (parts > 1 && FT_Load_Glyph(face, glyph, FT_LOAD_NO_SCALE) != 0) {
            damaged_font("the parts of glyph ", glyph, " do not fit together");
        }
        outlined[glyph] = face->glyph->outline.n_points > 2;
    }
    return outlined;
}

bool has_table(hb_face_t* face, const char* tag) {
    const Owned<hb_blob_t, hb_blob_destroy> table(
        hb_face_reference_table(face, hb_tag_from_string(tag, -1)));
    return hb_blob_get_length(table.get()) > 0;
}

// HarfBuzz ignores a table that it finds damaged, and the text would be wrong without a word.
void check_rules(hb_face_t* face) {
    if (has_table(face, "GSUB") && hb_ot_layout_has_substitution(face) == 0) {
        damaged_font("its 'GSUB' table cannot be read");
    }
    if (has_table(face, "GPOS") && hb_ot_layout_has_positioning(face) == 0) {
        damaged_font("its 'GPOS' table cannot be read");
    }
}

void check_characters(const Typeface& typeface, const std::vector<bool>& outlined) {
    hb_face_t* face = hb_font_get_face(typeface.harfbuzz());
    const Owned<hb_set_t, hb_set_destroy> characters(hb_set_create());
    hb_face_collect_unicodes(face, characters.get());
    if (hb_set_is_empty(characters.get()) != 0) {
        xcore::fail(xcore::ErrorCode::unsupported,
                    "the font has no map from Unicode to its glyphs");
    }
    if (!has_table(face, "COLR") && !has_table(face, "SVG ") && !has_table(face, "sbix")) {
        return;
    }
    unsigned visible = 0;
    for (hb_codepoint_t each = HB_SET_VALUE_INVALID; hb_set_next(characters.get(), &each) != 0;) {
        const std::uint32_t glyph = typeface.glyph_of(each);
        visible += glyph < outlined.size() && outlined[glyph] ? 1 : 0;
    }
    if (2 * visible < hb_set_get_population(characters.get())) {
        xcore::fail(xcore::ErrorCode::unsupported,
                    "the font has only colour glyphs; use a font with plain outlines");
    }
}

// It takes the bytes, and frees them when it goes.
HarfBuzzFont harfbuzz_font(xcore::Bytes bytes, unsigned units_per_em) {
    auto* kept = new xcore::Bytes(std::move(bytes));
    const Owned<hb_blob_t, hb_blob_destroy> blob(
        hb_blob_create(reinterpret_cast<const char*>(kept->data()),
                       static_cast<unsigned>(kept->size()), HB_MEMORY_MODE_READONLY, kept,
                       [](void* owner) { delete static_cast<xcore::Bytes*>(owner); }));
    const Owned<hb_face_t, hb_face_destroy> face(hb_face_create(blob.get(), 0));
    hb_face_set_upem(face.get(), units_per_em);
    return HarfBuzzFont(hb_font_create(face.get()));
}

class FileTypeface final : public Typeface {
public:
    /// `outlines` reads the bytes that `font` owns.
    FileTypeface(HarfBuzzFont font, FreeTypeFace outlines, float baseline, float line_height)
        : Typeface(std::move(font), baseline, line_height), outlines_(std::move(outlines)) {}

    [[nodiscard]] GlyphBitmap rasterize(std::uint32_t glyph, int size, float shift,
                                        int largest) const override;

private:
    FreeTypeFace outlines_;
    mutable std::mutex mutex_;
};

// Without hinting, glyphs keep the widths that the layout has measured, at every size.
GlyphBitmap FileTypeface::rasterize(std::uint32_t glyph, int size, float shift, int largest) const {
    const std::lock_guard lock(mutex_);
    FT_Face face = outlines_.face.get();
    if (FT_Set_Pixel_Sizes(face, 0, size) != 0 ||
        FT_Load_Glyph(face, glyph, FT_LOAD_NO_HINTING | FT_LOAD_NO_BITMAP) != 0) {
        return {};
    }
    FT_GlyphSlot slot = face->glyph;
    FT_Outline_Translate(&slot->outline, std::lround(shift * subpixels), 0);
    FT_BBox box{};
    FT_Outline_Get_CBox(&slot->outline, &box);
    const auto longest = static_cast<float>(std::max(box.xMax - box.xMin, box.yMax - box.yMin));
    // Two pixels are left for the edges, which can each reach into one more.
    const float too_large = longest / subpixels / static_cast<float>(largest - 2);
    const int scale = static_cast<int>(std::clamp(std::ceil(too_large), 1.0F, 65536.0F));
    const FT_Matrix shrink{0x10000 / scale, 0, 0, 0x10000 / scale};
    FT_Outline_Transform(&slot->outline, &shrink);
    if (FT_Render_Glyph(slot, FT_RENDER_MODE_NORMAL) != 0 || slot->bitmap.buffer == nullptr) {
        return {};
    }

    GlyphBitmap bitmap{.offset = {slot->bitmap_left, -slot->bitmap_top},
                       .size = {slot->bitmap.width, slot->bitmap.rows},
                       .scale = scale};
    bitmap.coverage.reserve(std::size_t{slot->bitmap.width} * slot->bitmap.rows);
    for (std::ptrdiff_t y = 0; y < bitmap.size.y; ++y) {
        const unsigned char* row = slot->bitmap.buffer + y * slot->bitmap.pitch;
        bitmap.coverage.insert(bitmap.coverage.end(), row, row + bitmap.size.x);
    }
    return bitmap;
}

}  // namespace

std::shared_ptr<const Typeface> read_typeface(xcore::ByteView file) {
    xcore::Bytes bytes = unpack_font(file);
    FreeTypeFace outlines(bytes);
    FT_Face face = outlines.face.get();
    if (!FT_IS_SCALABLE(face) && FT_HAS_FIXED_SIZES(face)) {
        xcore::fail(xcore::ErrorCode::unsupported,
                    "the font has only bitmaps; use a font with outlines");
    }
    const auto em = static_cast<float>(face->units_per_EM);
    const auto ascent = static_cast<float>(face->ascender);
    const auto gap =
        static_cast<float>(std::max(face->height - face->ascender + face->descender, 0));
    const float height = ascent + static_cast<float>(std::abs(face->descender)) + gap;
    if (em < 16.0F || height <= 0.0F || face->num_glyphs == 0) {
        damaged_font("its em, its lines or its glyphs have no size");
    }
    const std::vector<bool> outlined = check_outlines(face);

    auto typeface = std::make_shared<const FileTypeface>(
        harfbuzz_font(std::move(bytes), face->units_per_EM), std::move(outlines),
        (ascent + gap / 2.0F) / em, height / em);
    check_rules(hb_font_get_face(typeface->harfbuzz()));
    check_characters(*typeface, outlined);
    return typeface;
}

}  // namespace xgfx::detail

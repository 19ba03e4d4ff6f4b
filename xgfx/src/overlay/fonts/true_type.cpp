#include "overlay/fonts/true_type.hpp"

#include "overlay/fonts/outline.hpp"

namespace xgfx::detail {
namespace {

using xcore::ErrorCode;

/// The list of a font's tables.
class Directory {
public:
    explicit Directory(xcore::ByteView bytes) : file_(bytes, "file") {
        const std::size_t start = xcore::text_of(bytes).starts_with("ttcf") ? file_.u32(12) : 0;
        const std::string_view kind = xcore::text_of(file_.bytes(start, 4));
        if (kind == "OTTO" || kind == "wOFF" || kind == "wOF2") {
            xcore::fail(ErrorCode::unsupported, "the font ",
                        kind == "OTTO" ? "has PostScript outlines" : "is packed as WOFF",
                        "; convert it to TrueType");
        }
        if (kind != "true" && file_.u32(start) != 0x10000) {
            xcore::fail(ErrorCode::bad_data, "this is not a TrueType font");
        }
        records_ = file_.part(start + 12, file_.u16(start + 4) * record_bytes);
    }

    /// `name` starts with the table's tag. Empty if there is no such table.
    [[nodiscard]] FontTable find(const char* name) const {
        for (std::size_t record = 0; record < records_.size(); record += record_bytes) {
            if (std::string_view(name).starts_with(xcore::text_of(records_.bytes(record, 4)))) {
                return {file_.bytes(records_.u32(record + 8), records_.u32(record + 12)), name};
            }
        }
        return {};
    }

    [[nodiscard]] FontTable require(const char* name) const {
        const FontTable table = find(name);
        if (table.size() == 0) {
            damaged_font("it has no ", name);
        }
        return table;
    }

private:
    static constexpr std::size_t record_bytes = 16;

    FontTable file_;
    FontTable records_;
};

// Format 12 has all of Unicode, and format 4 its first 65,536 characters.
FontTable best_character_map(const FontTable& cmap) {
    FontTable best;
    for (std::size_t index = 0; index < cmap.u16(2); ++index) {
        const FontTable record = cmap.part(4 + 8 * index, 8);
        const bool is_unicode_or_windows = record.u16(0) == 0 || record.u16(0) == 3;
        const FontTable map = cmap.from(record.u32(4));
        if (is_unicode_or_windows && (map.u16(0) == 12 || (map.u16(0) == 4 && best.size() == 0))) {
            best = map;
        }
    }
    if (best.size() == 0) {
        xcore::fail(ErrorCode::unsupported, "the font has no map from Unicode to its glyphs");
    }
    return best;
}

}  // namespace

TrueType::TrueType(xcore::ByteView bytes) : bytes_(bytes.begin(), bytes.end()) {
    const Directory tables(bytes_);
    const FontTable head = tables.require("head table");
    const FontTable hhea = tables.require("hhea table");
    advances_ = tables.require("hmtx table").part(0, std::size_t{4} * hhea.u16(34));
    const float gap = std::max(hhea.s16(8), 0.0F);
    const float height = hhea.s16(4) + std::abs(hhea.s16(6)) + gap;
    if (head.u16(18) < 16 || height <= 0.0F || advances_.size() == 0) {
        damaged_font("its em, its lines or its glyphs have no size");
    }
    unit_ = 1.0F / static_cast<float>(head.u16(18));
    baseline_ = (hhea.s16(4) + gap / 2.0F) * unit_;
    line_height_ = height * unit_;

    read_glyphs(tables.require("loca table"), tables.require("glyf table"),
                tables.require("maxp table").u16(4), head.u16(50) != 0);
    read_characters(best_character_map(tables.require("cmap table")));
    kerning_ = Kerning(tables.find("GPOS table"), tables.find("kern table"));
}

void TrueType::read_glyphs(const FontTable& loca, const FontTable& glyf, std::size_t count,
                           bool long_offsets) {
    const auto start_of = [&](std::size_t glyph) {
        return long_offsets ? loca.u32(4 * glyph) : 2 * loca.u16(2 * glyph);
    };
    for (std::size_t glyph = 0; glyph < count; ++glyph) {
        glyphs_.push_back(glyf.part(start_of(glyph), start_of(glyph + 1) - start_of(glyph)));
    }
    for (std::size_t glyph = 0; glyph < count; ++glyph) {
        static_cast<void>(read_outline(glyphs_, glyph));
    }
}

void TrueType::read_characters(const FontTable& map) {
    if (map.u16(0) == 4) {
        read_segments(map);
        return;
    }
    for (std::size_t index = 0; index < map.u32(12); ++index) {
        const FontTable group = map.part(16 + 12 * index, 12);
        add_run({group.u32(0), group.u32(4), group.u32(8)});
    }
}

void TrueType::read_segments(const FontTable& map) {
    constexpr std::uint32_t end_mark = 0xFFFF;
    const std::size_t array_bytes = map.u16(6);
    for (std::size_t segment = 0; segment < array_bytes; segment += 2) {
        const std::uint32_t last = std::min(map.u16(14 + segment), end_mark - 1);
        const std::uint32_t first = map.u16(16 + array_bytes + segment);
        const std::uint32_t delta = map.u16(16 + 2 * array_bytes + segment);
        const FontTable list = map.from(16 + 3 * array_bytes + segment);
        for (std::uint32_t character = first; character <= last; ++character) {
            const bool listed = list.u16(0) != 0;
            const std::uint32_t base =
                listed ? list.u16(list.u16(0) + std::size_t{2} * (character - first)) : character;
            add_run({character, character, listed && base == 0 ? 0 : (base + delta) & 0xFFFFU});
        }
    }
}

void TrueType::add_run(const Run& run) {
    if (run.last < run.first || (!runs_.empty() && run.first <= runs_.back().last)) {
        damaged_font("its characters are out of order");
    }
    if (!runs_.empty() && run.first == runs_.back().last + 1 &&
        run.first_glyph - runs_.back().first_glyph == run.first - runs_.back().first) {
        runs_.back().last = run.last;
    } else {
        runs_.push_back(run);
    }
}

std::uint32_t TrueType::glyph_of(char32_t character) const {
    const auto run = std::ranges::lower_bound(runs_, std::uint32_t{character}, {}, &Run::last);
    if (run == runs_.end() || run->first > character) {
        return 0;
    }
    const std::uint32_t glyph = run->first_glyph + (character - run->first);
    return glyph < glyphs_.size() ? glyph : 0;
}

// The glyphs after the last that has an advance share its one.
float TrueType::advance(std::uint32_t glyph) const {
    const std::size_t offset = std::min(std::size_t{4} * glyph, advances_.size() - 4);
    return static_cast<float>(advances_.u16(offset)) * unit_;
}

float TrueType::kerning(std::uint32_t left, std::uint32_t right) const {
    return kerning_.between(left, right) * unit_;
}

GlyphBitmap TrueType::rasterize(std::uint32_t glyph, float size, float shift) const {
    return fill_outline(read_outline(glyphs_, glyph), size * unit_, shift);
}

}  // namespace xgfx::detail

// The outer layer of a font file. FreeType skips a table that is cut off, and has one error code
// for most faults, so what a user can act on is found out here first. The layouts are those of the
// OpenType specification ("The OpenType Font File") and of the W3C's WOFF 1.0 and 2.0.

#include "overlay/fonts/font_container.hpp"

#include FT_TRUETYPE_TABLES_H

#include <set>

namespace xgfx::detail {
namespace {

using namespace std::string_view_literals;
using xcore::ErrorCode;

struct ForeignFont {
    std::size_t offset;
    std::string_view signature;
    const char* name;
};

constexpr auto foreign_fonts = std::to_array<ForeignFont>({
    {0, "%!", "PostScript Type 1"},
    {0, "\x80\x01", "PostScript Type 1"},
    {0, "typ1", "PostScript Type 1"},
    {0, "\x01\0\x04"sv, "bare CFF"},
    {0, "STARTFONT", "BDF"},
    {0, "\1fcp", "PCF"},
    {0, "MZ", "Windows FON"},
    {0, "BMF", "BMFont"},
    {0, "info face=", "BMFont"},
    {34, "LP", "Embedded OpenType"},
});

[[noreturn]] void refuse_foreign_font(std::string_view file) {
    for (const auto& [offset, signature, name] : foreign_fonts) {
        if (file.substr(std::min(offset, file.size())).starts_with(signature)) {
            xcore::fail(ErrorCode::unsupported, "the font is in the ", name,
                        " format; convert it to TrueType or OpenType");
        }
    }
    xcore::fail(ErrorCode::bad_data, "this is not a TrueType, OpenType, WOFF or WOFF2 font");
}

xcore::ByteView header_part(xcore::ByteView file, std::size_t offset, std::size_t count) {
    if (offset > file.size() || count > file.size() - offset) {
        damaged_font("its header is cut off");
    }
    return file.subspan(offset, count);
}

template <typename Number>
std::size_t header_number(xcore::ByteView file, std::size_t offset) {
    return xcore::ByteReader(header_part(file, offset, sizeof(Number)), "font", std::endian::big)
        .read<Number>();
}

void check_font_size(std::size_t size) {
    if (size > largest_font_file) {
        xcore::fail(ErrorCode::too_large, "the font has ", size, " bytes; the limit is ",
                    largest_font_file);
    }
}

xcore::Bytes unpack_woff(xcore::ByteView file) {
    constexpr std::size_t best_compression = 1024;
    const std::size_t unpacked = header_number<std::uint32_t>(file, 16);
    check_font_size(unpacked);
    if (header_number<std::uint32_t>(file, 8) != file.size()) {
        damaged_font("it is not as long as its header says");
    }
    if (unpacked / best_compression > file.size()) {
        damaged_font("it claims to unpack ", file.size(), " bytes to ", unpacked);
    }
    // The tag 0 stands for the whole font.
    const FreeTypeFace packed(file);
    FT_ULong size = 0;
    FT_Load_Sfnt_Table(packed.face.get(), 0, 0, nullptr, &size);
    check_font_size(size);
    xcore::Bytes bytes(size);
    if (FT_Load_Sfnt_Table(packed.face.get(), 0, 0, reinterpret_cast<FT_Byte*>(bytes.data()),
                           &size) != 0) {
        damaged_font("it cannot be unpacked");
    }
    return bytes;
}

std::set<std::string_view> table_tags(xcore::ByteView file) {
    const auto tag_at = [file](std::size_t at) { return xcore::text_of(header_part(file, at, 4)); };
    const std::size_t start = tag_at(0) == "ttcf" ? header_number<std::uint32_t>(file, 12) : 0;
    if (tag_at(start) != "\0\1\0\0"sv && tag_at(start) != "true" && tag_at(start) != "OTTO") {
        refuse_foreign_font(xcore::text_of(file));
    }
    std::set<std::string_view> tags;
    const std::size_t count = header_number<std::uint16_t>(file, start + 4);
    for (std::size_t index = 0; index < count; ++index) {
        const std::size_t record = start + 12 + 16 * index;
        const std::size_t offset = header_number<std::uint32_t>(file, record + 8);
        const std::size_t size = header_number<std::uint32_t>(file, record + 12);
        if (size > file.size() - std::min(offset, file.size())) {
            std::string tag(tag_at(record));
            std::ranges::replace_if(tag, [](char each) { return each < ' ' || each > '~'; }, '?');
            damaged_font("its '", tag, "' table is cut off");
        }
        if (size > 0) {
            tags.insert(tag_at(record));
        }
    }
    return tags;
}

void check_tables(const std::set<std::string_view>& tags) {
    const auto has = [&tags](std::string_view tag) { return tags.contains(tag); };
    if (!(has("glyf") && has("loca")) && !has("CFF ") && !has("CFF2")) {
        if (has("CBDT") || has("EBDT") || has("bdat") || has("sbix")) {
            xcore::fail(ErrorCode::unsupported,
                        "the font has only bitmaps; use a font with outlines");
        }
        damaged_font("it has no outlines");
    }
    for (const char* tag : {"cmap", "head", "hhea", "hmtx", "maxp"}) {
        if (!has(tag)) {
            damaged_font("it has no '", tag, "' table");
        }
    }
}

}  // namespace

FreeTypeFace::FreeTypeFace(xcore::ByteView file) {
    FT_Library new_library = nullptr;
    if (FT_Init_FreeType(&new_library) != 0) {
        throw std::bad_alloc();
    }
    library.reset(new_library);
    FT_Face new_face = nullptr;
    const FT_Error error =
        FT_New_Memory_Face(new_library, reinterpret_cast<const FT_Byte*>(file.data()),
                           static_cast<FT_Long>(file.size()), 0, &new_face);
    if (error == FT_Err_Unimplemented_Feature) {
        xcore::fail(ErrorCode::unsupported, "the font needs what this FreeType was built without, ",
                    "such as Brotli for WOFF2");
    }
    if (error == FT_Err_Array_Too_Large) {
        xcore::fail(ErrorCode::too_large, "the font unpacks to more than FreeType allows");
    }
    if (error != 0) {
        damaged_font("its tables contradict themselves (FreeType's error ", error, ")");
    }
    face.reset(new_face);
}

xcore::Bytes unpack_font(xcore::ByteView file) {
    check_font_size(file.size());
    const std::string_view signature = xcore::text_of(file).substr(0, 4);
    xcore::Bytes bytes = signature == "wOFF" || signature == "wOF2"
                             ? unpack_woff(file)
                             : xcore::Bytes(file.begin(), file.end());
    check_tables(table_tags(bytes));
    return bytes;
}

}  // namespace xgfx::detail

#pragma once

#include <xcore/error.hpp>

#include "overlay/fonts/typeface.hpp"

#include <ft2build.h>
#include FT_FREETYPE_H

namespace xgfx::detail {

inline constexpr std::size_t largest_font_file = std::size_t{256} << 20U;

template <typename... Parts>
[[noreturn]] void damaged_font(const Parts&... parts) {
    xcore::fail(xcore::ErrorCode::bad_data, "the font is damaged: ", parts...);
}

/// A font that FreeType has open. It has a library of its own, so that fonts share no state.
struct FreeTypeFace {
    /// The bytes must outlive it.
    explicit FreeTypeFace(xcore::ByteView file);

    Owned<FT_LibraryRec_, FT_Done_FreeType> library;
    Owned<FT_FaceRec, FT_Done_Face> face;
};

/// Returns a font file as plain OpenType, unpacked if it is WOFF or WOFF2. Throws unless it has
/// outlines and the other tables that every font needs, and all tables lie inside the file.
[[nodiscard]] xcore::Bytes unpack_font(xcore::ByteView file);

}  // namespace xgfx::detail

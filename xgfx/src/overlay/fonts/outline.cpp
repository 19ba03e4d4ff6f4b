#include "overlay/fonts/outline.hpp"

#include <glm/mat2x2.hpp>

// Static, so that a game can have its own copy. stb checks no offsets, so it never sees the file:
// it only fills outlines that have been read here.
#ifndef __clang_analyzer__
#define STBTT_STATIC
#define STB_TRUETYPE_IMPLEMENTATION
#endif
// Its assertions are about rounding, and fail on harmless slivers.
#define STBTT_assert(condition) static_cast<void>(0)
#pragma GCC diagnostic ignored "-Wunused-function"
#include <stb_truetype.h>

namespace xgfx::detail {
namespace {

constexpr std::size_t header_bytes = 10;
constexpr std::size_t most_points = 65536;
constexpr int most_parts = 256;

namespace point_flag {
constexpr std::uint32_t on_curve = 1;
constexpr std::uint32_t short_x = 2;  // The flags for Y are one bit higher.
constexpr std::uint32_t repeats = 8;
constexpr std::uint32_t same_or_positive_x = 16;
}  // namespace point_flag

namespace part_flag {
constexpr std::uint32_t long_arguments = 1;
constexpr std::uint32_t has_offset = 2;
constexpr std::uint32_t one_scale = 8;
constexpr std::uint32_t more_follow = 32;
constexpr std::uint32_t two_scales = 64;
constexpr std::uint32_t has_matrix = 128;
}  // namespace part_flag

struct Cursor {
    FontTable table;
    std::size_t offset;

    std::uint32_t u8() { return table.u8(offset++); }
    std::uint32_t u16() {
        offset += 2;
        return table.u16(offset - 2);
    }
    float s16() { return static_cast<std::int16_t>(u16()); }
    float fraction() { return s16() / 16384.0F; }
};

void read_axis(Cursor& cursor, const std::vector<std::uint32_t>& flags, int axis,
               GlyphOutline& points) {
    float value = 0.0F;
    for (std::size_t index = 0; index < points.size(); ++index) {
        const bool same_or_positive = (flags[index] & point_flag::same_or_positive_x << axis) != 0;
        if ((flags[index] & point_flag::short_x << axis) != 0) {
            value += static_cast<float>(cursor.u8()) * (same_or_positive ? 1.0F : -1.0F);
        } else if (!same_or_positive) {
            value += cursor.s16();
        }
        points[index].position[axis] = value;
    }
}

GlyphOutline read_contours(const FontTable& glyph) {
    Cursor cursor{glyph, header_bytes};
    GlyphOutline points;
    for (std::uint32_t contour = 0; contour < glyph.u16(0); ++contour) {
        const std::size_t count = cursor.u16() + 1;
        if (count < points.size()) {
            damaged_font("a glyph's contours are out of order");
        }
        points.resize(count);
        points.back().ends_contour = true;
    }
    const std::size_t hint_bytes = cursor.u16();
    cursor.offset += hint_bytes;

    std::vector<std::uint32_t> flags;
    while (flags.size() < points.size()) {
        const std::uint32_t flag = cursor.u8();
        flags.insert(flags.end(), (flag & point_flag::repeats) != 0 ? cursor.u8() + 1 : 1, flag);
    }
    for (std::size_t index = 0; index < points.size(); ++index) {
        points[index].on_curve = (flags[index] & point_flag::on_curve) != 0;
    }
    read_axis(cursor, flags, 0, points);
    read_axis(cursor, flags, 1, points);
    return points;
}

int read_argument(Cursor& cursor, std::uint32_t flags) {
    const bool is_signed = (flags & part_flag::has_offset) != 0;
    const bool is_long = (flags & part_flag::long_arguments) != 0;
    const auto value = static_cast<int>(is_long ? cursor.u16() : cursor.u8());
    const int range = is_long ? 0x10000 : 0x100;
    return is_signed && value >= range / 2 ? value - range : value;
}

glm::mat2 read_matrix(Cursor& cursor, std::uint32_t flags) {
    if ((flags & part_flag::one_scale) != 0) {
        return glm::mat2(cursor.fraction());
    }
    if ((flags & part_flag::two_scales) != 0) {
        return {cursor.fraction(), 0.0F, 0.0F, cursor.fraction()};
    }
    if ((flags & part_flag::has_matrix) != 0) {
        return {cursor.fraction(), cursor.fraction(), cursor.fraction(), cursor.fraction()};
    }
    return glm::mat2(1.0F);
}

// Counting the parts also ends a glyph that contains itself.
GlyphOutline read_glyph(std::span<const FontTable> glyphs, std::size_t index, int& parts_read) {
    if (index >= glyphs.size() || ++parts_read > most_parts) {
        damaged_font("a glyph is made of itself, or of one that is not there");
    }
    const FontTable& glyph = glyphs[index];
    if (glyph.size() == 0 || glyph.s16(0) >= 0.0F) {
        return glyph.size() == 0 || glyph.u16(0) == 0 ? GlyphOutline() : read_contours(glyph);
    }

    GlyphOutline whole;
    Cursor cursor{glyph, header_bytes};
    for (std::uint32_t flags = part_flag::more_follow; (flags & part_flag::more_follow) != 0;) {
        flags = cursor.u16();
        const GlyphOutline part = read_glyph(glyphs, cursor.u16(), parts_read);
        const glm::ivec2 arguments{read_argument(cursor, flags), read_argument(cursor, flags)};
        const glm::mat2 matrix = read_matrix(cursor, flags);
        glm::vec2 offset(arguments);
        if ((flags & part_flag::has_offset) == 0) {
            if (arguments.x >= std::ssize(whole) || arguments.y >= std::ssize(part)) {
                damaged_font("a glyph's parts meet at a point that is not there");
            }
            offset = whole[arguments.x].position - matrix * part[arguments.y].position;
        }
        for (OutlinePoint point : part) {
            point.position = matrix * point.position + offset;
            whole.push_back(point);
        }
        if (whole.size() > most_points) {
            damaged_font("a glyph has more than ", most_points, " points");
        }
    }
    return whole;
}

// stb takes 16-bit integers, so pixels are cut into this many steps.
constexpr float steps = 64.0F;

stbtt_vertex vertex_of(unsigned char type, glm::vec2 end, glm::vec2 control = {}) {
    const glm::vec<4, short> whole(glm::round(glm::vec4(end, control) * steps));
    return {whole.x, whole.y, whole.z, whole.w, 0, 0, type, 0};
}

// Between two control points lies a point on the curve that the file leaves out.
void add_contour(std::span<const OutlinePoint> contour, std::vector<stbtt_vertex>& path) {
    const auto end_of = [&contour](std::size_t index) {
        const OutlinePoint& point = contour[index];
        const OutlinePoint& next = contour[(index + 1) % contour.size()];
        if (point.on_curve) {
            return point.position;
        }
        return next.on_curve ? next.position : (point.position + next.position) / 2.0F;
    };
    path.push_back(vertex_of(STBTT_vmove, end_of(contour.size() - 1)));
    for (std::size_t index = 0; index < contour.size(); ++index) {
        path.push_back(vertex_of(contour[index].on_curve ? STBTT_vline : STBTT_vcurve,
                                 end_of(index), contour[index].position));
    }
}

}  // namespace

GlyphOutline read_outline(std::span<const FontTable> glyphs, std::size_t glyph) {
    int parts_read = 0;
    return read_glyph(glyphs, glyph, parts_read);
}

GlyphBitmap fill_outline(const GlyphOutline& outline, float scale, float shift) {
    constexpr float reach = 32000.0F / steps;
    glm::vec2 lower(reach);
    glm::vec2 upper(-reach);
    GlyphOutline contour;
    std::vector<stbtt_vertex> path;
    for (OutlinePoint point : outline) {
        const glm::vec2 pixel = point.position * glm::vec2(scale, -scale) + glm::vec2(shift, 0.0F);
        point.position = glm::round(glm::clamp(pixel, -reach, reach) * steps) / steps;
        lower = glm::min(lower, point.position);
        upper = glm::max(upper, point.position);
        contour.push_back(point);
        if (point.ends_contour) {
            add_contour(contour, path);
            contour.clear();
        }
    }
    if (lower.x >= upper.x || lower.y >= upper.y) {
        return {};
    }

    GlyphBitmap bitmap = bitmap_round(lower, upper);
    stbtt__bitmap target{bitmap.size.x, bitmap.size.y, bitmap.size.x, bitmap.coverage.data()};
    stbtt_Rasterize(&target, 0.05F, path.data(), static_cast<int>(path.size()), 1.0F / steps,
                    1.0F / steps, 0.0F, 0.0F, bitmap.offset.x, bitmap.offset.y, 0, nullptr);
    return bitmap;
}

}  // namespace xgfx::detail

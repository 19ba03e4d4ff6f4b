#include "overlay/fonts/stroke_font.hpp"

#include <xcore/text.hpp>

#include "overlay/fonts/stroke_glyphs.hpp"

#include <algorithm>
#include <cfloat>
#include <map>

namespace xgfx::detail::stroke_font {
namespace {

constexpr float em = 31.0F;
constexpr float pen_width = 2.5F;
constexpr float dot_growth = 1.35F;
constexpr float x_height = 15.0F;
constexpr float cap_height = 20.0F;

/// A dot has no length.
struct Stroke {
    glm::vec2 from;
    glm::vec2 to;
};

struct Shape {
    std::vector<Stroke> strokes{};
    float middle = 0.0F;
    float advance = 0.0F;
    float bar_height = 0.0F;  // Of a level stroke such as that of an e or an H, if there is one.
};

// A cubic curve whose handles reach this share of the way to `corner`.
void add_curve(std::vector<Stroke>& strokes, const Stroke& ends, glm::vec2 corner, float pull) {
    constexpr int pieces = 12;
    const glm::vec2 first = glm::mix(ends.from, corner, pull);
    const glm::vec2 second = glm::mix(ends.to, corner, pull);
    glm::vec2 pen = ends.from;
    for (int piece = 1; piece <= pieces; ++piece) {
        const float done = static_cast<float>(piece) / pieces;
        const float left = 1.0F - done;
        const glm::vec2 point = left * left * (left * ends.from + 3.0F * done * first) +
                                done * done * (3.0F * left * second + done * ends.to);
        strokes.push_back({pen, point});
        pen = point;
    }
}

std::vector<Stroke> parse_path(std::string_view path, glm::vec2 origin) {
    constexpr float oval_pull = 0.58F;  // A little squarer than an ellipse.
    std::vector<Stroke> strokes;
    glm::vec2 pen(0.0F);
    glm::vec2 control(0.0F);
    for (char previous = 0; !path.empty();) {
        std::string_view step = path.substr(0, path.find(' '));
        path.remove_prefix(std::min(step.size() + 1, path.size()));
        char kind = previous == 0 ? 'm' : 'l';
        if (step[0] >= 'a') {
            kind = step[0];
            step.remove_prefix(1);
        }
        const std::size_t comma = step.find(',');
        const glm::vec2 point =
            origin + glm::vec2(xcore::parse_float(step.substr(0, comma)).value_or(0.0F),
                               xcore::parse_float(step.substr(comma + 1)).value_or(0.0F));
        if (kind == 'h' || kind == 'v') {
            const glm::vec2 corner =
                kind == 'h' ? glm::vec2(point.x, pen.y) : glm::vec2(pen.x, point.y);
            add_curve(strokes, {pen, point}, corner, oval_pull);
        } else if (previous == 'q') {
            add_curve(strokes, {pen, point}, control, 2.0F / 3.0F);
        } else if (kind == 'l' || kind == 'd') {
            strokes.push_back({kind == 'd' ? point : pen, point});
        }
        (kind == 'q' ? control : pen) = point;
        previous = kind;
    }
    return strokes;
}

Shape shape_of(const StrokeGlyph& glyph) {
    Shape shape{parse_path(glyph.path, {glyph.left, 0.0F})};
    float right_edge = glyph.left;
    for (const auto& [from, to] : shape.strokes) {
        right_edge = std::max({right_edge, from.x, to.x});
        if (from.y == to.y && from.x != to.x && from.y > 4.0F && from.y < x_height - 3.0F) {
            shape.bar_height = from.y;
        }
    }
    shape.middle = (glyph.left + right_edge) / 2.0F;
    shape.advance = right_edge + glyph.right;
    return shape;
}

std::map<char32_t, Shape> make_shapes() {
    std::map<char32_t, Shape> shapes;
    for (const StrokeGlyph& glyph : stroke_glyphs()) {
        shapes[glyph.character] = shape_of(glyph);
    }
    for (const StrokeAccent& accent : stroke_accents()) {
        const bool is_above = parse_path(accent.path, {}).front().to.y > x_height;
        for (std::size_t index = 0; index < accent.characters.size(); ++index) {
            Shape shape = shapes.at(accent.bases[index]);
            const bool raised = is_above && accent.bases[index] <= U'Z';
            const std::vector<Stroke> mark =
                parse_path(accent.path, {shape.middle, raised ? cap_height - x_height : 0.0F});
            shape.strokes.insert(shape.strokes.end(), mark.begin(), mark.end());
            shapes[accent.characters[index]] = std::move(shape);
        }
    }
    return shapes;
}

const std::map<char32_t, Shape>& shapes() {
    static const std::map<char32_t, Shape> all = make_shapes();
    return all;
}

const Shape& shape_for(char32_t character) {
    const auto found = shapes().find(character);
    return (found != shapes().end() ? found : shapes().begin())->second;
}

/// Turns heights into pixels so that level strokes have an edge on the grid, and stay sharp.
class HeightGrid {
public:
    HeightGrid(float scale, float radius, float bar_height) : scale_(scale) {
        knots_.emplace_back(0.0F, radius);
        for (const float height : {bar_height, x_height, cap_height}) {
            if (height > 0.0F) {
                knots_.emplace_back(height, std::round(height * scale + 2.0F * radius) - radius);
            }
        }
    }

    [[nodiscard]] float pixels(float height) const {
        for (std::size_t index = 1; index < knots_.size() && height > 0.0F; ++index) {
            const glm::vec2 below = knots_[index - 1];
            const glm::vec2 above = knots_[index];
            if (height <= above.x) {
                return glm::mix(below.y, above.y, (height - below.x) / (above.x - below.x));
            }
        }
        const glm::vec2 nearest = height > 0.0F ? knots_.back() : knots_.front();
        return nearest.y + (height - nearest.x) * scale_;
    }

private:
    float scale_;
    std::vector<glm::vec2> knots_;  // A height, and its pixels above the baseline.
};

void paint(GlyphBitmap& bitmap, const Stroke& stroke, float radius) {
    const glm::vec2 from = stroke.from - glm::vec2(bitmap.offset);
    const glm::vec2 along = stroke.to - stroke.from;
    const float length_squared = std::max(glm::dot(along, along), FLT_MIN);
    const glm::ivec2 first = glm::max(glm::ivec2(glm::min(from, from + along) - radius), 0);
    const glm::ivec2 last =
        glm::min(glm::ivec2(glm::max(from, from + along) + radius), bitmap.size - 1);
    for (int y = first.y; y <= last.y; ++y) {
        for (int x = first.x; x <= last.x; ++x) {
            const glm::vec2 centre = glm::vec2(x, y) + 0.5F - from;
            const float share = std::clamp(glm::dot(centre, along) / length_squared, 0.0F, 1.0F);
            const float distance = glm::distance(centre, along * share);
            const float covered =
                std::clamp(radius + 0.5F - distance, 0.0F, std::min(2.0F * radius, 1.0F));
            std::uint8_t& pixel = bitmap.coverage[y * bitmap.size.x + x];
            pixel = std::max(pixel, static_cast<std::uint8_t>(std::lround(covered * 255.0F)));
        }
    }
}

}  // namespace

bool has(char32_t character) {
    return character != 0 && shapes().contains(character);
}

float advance(char32_t character) {
    return shape_for(character).advance / em;
}

float kerning(char32_t left, char32_t right) {
    for (const auto& [lefts, rights, closer] : stroke_kerning()) {
        if (lefts.find(left) != std::u32string_view::npos &&
            rights.find(right) != std::u32string_view::npos) {
            return -closer / em;
        }
    }
    return 0.0F;
}

GlyphBitmap rasterize(char32_t character, float size, float shift) {
    const Shape& shape = shape_for(character);
    if (shape.strokes.empty()) {
        return {};
    }
    const float scale = size / em;
    const float radius = pen_width * scale / 2.0F;
    const HeightGrid grid(scale, radius, shape.bar_height);
    std::vector<Stroke> strokes = shape.strokes;
    glm::vec2 lower(FLT_MAX);
    glm::vec2 upper(-FLT_MAX);
    for (Stroke& stroke : strokes) {
        for (glm::vec2* point : {&stroke.from, &stroke.to}) {
            *point = {point->x * scale + shift, -grid.pixels(point->y)};
            lower = glm::min(lower, *point);
            upper = glm::max(upper, *point);
        }
    }

    GlyphBitmap bitmap = bitmap_round(lower - radius * dot_growth, upper + radius * dot_growth);
    for (const Stroke& stroke : strokes) {
        paint(bitmap, stroke, stroke.from == stroke.to ? radius * dot_growth : radius);
    }
    return bitmap;
}

}  // namespace xgfx::detail::stroke_font

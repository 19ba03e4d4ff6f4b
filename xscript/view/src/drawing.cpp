// The table `draw`, and the calls that convert between the canvas and the world.

#include <xcore/error.hpp>
#include <xscript/script_camera.hpp>

#include "canvas_state.hpp"

namespace xscript::detail {
namespace {

struct TextStyle {
    float size = 20.0F;
    glm::vec4 color{1.0F};
    CanvasAnchor anchor{};
    CanvasAlign align{};
    glm::vec4 shadow{0.0F, 0.0F, 0.0F, 0.8F};
    std::optional<float> wrap{};
    std::string font{};
};

struct ShapeStyle : xgfx::OverlayBoxOptions {};

struct LineStyle {
    glm::vec4 color{1.0F};
    float width = 2.0F;
};

struct ImageStyle : xgfx::OverlayImageOptions {};

void describe(xcore::FieldTable<TextStyle>& table) {
    table.name("text_style")
        .field("size", &TextStyle::size, text_size_field)
        .field("color", &TextStyle::color, color_field)
        .field("anchor", &TextStyle::anchor)
        .field("align", &TextStyle::align)
        .field("shadow", &TextStyle::shadow, color_field)
        .field("wrap", &TextStyle::wrap, length_field)
        .field("font", &TextStyle::font);
}

void describe(xcore::FieldTable<ShapeStyle>& table) {
    table.name("shape_style")
        .field("color", &ShapeStyle::color, color_field)
        .field("radius", &ShapeStyle::radius, length_field)
        .field("edge", &ShapeStyle::edge, color_field)
        .field("edge_width", &ShapeStyle::edge_width, length_field)
        .field("blur", &ShapeStyle::blur, length_field);
}

void describe(xcore::FieldTable<LineStyle>& table) {
    table.name("line_style")
        .field("color", &LineStyle::color, color_field)
        .field("width", &LineStyle::width, length_field);
}

void describe(xcore::FieldTable<ImageStyle>& table) {
    const xcore::FieldOptions uv{.min = 0, .max = 1};
    table.name("image_style")
        .field("tint", &ImageStyle::tint, color_field)
        .field("uv_top_left", &ImageStyle::uv_top_left, uv)
        .field("uv_bottom_right", &ImageStyle::uv_bottom_right, uv);
}

// What lies far outside the window is not seen wherever it is.
glm::vec2 to_pixels(const CanvasState& canvas, float x, float y) {
    const auto extent = static_cast<float>(canvas_extent);
    return glm::clamp(glm::vec2(x, y), -extent, extent) * canvas.scale;
}

glm::vec2 to_size(const CanvasState& canvas, float width, float height) {
    return glm::max(to_pixels(canvas, width, height), 0.0F);
}

float visible_area(const CanvasState& canvas, glm::vec2 size) {
    return std::min(size.x, canvas.window.x) * std::min(size.y, canvas.window.y);
}

// Whole sizes are sharpest.
xgfx::TextOptions text_options(CanvasState& canvas, const TextStyle& style) {
    xgfx::TextOptions options{.size = std::max(std::round(style.size * canvas.scale), 1.0F),
                              .color = style.color,
                              .anchor = static_cast<xgfx::Anchor>(style.anchor),
                              .shadow = style.shadow,
                              .font = canvas.ui.theme().font,
                              .align = static_cast<xgfx::TextAlign>(style.align)};
    if (style.wrap) {
        options.wrap_width = *style.wrap * canvas.scale;
    }
    if (const xgfx::Font* font = style.font.empty() ? nullptr : canvas.font(style.font)) {
        options.font = *font;
    }
    return options;
}

void draw_text(CanvasState& canvas, std::string_view text, glm::vec2 place,
               const TextStyle& style) {
    const float size = style.size * canvas.scale;
    canvas.spend(text.size(), 0.5F * size * size * static_cast<float>(text.size()));
    const xgfx::TextOptions options = text_options(canvas, style);
    if (canvas.overlay != nullptr) {
        canvas.overlay->text(text, place, options);
    }
}

void draw_box(CanvasState& canvas, glm::vec2 place, glm::vec2 size, ShapeStyle style) {
    style.radius *= canvas.scale;
    style.edge_width *= canvas.scale;
    style.blur *= canvas.scale;
    canvas.spend(0, visible_area(canvas, size + style.blur));
    if (canvas.overlay != nullptr) {
        canvas.overlay->box(place, size, style);
    }
}

void expose_shapes(CanvasState& canvas) {
    using Shape = const std::optional<ShapeStyle>&;
    using Line = const std::optional<LineStyle>&;
    canvas.scripts.expose(
        "draw.box",
        [&](float x, float y, float width, float height, Shape style) {
            draw_box(canvas, to_pixels(canvas, x, y), to_size(canvas, width, height),
                     style.value_or(ShapeStyle()));
        },
        {"x, y, width, height, style", "Draws a rectangle, whose corners may be round."});
    canvas.scripts.expose("draw.circle",
                          [&](float x, float y, float radius, Shape style) {
                              const glm::vec2 half = to_size(canvas, radius, radius);
                              ShapeStyle round = style.value_or(ShapeStyle());
                              round.radius = half.x / canvas.scale;
                              draw_box(canvas, to_pixels(canvas, x, y) - half, 2.0F * half, round);
                          },
                          {"x, y, radius, style", "Draws a circle round that point."});
    canvas.scripts.expose(
        "draw.line",
        [&](float x1, float y1, float x2, float y2, Line style) {
            const auto [color, width] = style.value_or(LineStyle());
            const glm::vec2 from = to_pixels(canvas, x1, y1);
            const glm::vec2 to = to_pixels(canvas, x2, y2);
            canvas.spend(0, visible_area(canvas, {glm::distance(from, to), width * canvas.scale}));
            if (canvas.overlay != nullptr) {
                canvas.overlay->line(from, to, color, width * canvas.scale);
            }
        },
        {"x1, y1, x2, y2, style", "Draws a line."});
    canvas.scripts.expose(
        "draw.world_line",
        [&](const glm::vec3& from, const glm::vec3& to, Line style) {
            const auto [color, width] = style.value_or(LineStyle());
            canvas.spend(0, visible_area(canvas, {canvas.window.x, width * canvas.scale}));
            if (canvas.overlay != nullptr) {
                canvas.overlay->world_line(glm::clamp(from, -1e6F, 1e6F),
                                           glm::clamp(to, -1e6F, 1e6F),
                                           {.color = color, .width = width * canvas.scale});
            }
        },
        {"from, to, style", "Draws a line between two places in the world."});
    canvas.scripts.expose(
        "draw.image",
        [&](std::string_view path, float x, float y, float width, float height,
            const std::optional<ImageStyle>& style) {
            const glm::vec2 size = to_size(canvas, width, height);
            canvas.spend(path.size(), visible_area(canvas, size));
            if (const mingl::Image* image = canvas.image(path);
                image != nullptr && canvas.overlay != nullptr) {
                canvas.overlay->image(*image, to_pixels(canvas, x, y), size,
                                      style.value_or(ImageStyle()));
            }
        },
        {"path, x, y, width, height, style", "Draws a picture, once its file has loaded."});
}

void expose_places(CanvasState& canvas) {
    canvas.scripts.expose("draw.size", [&] { return canvas.window / canvas.scale; },
                          {"", "Returns the window's width and height. The lesser is 720."});
    canvas.scripts.expose("input.cursor", [&] { return canvas.cursor / canvas.scale; },
                          {"", "Returns where the mouse points, in the units of `draw`."});
    canvas.scripts.expose(
        "camera.to_screen",
        [&](const glm::vec3& point) {
            const auto pixel = canvas.camera.camera().pixel_of(point, canvas.window);
            return pixel ? std::optional(*pixel / canvas.scale) : std::nullopt;
        },
        {"point", "Returns where a place in the world is drawn, or nil if it is behind."});
    canvas.scripts.expose(
        "camera.ray",
        [&](const glm::vec2& point) {
            const xcore::Ray ray =
                canvas.camera.camera().ray(to_pixels(canvas, point.x, point.y), canvas.window);
            return std::tuple(ray.origin, ray.direction);
        },
        {"point", "Returns the start and the direction of the ray through a point on the screen."});
}

}  // namespace

void expose_drawing(CanvasState& canvas) {
    using Style = const std::optional<TextStyle>&;
    canvas.scripts.expose(
        "draw.text",
        [&](std::string_view text, float x, float y, Style style) {
            draw_text(canvas, text, to_pixels(canvas, x, y), style.value_or(TextStyle()));
        },
        {"text, x, y, style", "Draws text as it is, with its anchor at that point."});
    canvas.scripts.expose(
        "draw.measure",
        [&](std::string_view text, Style style) {
            canvas.spend(text.size());
            return xgfx::measure_text(text, text_options(canvas, style.value_or(TextStyle()))) /
                   canvas.scale;
        },
        {"text, style", "Returns the width and the height that a text would have."});
    expose_shapes(canvas);
    expose_places(canvas);
}

}  // namespace xscript::detail

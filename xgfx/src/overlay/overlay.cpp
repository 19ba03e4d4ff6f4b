#include <xgfx/overlay.hpp>

#include <xcore/error.hpp>
#include <xcore/profile.hpp>

#include "overlay/glyph_atlas.hpp"
#include "overlay/painter.hpp"
#include "overlay/world_lines.hpp"

#include <map>

namespace xgfx {

using namespace detail;

namespace {

constexpr mingl::Sampler atlas_sampler{.wrap_u = mingl::Wrap::clamp, .wrap_v = mingl::Wrap::clamp};
constexpr float largest_glyphs = 128.0F;
constexpr float largest_phased_glyphs = 32.0F;

template <typename... Vectors>
void require_finite(const char* what, const Vectors&... vectors) {
    if (!(xcore::is_finite(vectors) && ...)) {
        xcore::reject(what, " has a place or a colour that is not finite");
    }
}

void require_size(const char* what, glm::vec2 size) {
    if (!xcore::is_finite(size) || size.x < 0.0F || size.y < 0.0F) {
        xcore::reject(what, " has a size or a width that is negative or not finite");
    }
}

// A size that changes smoothly would fill the atlas, so such sizes share a few larger ones.
int size_in_atlas(float size) {
    if (size == std::floor(size) && size <= largest_glyphs) {
        return static_cast<int>(size);
    }
    return static_cast<int>(
        std::bit_ceil(static_cast<unsigned>(std::ceil(std::clamp(size, 16.0F, largest_glyphs)))));
}

struct PlacedGlyph {
    const AtlasGlyph* glyph;
    glm::vec2 position;
    glm::vec2 size;
};

}  // namespace

struct Overlay::State {
    mingl::Device* device;
    std::weak_ptr<const void> device_identity;
    Painter painter;
    GlyphAtlas atlas;
    TriangleList screen{};
    TriangleList world{};
    std::vector<WorldLine> lines{};
    TextLayout layout{};
    std::vector<PlacedGlyph> placed_glyphs{};  // Of one text.
    std::map<std::weak_ptr<const void>, mingl::Texture, std::owner_less<>> images{};

    void use_solid() { screen.use({&atlas.solid(screen.texture()), atlas_sampler}); }
    void place_line(const TextLayout& text, const TextLine& line, glm::vec2 position);
    void add_glyphs(glm::vec2 shift, const glm::vec4& color);
    void paint(const OverlayView& view);
    void forget();
};

// Glyphs at their own size land on whole pixels, and stay sharp.
void Overlay::State::place_line(const TextLayout& text, const TextLine& line, glm::vec2 position) {
    const float wanted_size = text.options().size;
    const int size = size_in_atlas(wanted_size);
    const float scale = wanted_size / static_cast<float>(size);
    const bool on_grid = scale == 1.0F;
    const float phases = wanted_size <= largest_phased_glyphs ? glyph_phases : 1.0F;
    const glm::vec2 start = on_grid ? glm::round(position + line.origin) : position + line.origin;
    for (const TextGlyph& shaped : text.glyphs().subspan(line.first_glyph, line.glyph_count)) {
        glm::vec2 pen = start + (shaped.position - line.origin);
        int phase = 0;
        if (on_grid) {
            const float x = std::round(pen.x * phases) / phases;
            pen = {std::floor(x), std::round(pen.y)};
            phase = std::isfinite(x) ? static_cast<int>((x - pen.x) * glyph_phases) : 0;
        }
        const AtlasGlyph& glyph = atlas.glyph(*shaped.typeface, shaped.index, size, phase);
        if (glyph.texture != nullptr) {
            placed_glyphs.push_back({&glyph, pen + glyph.offset * scale, glyph.size * scale});
        }
    }
}

// A page at a time, to save draw calls. In one colour, the order makes no difference.
void Overlay::State::add_glyphs(glm::vec2 shift, const glm::vec4& color) {
    for (std::size_t page = 0; page < atlas.page_count(); ++page) {
        for (const auto& [glyph, position, size] : placed_glyphs) {
            if (glyph->texture == &atlas.page(page)) {
                screen.use({glyph->texture, atlas_sampler});
                screen.add_quad(position + shift, size, color, glyph->first_texel,
                                glyph->end_texel);
            }
        }
    }
}

void Overlay::State::paint(const OverlayView& view) {
    if (!lines.empty() && !view.camera) {
        xcore::reject("the overlay has lines in the world, but was given no camera");
    }
    mingl::Pass pass(*device, {.clear_color = std::nullopt,
                               .clear_depth = false,
                               .viewport = view.viewport,
                               .target = view.target});
    const glm::ivec2 whole = view.target != nullptr ? view.target->size() : device->size();
    const glm::vec2 size = view.viewport ? view.viewport->size : whole;
    if (size.x == 0.0F || size.y == 0.0F) {
        return;
    }
    if (!lines.empty() && view.camera) {
        project_lines(lines, *view.camera, size, {&atlas.solid(), atlas_sampler}, world);
    }
    atlas.upload();
    for (std::size_t page = 0; page < atlas.page_count(); ++page) {
        screen.texels_to_uvs(atlas.page(page));
    }
    painter.draw(pass, size, world);
    painter.draw(pass, size, screen);
}

void Overlay::State::forget() {
    screen.clear();
    world.clear();
    lines.clear();
    layout.set({});  // Lets go of the last font.
    atlas.trim();
    std::erase_if(images, [](const auto& entry) { return entry.first.expired(); });
}

Overlay::Overlay(mingl::Device& device)
    : state_(new State{&device, device.identity(), Painter(device), GlyphAtlas(device)}) {}
Overlay::Overlay(Overlay&&) noexcept = default;
Overlay& Overlay::operator=(Overlay&&) noexcept = default;
Overlay::~Overlay() = default;

Overlay::State& Overlay::state() {
    if (!state_ || state_->device_identity.expired()) {
        xcore::fail(xcore::ErrorCode::invalid_handle,
                    "an overlay was used after it was moved or its window was destroyed");
    }
    return *state_;
}

void Overlay::text(std::string_view text, glm::vec2 position, const TextOptions& options) {
    state().layout.set(text, options);
    this->text(state().layout, position);
}

void Overlay::text(const TextLayout& layout, glm::vec2 position,
                   const std::optional<glm::vec4>& color) {
    const TextOptions& options = layout.options();
    const glm::vec4 ink = color.value_or(options.color);
    require_finite("the text", position, ink, options.shadow);
    State& self = state();
    if (options.size == 0.0F) {
        return;
    }
    self.placed_glyphs.clear();
    for (const TextLine& line : layout.lines()) {
        self.place_line(layout, line, position);
    }
    if (options.shadow.a > 0.0F) {
        const float drop = std::max(std::round(options.size / 16.0F), 1.0F);
        self.add_glyphs(glm::vec2(drop), {glm::vec3(options.shadow), options.shadow.a * ink.a});
    }
    self.add_glyphs(glm::vec2(0.0F), ink);
}

void Overlay::quad(glm::vec2 position, glm::vec2 size, const glm::vec4& color) {
    require_finite("the quad", position, color);
    require_size("the quad", size);
    state().use_solid();
    state().screen.add_quad(position, size, color);
}

void Overlay::box(glm::vec2 position, glm::vec2 size, const OverlayBoxOptions& options) {
    require_finite("the box", position, options.color, options.edge);
    require_size("the box", size);
    require_size("the box", {options.radius, options.edge_width});
    require_size("the box", glm::vec2(options.blur));
    state().use_solid();
    state().screen.add_box(position, size, options);
}

void Overlay::set_clip(const std::optional<mingl::Rect>& rect) {
    require_size("the clip rectangle", rect.value_or(mingl::Rect()).size);
    state().screen.set_clip(rect);
}

void Overlay::image(const mingl::Image& image, glm::vec2 position, glm::vec2 size,
                    const OverlayImageOptions& options) {
    if (!image || image.is_cube()) {
        xcore::reject("an overlay cannot show an image that is empty or a cube map");
    }
    const auto entry = state().images.try_emplace(image.identity(), *state().device, image).first;
    this->image(entry->second, position, size, options);
}

void Overlay::image(const mingl::Texture& texture, glm::vec2 position, glm::vec2 size,
                    const OverlayImageOptions& options) {
    require_finite("the image", position, options.tint, options.uv_top_left,
                   options.uv_bottom_right);
    require_size("the image", size);
    require_size("the image's border", {options.slices.x, options.slices.y});
    require_size("the image's border", {options.slices.z, options.slices.w});
    require_size("the image's border", glm::vec2(options.slice_scale));
    state().screen.use({&texture, options.sampler});
    if (options.slices == glm::vec4(0.0F)) {
        state().screen.add_quad(position, size, options.tint, options.uv_top_left,
                                options.uv_bottom_right);
    } else {
        state().screen.add_nine_slices(position, size, texture.size(), options);
    }
}

void Overlay::line(glm::vec2 from, glm::vec2 to, const glm::vec4& color, float width) {
    require_finite("the line", from, to, color);
    require_size("the line", glm::vec2(width));
    state().use_solid();
    state().screen.add_line({from, 0.0F}, {to, 0.0F}, color, width);
}

void Overlay::world_line(const glm::vec3& from, const glm::vec3& to,
                         const WorldLineOptions& options) {
    require_finite("the line", from, to, options.color);
    require_size("the line", glm::vec2(options.width));
    state().lines.push_back({from, to, options});
}

void Overlay::world_box(const xcore::Aabb& box, const WorldLineOptions& options,
                        const xcore::Affine& matrix) {
    if (box.empty()) {
        return;
    }
    // Each bit of a corner's number chooses the upper end of an axis.
    std::array<glm::vec3, 8> corners{};
    for (unsigned index = 0; index < corners.size(); ++index) {
        const glm::bvec3 upper(index & 1U, index & 2U, index & 4U);
        corners[index] = xcore::transform_point(matrix, glm::mix(box.lower, box.upper, upper));
        require_finite("the box", corners[index]);
    }
    for (unsigned index = 0; index < corners.size(); ++index) {
        for (const unsigned bit : {1U, 2U, 4U}) {
            if ((index & bit) == 0) {
                world_line(corners[index], corners[index | bit], options);
            }
        }
    }
}

void Overlay::world_axes(const xcore::Affine& matrix, float length,
                         const WorldLineOptions& options) {
    require_finite("the matrix of the axes", matrix.rows[0], matrix.rows[1], matrix.rows[2]);
    require_size("an axis", glm::vec2(length));
    for (int axis = 0; axis < 3; ++axis) {
        const float scale = glm::length(matrix.column(axis));
        WorldLineOptions colored = options;
        colored.color[(axis + 1) % 3] = 0.0F;
        colored.color[(axis + 2) % 3] = 0.0F;
        if (scale > 0.0F) {
            world_line(matrix.position(), matrix.position() + matrix.column(axis) / scale * length,
                       colored);
        }
    }
}

std::size_t Overlay::draw(const OverlayView& view) {
    const xcore::ProfileScope scope("Overlay");
    State& self = state();
    const std::uint64_t before = self.device->stats().draw_calls;
    try {
        self.paint(view);
    } catch (...) {
        self.forget();
        throw;
    }
    self.forget();
    return self.device->stats().draw_calls - before;
}

}  // namespace xgfx

#include "overlay/glyph_atlas.hpp"

#include "overlay/fonts/typesetter.hpp"

namespace xgfx::detail {
namespace {

// Cells start on this grid and have a clear margin, so that mip levels do not mix two glyphs.
constexpr int grid = 4;
constexpr int margin = 2;
constexpr int solid_side = 8;
constexpr std::size_t shortest_life = 64;  // In draws.
constexpr std::size_t most_pages = 32;

// Where the CPU makes the mip levels, each new glyph costs a whole page's worth of work.
int page_side(const mingl::Caps& caps) {
    return std::min(caps.is_native(mingl::Feature::mipmap_generation) ? 1024 : 512,
                    static_cast<int>(std::bit_floor<unsigned>(caps.max_texture_size)));
}

}  // namespace

GlyphAtlas::GlyphAtlas(mingl::Device& device) : device_(&device), side_(page_side(device.caps())) {}

const AtlasGlyph& GlyphAtlas::glyph(const Font& font, char32_t character, int size, int phase) {
    auto& glyphs = fonts_[Typesetter::identity(font)];
    const std::uint64_t key =
        std::uint64_t{character} << 16U | static_cast<std::uint64_t>(size * glyph_phases + phase);
    auto found = glyphs.find(key);
    if (found == glyphs.end()) {
        const float shift = static_cast<float>(phase) / glyph_phases;
        const GlyphBitmap bitmap =
            Typesetter::rasterize(font, character, static_cast<float>(size), shift);
        found = glyphs.emplace(key, bitmap.coverage.empty() ? AtlasGlyph() : add(bitmap)).first;
    }
    return found->second;
}

const mingl::Texture& GlyphAtlas::solid(const mingl::Texture* wanted) {
    for (const Page& page : pages_) {
        if (&page.texture == wanted) {
            return page.texture;
        }
    }
    if (pages_.empty()) {
        add_page();
    }
    return pages_.front().texture;
}

void GlyphAtlas::add_page() {
    Page page{mingl::Texture(*device_, glm::ivec2(side_), mingl::PixelFormat::rgba8)};
    page.alpha.resize(static_cast<std::size_t>(side_) * side_);
    for (int y = 0; y < solid_side; ++y) {
        std::fill_n(&page.alpha[static_cast<std::size_t>(y) * side_], solid_side, UINT8_MAX);
    }
    page.changed_to = side_;
    page.shelves.push_back(
        {{solid_side + grid, 0}, {side_ - solid_side - grid, solid_side + grid}});
    pages_.push_back(std::move(page));
}

std::optional<glm::ivec2> GlyphAtlas::find_room(Page& page, glm::ivec2 size) const {
    auto shelf = std::ranges::find_if(page.shelves, [size](const mingl::Rect& free) {
        return free.size.x >= size.x && free.size.y >= size.y && free.size.y <= size.y * 3 / 2;
    });
    if (shelf == page.shelves.end()) {
        const int top = page.shelves.back().position.y + page.shelves.back().size.y;
        if (top + size.y > side_) {
            return std::nullopt;
        }
        shelf = page.shelves.insert(shelf, {{0, top}, {side_, size.y}});
    }
    const glm::ivec2 corner = shelf->position;
    shelf->position.x += size.x;
    shelf->size.x -= size.x;
    return corner;
}

AtlasGlyph GlyphAtlas::add(const GlyphBitmap& bitmap) {
    // A glyph too large even for an empty page loses its right or its bottom.
    const glm::ivec2 ink = glm::min(bitmap.size, side_ - solid_side - grid - 2 * margin);
    const glm::ivec2 size = ink + 2 * margin;
    const glm::ivec2 cell = (size + grid - 1) / grid * grid;
    auto corner = pages_.empty() ? std::nullopt : find_room(pages_.back(), cell);
    if (!corner) {
        add_page();
        corner = find_room(pages_.back(), cell);
    }

    Page& page = pages_.back();
    const glm::ivec2 start = corner.value_or(glm::ivec2(0));
    for (int y = 0; y < ink.y; ++y) {
        const int place = (start.y + margin + y) * side_ + start.x + margin;
        std::copy_n(&bitmap.coverage[static_cast<std::size_t>(y) * bitmap.size.x], ink.x,
                    &page.alpha[place]);
    }
    page.changed_from = std::min(page.changed_from, start.y);
    page.changed_to = std::max(page.changed_to, start.y + cell.y);
    const auto side = static_cast<float>(side_);
    return {&page.texture, bitmap.offset - margin, size, glm::vec2(start) / side,
            glm::vec2(start + size) / side};
}

void GlyphAtlas::upload() {
    for (Page& page : pages_) {
        const int rows = page.changed_to - page.changed_from;
        if (rows <= 0) {
            continue;
        }
        // Four channels, since the fixed tier cannot turn red into alpha.
        const std::size_t first = static_cast<std::size_t>(page.changed_from) * side_;
        std::vector<std::uint8_t> texels(std::size_t{4} * rows * side_, UINT8_MAX);
        for (std::size_t index = 0; index < texels.size() / 4; ++index) {
            texels[4 * index + 3] = page.alpha[first + index];
        }
        page.texture.update({{0, page.changed_from}, {side_, rows}}, xcore::bytes_of(texels));
        page.changed_from = side_;
        page.changed_to = 0;
    }
}

// Filling up again at once shows that the glyphs are all in use, so the limit rises instead.
void GlyphAtlas::trim() {
    ++draws_;
    if (pages_.size() <= page_limit_) {
        return;
    }
    if (draws_ < shortest_life && page_limit_ < most_pages) {
        page_limit_ *= 2;
        return;
    }
    fonts_.clear();
    pages_.clear();
    draws_ = 0;
}

}  // namespace xgfx::detail

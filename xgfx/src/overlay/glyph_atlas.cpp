#include "overlay/glyph_atlas.hpp"

namespace xgfx::detail {
namespace {

// Cells start on this grid and have a clear margin, so that mip levels do not mix two glyphs.
constexpr int grid = 4;
constexpr int margin = 2;
constexpr int solid_side = 8;
constexpr std::size_t shortest_life = 64;  // In draws.
constexpr std::size_t mebitexel = std::size_t{1} << 20U;
constexpr std::size_t most_texels = 32 * mebitexel;
constexpr int first_page_side = 512;
constexpr int largest_cell = 1024;

// Where the CPU makes the mip levels, each new glyph costs a whole page's worth of work.
int largest_page_side(const mingl::Caps& caps) {
    return std::min(caps.is_native(mingl::Feature::mipmap_generation) ? 4096 : 1024,
                    static_cast<int>(std::bit_floor<unsigned>(caps.max_texture_size)));
}

// Any page has room for this much beside its solid corner.
int largest_ink(int page_side) {
    return std::min(page_side, largest_cell) - solid_side - grid - 2 * margin;
}

}  // namespace

GlyphAtlas::GlyphAtlas(mingl::Device& device)
    : device_(&device),
      largest_side_(largest_page_side(device.caps())),
      texel_limit_((largest_side_ > largest_cell ? 4 : 1) * mebitexel) {}

const AtlasGlyph& GlyphAtlas::glyph(const Typeface& typeface, std::uint32_t index, int size,
                                    int phase) {
    const std::uint64_t key = std::uint64_t{typeface.id()} << 32U | (index & 0xFFFFU) << 16U |
                              static_cast<std::uint64_t>(size * glyph_phases + phase);
    auto found = glyphs_.find(key);
    if (found == glyphs_.end()) {
        const float shift = static_cast<float>(phase) / glyph_phases;
        const GlyphBitmap bitmap =
            typeface.rasterize(index, size, shift, largest_ink(largest_side_));
        found = glyphs_.emplace(key, bitmap.coverage.empty() ? AtlasGlyph() : add(bitmap)).first;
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
    const int side = std::min(first_page_side, largest_side_);
    Page page{mingl::Texture(*device_, glm::ivec2(side), mingl::PixelFormat::rgba8),
              glm::ivec2(side)};
    page.alpha.resize(static_cast<std::size_t>(side) * side);
    for (int y = 0; y < solid_side; ++y) {
        std::fill_n(&page.alpha[static_cast<std::size_t>(y) * side], solid_side, UINT8_MAX);
    }
    page.changed_to = side;
    page.shelves.push_back({{solid_side + grid, 0}, solid_side + grid});
    pages_.push_back(std::move(page));
}

std::optional<glm::ivec2> GlyphAtlas::Page::find_room(glm::ivec2 cell) {
    auto shelf = std::ranges::find_if(shelves, [&](const Shelf& each) {
        return each.free.x + cell.x <= size.x && each.height >= cell.y &&
               each.height <= cell.y * 3 / 2;
    });
    if (shelf == shelves.end()) {
        const int top = shelves.back().free.y + shelves.back().height;
        if (top + cell.y > size.y || cell.x > size.x) {
            return std::nullopt;
        }
        shelf = shelves.insert(shelf, {{0, top}, cell.y});
    }
    const glm::ivec2 corner = shelf->free;
    shelf->free.x += cell.x;
    return corner;
}

void GlyphAtlas::Page::grow() {
    const glm::ivec2 larger = size * (size.y > size.x ? glm::ivec2(2, 1) : glm::ivec2(1, 2));
    std::vector<std::uint8_t> moved(static_cast<std::size_t>(larger.x) * larger.y);
    for (int y = 0; y < size.y; ++y) {
        std::copy_n(&alpha[static_cast<std::size_t>(y) * size.x], size.x,
                    &moved[static_cast<std::size_t>(y) * larger.x]);
    }
    alpha = std::move(moved);
    size = larger;
    changed_from = 0;
    changed_to = size.y;
}

// The room is on the last page.
glm::ivec2 GlyphAtlas::make_room(glm::ivec2 cell) {
    while (true) {
        if (const auto corner = pages_.empty() ? std::nullopt : pages_.back().find_room(cell)) {
            return *corner;
        }
        if (pages_.empty() || pages_.back().size.x == largest_side_) {
            add_page();
        } else {
            pages_.back().grow();
        }
    }
}

AtlasGlyph GlyphAtlas::add(const GlyphBitmap& bitmap) {
    const glm::ivec2 ink = glm::min(bitmap.size, largest_ink(largest_side_));
    const glm::ivec2 size = ink + 2 * margin;
    const glm::ivec2 cell = (size + grid - 1) / grid * grid;
    const glm::ivec2 start = make_room(cell);

    Page& page = pages_.back();
    for (int y = 0; y < ink.y; ++y) {
        const int place = (start.y + margin + y) * page.size.x + start.x + margin;
        std::copy_n(&bitmap.coverage[static_cast<std::size_t>(y) * bitmap.size.x], ink.x,
                    &page.alpha[place]);
    }
    page.changed_from = std::min(page.changed_from, start.y);
    page.changed_to = std::max(page.changed_to, start.y + cell.y);
    return {&page.texture, (bitmap.offset - margin) * bitmap.scale, size * bitmap.scale, start,
            start + size};
}

void GlyphAtlas::upload() {
    for (Page& page : pages_) {
        const int rows = page.changed_to - page.changed_from;
        if (rows <= 0) {
            continue;
        }
        if (page.texture.size() != page.size) {
            page.texture = mingl::Texture(*device_, page.size, mingl::PixelFormat::rgba8);
        }
        // Four channels, since the fixed tier cannot turn red into alpha.
        const std::size_t first = static_cast<std::size_t>(page.changed_from) * page.size.x;
        std::vector<std::uint8_t> texels(std::size_t{4} * rows * page.size.x, UINT8_MAX);
        for (std::size_t index = 0; index < texels.size() / 4; ++index) {
            texels[4 * index + 3] = page.alpha[first + index];
        }
        page.texture.update({{0, page.changed_from}, {page.size.x, rows}}, xcore::bytes_of(texels));
        page.changed_from = page.size.y;
        page.changed_to = 0;
    }
}

// Filling up again at once shows that the glyphs are all in use, so the limit rises instead.
void GlyphAtlas::trim() {
    ++draws_;
    std::size_t texels = 0;
    for (const Page& page : pages_) {
        texels += page.alpha.size();
    }
    if (texels <= texel_limit_) {
        return;
    }
    if (draws_ < shortest_life && texel_limit_ < most_texels) {
        texel_limit_ *= 2;
        return;
    }
    glyphs_.clear();
    pages_.clear();
    draws_ = 0;
}

}  // namespace xgfx::detail

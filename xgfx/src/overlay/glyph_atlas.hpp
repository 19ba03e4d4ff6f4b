#pragma once

#include <xgfx/font.hpp>

#include <mingl/texture.hpp>

#include "overlay/fonts/glyph_bitmap.hpp"

#include <deque>
#include <map>
#include <unordered_map>

namespace xgfx::detail {

/// A glyph can start at this many places within a pixel.
inline constexpr int glyph_phases = 4;

struct AtlasGlyph {
    const mingl::Texture* texture = nullptr;  ///< Null if the glyph is blank.
    glm::vec2 offset{0.0F};                   ///< From the pen to the top left corner.
    glm::vec2 size{0.0F};
    glm::vec2 uv_top_left{0.0F};
    glm::vec2 uv_bottom_right{0.0F};
};

/// Pages of white texels with glyphs in their alpha, each drawn when it is first asked for.
class GlyphAtlas {
public:
    explicit GlyphAtlas(mingl::Device& device);

    /// `size` is from 1 to 128.
    [[nodiscard]] const AtlasGlyph& glyph(const Font& font, char32_t character, int size,
                                          int phase);

    /// A page, which is opaque round UV (0, 0), so that fills need no draw of their own.
    /// It is `wanted` if that is one.
    [[nodiscard]] const mingl::Texture& solid(const mingl::Texture* wanted = nullptr);

    /// Sends new glyphs to the GPU.
    void upload();
    /// Follows each draw. If too many pages have piled up, all that was handed out goes.
    void trim();

private:
    struct Page {
        mingl::Texture texture;
        std::vector<std::uint8_t> alpha{};
        int changed_from = 0;  // Rows.
        int changed_to = 0;
        std::vector<mingl::Rect> shelves{};  // The free part of each row of glyphs.
    };

    void add_page();
    [[nodiscard]] std::optional<glm::ivec2> find_room(Page& page, glm::ivec2 size) const;
    [[nodiscard]] AtlasGlyph add(const GlyphBitmap& bitmap);

    mingl::Device* device_;
    int side_;
    std::deque<Page> pages_;
    std::size_t page_limit_ = 4;
    std::size_t draws_ = 0;  // Since it last started anew.
    std::map<std::weak_ptr<const void>, std::unordered_map<std::uint64_t, AtlasGlyph>,
             std::owner_less<>>
        fonts_;
};

}  // namespace xgfx::detail

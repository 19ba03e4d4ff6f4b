#pragma once

#include <mingl/texture.hpp>

#include "overlay/fonts/typeface.hpp"

#include <deque>
#include <unordered_map>

namespace xgfx::detail {

/// A glyph can start at this many places within a pixel.
inline constexpr int glyph_phases = 4;

struct AtlasGlyph {
    const mingl::Texture* texture = nullptr;  ///< Null if the glyph is blank.
    glm::vec2 offset{0.0F};                   ///< From the pen to the top left corner.
    glm::vec2 size{0.0F};
    glm::vec2 first_texel{0.0F};  ///< Not UVs, since the page may grow before it is drawn.
    glm::vec2 end_texel{0.0F};
};

/// Pages of white texels with glyphs in their alpha, each drawn when it is first asked for.
/// Glyphs are packed on shelves. A page doubles as it fills, so that one draw call can show
/// thousands of glyphs, and another is begun only when it can grow no more.
class GlyphAtlas {
public:
    explicit GlyphAtlas(mingl::Device& device);

    /// `size` is from 1 to 128. The result lasts until `trim`.
    [[nodiscard]] const AtlasGlyph& glyph(const Typeface& typeface, std::uint32_t index, int size,
                                          int phase);

    [[nodiscard]] std::size_t page_count() const { return pages_.size(); }
    [[nodiscard]] const mingl::Texture& page(std::size_t index) const {
        return pages_[index].texture;
    }

    /// A page, which is opaque round UV (0, 0), so that fills need no draw of their own.
    /// It is `wanted` if that is one.
    [[nodiscard]] const mingl::Texture& solid(const mingl::Texture* wanted = nullptr);

    /// Sends new glyphs to the GPU.
    void upload();
    /// Follows each draw. If too many glyphs have piled up, all that was handed out goes.
    void trim();

private:
    struct Shelf {
        glm::ivec2 free;  // The top left corner of its free part.
        int height;
    };
    struct Page {
        mingl::Texture texture;  // It takes on `size` in `upload`.
        glm::ivec2 size;
        std::vector<std::uint8_t> alpha{};
        int changed_from = 0;  // Rows.
        int changed_to = 0;
        std::vector<Shelf> shelves{};

        [[nodiscard]] std::optional<glm::ivec2> find_room(glm::ivec2 cell);
        void grow();
    };

    void add_page();
    [[nodiscard]] glm::ivec2 make_room(glm::ivec2 cell);
    [[nodiscard]] AtlasGlyph add(const GlyphBitmap& bitmap);

    mingl::Device* device_;
    int largest_side_;
    std::deque<Page> pages_;
    std::size_t texel_limit_;
    std::size_t draws_ = 0;  // Since it last started anew.
    std::unordered_map<std::uint64_t, AtlasGlyph> glyphs_;
};

}  // namespace xgfx::detail

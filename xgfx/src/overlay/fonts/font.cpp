#include <xgfx/font.hpp>

#include <xcore/detail/file_limit.hpp>
#include <xcore/files/files.hpp>
#include <xcore/files/search_paths.hpp>

#include "overlay/fonts/stroke_font.hpp"
#include "overlay/fonts/true_type.hpp"
#include "overlay/fonts/typesetter.hpp"

namespace xgfx {

using namespace detail;

namespace {

float checked(float size) {
    if (!std::isfinite(size) || size < 0.0F) {
        xcore::reject("the size of text cannot be ", size);
    }
    return size;
}

}  // namespace

Font::Font(xcore::ByteView bytes) : file_(std::make_shared<const TrueType>(bytes)) {}

glm::vec2 Font::measure(std::string_view text, float size) const {
    const float height = line_height(size);
    glm::vec2 extent(0.0F);
    for_each_line(text, [&](std::string_view line) {
        extent = {std::max(extent.x, Typesetter(*this, line).finish() * size), extent.y + height};
    });
    return extent;
}

float Font::line_height(float size) const {
    return checked(size) * (file_ ? file_->line_height() : stroke_font::line_height);
}

float Font::baseline(float size) const {
    return checked(size) * (file_ ? file_->baseline() : stroke_font::baseline);
}

bool Font::has(char32_t character) const {
    return file_ ? file_->glyph_of(character) != 0 : stroke_font::has(character);
}

Font load_font(const std::filesystem::path& path) {
    constexpr std::size_t max_file_size = std::size_t{256} << 20U;
    const xcore::Bytes bytes =
        xcore::detail::read_file_up_to(xcore::SearchPaths::standard().locate(path), max_file_size);
    return xcore::with_context(xcore::to_utf8(path), [&bytes] { return Font(bytes); });
}

}  // namespace xgfx

#include <xgfx/font.hpp>
#include <xgfx/text_layout.hpp>

#include <xcore/detail/file_limit.hpp>
#include <xcore/files/files.hpp>
#include <xcore/files/search_paths.hpp>

#include "overlay/fonts/font_container.hpp"

namespace xgfx {

using namespace detail;

namespace {

using TypefaceList = std::vector<std::shared_ptr<const Typeface>>;

float checked(float size) {
    if (!std::isfinite(size) || size < 0.0F) {
        xcore::reject("the size of text cannot be ", size);
    }
    return size;
}

}  // namespace

Font::Font(xcore::ByteView bytes)
    : typefaces_(std::make_shared<const TypefaceList>(1, read_typeface(bytes))) {}

Font Font::with_fallback(const Font& fallback) const {
    TypefaceList list;
    for (const Font* font : {this, &fallback}) {
        for (const auto& typeface : FontAccess::typefaces(*font)) {
            if (std::ranges::find(list, typeface) == list.end()) {
                list.push_back(typeface);
            }
        }
    }
    Font both;
    both.typefaces_ = std::make_shared<const TypefaceList>(std::move(list));
    return both;
}

glm::vec2 Font::measure(std::string_view text, float size) const {
    return measure_text(text, {.size = size, .font = *this});
}

float Font::line_height(float size) const {
    return checked(size) * FontAccess::typefaces(*this).front()->line_height();
}

float Font::baseline(float size) const {
    return checked(size) * FontAccess::typefaces(*this).front()->baseline();
}

bool Font::has(char32_t character) const {
    return std::ranges::any_of(FontAccess::typefaces(*this),
                               [character](const auto& each) { return each->has(character); });
}

Font load_font(const std::filesystem::path& path) {
    const xcore::Bytes bytes = xcore::detail::read_file_up_to(
        xcore::SearchPaths::standard().locate(path), largest_font_file);
    return xcore::with_context(xcore::to_utf8(path), [&bytes] { return Font(bytes); });
}

}  // namespace xgfx

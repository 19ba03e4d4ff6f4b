#include <mingl/image_files.hpp>

#include "support/catch.hpp"
#include "support/drawing.hpp"

using namespace mingl;

TEST_CASE("A saved PNG loads with the same pixels, top row first") {
    const test::TempFolder folder;
    const Image image = test::image_of({1, 2}, {0xFF000080, 0x0033FFFF});
    save_png(image, folder.path() / "ünï code.png");
    const Image loaded = load_image(folder.path() / "ünï code.png", {.is_color = false});
    CHECK(loaded.format() == PixelFormat::rgba8);
    CHECK(std::ranges::equal(loaded.pixels(), image.pixels()));
    CHECK(loaded.pixel({0, 1}) == glm::vec4(0.0F, 0.2F, 1.0F, 1.0F));
}

TEST_CASE("A missing, truncated or oversized image is refused by name") {
    const xcore::Bytes png =
        encode_png(test::image_of({8, 8}, std::vector<std::uint32_t>(64, 0x12345678)));
    CHECK_ERROR(load_image("nowhere.png"), not_found, "nowhere.png");
    for (const std::size_t length : {std::size_t{0}, std::size_t{20}, png.size() - 20}) {
        CHECK_ERROR(decode_image(std::span(png).first(length), "cut.png"), bad_data, "cut.png");
    }
    CHECK_ERROR(decode_image(xcore::bytes_of(std::string_view("P5 20000 20000 255 x")), "huge.pgm"),
                too_large, "20000 x 20000");
    CHECK_ERROR(Image({2, 2}, PixelFormat::rgba8, xcore::Bytes(15)), invalid_argument, "not 15");
}

TEST_CASE("srgb() undoes the curve of a paint program's colour") {
    CHECK_NEAR(srgb(0xFF8000, 0.5F), glm::vec4(1.0F, 0.21586F, 0.0F, 0.5F), 1e-5F);
    CHECK(linear_to_srgb(0.5F) == Approx(0.735357F));
}

// Colours, images, their files and their processing. None of it needs a context.

#include <mingl/mingl.hpp>
#include <xcore/xcore.hpp>

#include "compat/check.hpp"
#include "compat/pictures.hpp"

#include <algorithm>

using namespace compat;
using mingl::PixelFormat;

TEST_CASE("Colours are linear") {
    CHECK_CLOSE(mingl::srgb(0xFF8000), glm::vec4(1, 0.216F, 0, 1));
}

TEST_CASE("An image has its top row first") {
    const mingl::Image image({1, 2}, PixelFormat::r8, {std::byte{255}, std::byte{0}});
    CHECK((image.pixel({0, 0}) == red && image.pixel({0, 1}) == black));
}

TEST_CASE("PNG files are colour unless said otherwise") {
    const test::TempFolder folder;
    const mingl::ImageOptions as_data{.is_color = false};
    mingl::save_png(image_of(green), folder.path() / "green.png");
    const mingl::Image loaded = mingl::load_image(folder.path() / "green.png");
    CHECK((loaded.format() == PixelFormat::srgba8 && middle_of(loaded) == green));
    CHECK(mingl::load_image(folder.path() / "green.png", as_data).format() == PixelFormat::rgba8);

    CHECK_REFUSED(mingl::load_image(folder.path() / "gone.png"));
}

TEST_CASE("DDS files keep their format and levels") {
    const test::TempFolder folder;
    const mingl::Image packed =
        mingl::convert(mingl::with_mipmaps(image_of(red)), PixelFormat::dxt5_srgb);
    mingl::save_dds(packed, folder.path() / "red.dds");
    const mingl::Image loaded = mingl::load_image(folder.path() / "red.dds");
    CHECK((loaded.format() == PixelFormat::dxt5_srgb && loaded.levels() == 3));
    CHECK(std::ranges::equal(loaded.pixels(2), packed.pixels(2)));
}

TEST_CASE("Images are compressed at either quality on a thread pool") {
    xcore::ThreadPool pool(2);
    for (const mingl::Quality quality : {mingl::Quality::fast, mingl::Quality::best}) {
        const mingl::Image packed = mingl::convert(image_of(blue), PixelFormat::dxt1,
                                                   {.quality = quality, .thread_pool = &pool});
        CHECK(packed.format() == PixelFormat::dxt1);
        CHECK_CLOSE(middle_of(mingl::convert(packed, PixelFormat::rgba32f)), blue, 0.05F);
    }
}

TEST_CASE("Images are resized and given levels") {
    const mingl::Image wide = mingl::resized(image_of(green), {8, 2});
    CHECK(wide.size() == glm::ivec2(8, 2));
    CHECK_CLOSE(middle_of(wide), green, 0.01F);
    const mingl::Image chain = mingl::with_mipmaps(
        wide, {.alpha_cutoff = 0.5F, .normal_map = false, .alpha_is_opacity = true});
    CHECK((chain.levels() == 4 && chain.size(2) == glm::ivec2(2, 1)));
}

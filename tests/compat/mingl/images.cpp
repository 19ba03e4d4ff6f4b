// Colours, images, their files and their processing. None of it needs a context.

#include <mingl/color.hpp>
#include <mingl/image.hpp>
#include <mingl/image_files.hpp>
#include <mingl/image_processing.hpp>
#include <xcore/bytes.hpp>
#include <xcore/thread_pool.hpp>

#include "../check.hpp"
#include "../pictures.hpp"

#include <algorithm>
#include <array>
#include <memory>
#include <string_view>
#include <utility>

using namespace compat;
using mingl::PixelFormat;

namespace {

struct FormatFacts {
    mingl::PixelFormat format;
    std::string_view name;
    std::size_t bytes_of_16_pixels;
};

constexpr auto plain_formats = std::to_array<FormatFacts>({
    {PixelFormat::r8, "r8", 16},
    {PixelFormat::rg8, "rg8", 32},
    {PixelFormat::rgba8, "rgba8", 64},
    {PixelFormat::srgba8, "srgba8", 64},
    {PixelFormat::rgba16f, "rgba16f", 128},
    {PixelFormat::rgba32f, "rgba32f", 256},
    {PixelFormat::r16, "r16", 32},
    {PixelFormat::rgba16, "rgba16", 128},
    {PixelFormat::r32f, "r32f", 64},
    {PixelFormat::depth, "depth", 64},
});

constexpr auto compressed_formats = std::to_array<FormatFacts>({
    {PixelFormat::dxt1, "dxt1", 8},
    {PixelFormat::dxt1_srgb, "dxt1_srgb", 8},
    {PixelFormat::dxt1a, "dxt1a", 8},
    {PixelFormat::dxt1a_srgb, "dxt1a_srgb", 8},
    {PixelFormat::dxt3, "dxt3", 16},
    {PixelFormat::dxt3_srgb, "dxt3_srgb", 16},
    {PixelFormat::dxt5, "dxt5", 16},
    {PixelFormat::dxt5_srgb, "dxt5_srgb", 16},
    {PixelFormat::dxt5nm, "dxt5nm", 16},
    {PixelFormat::bc4, "bc4", 8},
    {PixelFormat::bc5, "bc5", 16},
    {PixelFormat::bc7, "bc7", 16},
    {PixelFormat::bc7_srgb, "bc7_srgb", 16},
});

void check_facts(const FormatFacts& facts, bool compressed) {
    CHECK(mingl::to_string(facts.format) == facts.name);
    CHECK(mingl::byte_size(facts.format, {4, 4}) == facts.bytes_of_16_pixels);
    CHECK(mingl::is_compressed(facts.format) == compressed);
    CHECK(mingl::is_srgb(facts.format) == (facts.name.find("srgb") != std::string_view::npos));
}

}  // namespace

CASE(colours_are_linear) {
    CHECK_CLOSE(mingl::srgb(0xFF8000), glm::vec4(1, 0.216F, 0, 1));
    CHECK_CLOSE(mingl::srgb(0x0000FF, 0.5F), glm::vec4(0, 0, 1, 0.5F));
    CHECK_CLOSE(mingl::srgb_to_linear(0.5F), 0.214F);
    CHECK_CLOSE(mingl::linear_to_srgb(0.5F), 0.735F);
}

CASE(each_format_has_its_name_and_size) {
    for (const FormatFacts& facts : plain_formats) {
        check_facts(facts, false);
    }
    for (const FormatFacts& facts : compressed_formats) {
        check_facts(facts, true);
    }
    CHECK(mingl::byte_size(PixelFormat::dxt1, {5, 1}) == 16);
    CHECK(mingl::full_level_count({8, 3}) == 4);
    static_assert(mingl::max_image_size >= 16384);
}

CASE(an_image_has_its_top_row_first) {
    mingl::Image image;
    CHECK(!image);
    image = mingl::Image({1, 2}, PixelFormat::r8, {std::byte{255}, std::byte{0}});
    CHECK(image && image.format() == PixelFormat::r8 && image.size() == glm::ivec2(1, 2));
    CHECK(image.levels() == 1 && image.faces() == 1 && !image.is_cube());
    CHECK(image.pixel({0, 0}) == red && image.pixel({0, 1}) == black && image.pixels().size() == 2);
    CHECK_THROWS(image.pixel({1, 0}));
    CHECK_THROWS(mingl::Image({2, 2}, PixelFormat::r8, xcore::Bytes(3)));
}

CASE(copies_of_an_image_share_an_identity) {
    mingl::Image image = image_of(red);
    const std::weak_ptr<const void> identity = image.identity();
    mingl::Image copy = image;
    image = copy;
    mingl::Image moved(std::move(copy));
    CHECK(moved.identity().lock() == identity.lock());
    image = {};
    CHECK(!identity.expired());
    moved = {};
    CHECK(identity.expired());
}

CASE(a_cube_has_every_level_of_one_face_and_then_of_the_next) {
    xcore::Bytes bytes(30);
    bytes[9] = std::byte{7};
    const mingl::Image cube(
        mingl::ImageDesc{.size = {2, 2}, .format = PixelFormat::r8, .levels = 2, .cube = true},
        bytes);
    CHECK(cube.is_cube() && cube.faces() == 6 && cube.size(1) == glm::ivec2(1));
    CHECK(cube.pixels(1, 1)[0] == std::byte{7});

    const mingl::Image side = image_of(blue);
    const mingl::Image joined = mingl::make_cube({side, side, image_of(red), side, side, side});
    CHECK(std::ranges::equal(joined.pixels(0, 2), pixels_of(red, 16)));
}

CASE(png_files_are_colour_unless_said_otherwise) {
    const mingl::ImageOptions as_data{.is_color = false, .keep_16_bits = false};
    mingl::save_png(image_of(green), scratch("green.png"));
    const mingl::Image loaded = mingl::load_image(scratch("green.png"));
    CHECK(loaded.format() == PixelFormat::srgba8 && middle_of(loaded) == green);
    CHECK(mingl::load_image(scratch("green.png"), as_data).format() == PixelFormat::rgba8);

    const xcore::Bytes file = mingl::encode_png(loaded);
    CHECK(xcore::text_of(file).substr(1, 3) == "PNG");
    CHECK(middle_of(mingl::decode_image(file, "memory")) == green);
    CHECK(mingl::decode_image(file, "memory", as_data).format() == PixelFormat::rgba8);
    CHECK_THROWS(mingl::decode_image(xcore::ByteView(file).first(20), "a stump"));
    CHECK_FAILS(not_found, mingl::load_image(scratch("gone.png")));
}

CASE(dds_files_keep_their_format_and_levels) {
    const mingl::Image packed =
        mingl::convert(mingl::with_mipmaps(image_of(red)), PixelFormat::dxt5_srgb);
    mingl::save_dds(packed, scratch("red.dds"));
    const mingl::Image loaded = mingl::load_image(scratch("red.dds"));
    CHECK(loaded.format() == PixelFormat::dxt5_srgb && loaded.levels() == 3);
    CHECK(std::ranges::equal(loaded.pixels(2), packed.pixels(2)));
    CHECK(xcore::text_of(mingl::encode_dds(packed)).starts_with("DDS "));
}

CASE(compression_tells_of_its_progress) {
    xcore::ThreadPool pool(2);
    for (const mingl::Quality quality : {mingl::Quality::fast, mingl::Quality::best}) {
        float done = 0;
        const mingl::ConvertOptions options{.quality = quality,
                                            .thread_pool = &pool,
                                            .progress = [&done](float share) { done = share; }};
        const mingl::Image packed = mingl::convert(image_of(blue), PixelFormat::dxt1, options);
        CHECK(packed.format() == PixelFormat::dxt1 && done > 0 && done <= 1);
        CHECK_CLOSE(middle_of(mingl::convert(packed, PixelFormat::rgba32f)), blue, 0.05F);
    }
}

CASE(images_are_resized_and_given_levels) {
    const mingl::Image wide = mingl::resized(image_of(green), {8, 2});
    CHECK(wide.size() == glm::ivec2(8, 2));
    CHECK_CLOSE(middle_of(wide), green, 0.01F);
    const mingl::Image chain = mingl::with_mipmaps(
        wide,
        mingl::MipmapOptions{.alpha_cutoff = 0.5F, .normal_map = false, .alpha_is_opacity = true});
    CHECK(chain.levels() == 4 && chain.size(2) == glm::ivec2(2, 1));
}

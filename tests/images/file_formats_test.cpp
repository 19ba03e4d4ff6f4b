#include <xcore/files/files.hpp>

#include "import/refusal.hpp"
#include "pictures.hpp"
#include "sample_images.hpp"

#include <atomic>
#include <fstream>
#include <thread>

using namespace mingl;
using namespace std::string_literals;
using enum PixelFormat;
using xcore::concat;

namespace {

Image read_sample(const std::string& file, const ImageOptions& options = {}) {
    return decode_image(xcore::bytes_of(file), "sample", options);
}

std::string png_text(const Image& image) {
    return std::string(xcore::text_of(encode_png(image)));
}

// What ImageMagick makes of `picture`, with `arguments` that end in the format's name.
std::string magick_file(const Image& picture, std::string_view arguments) {
    const test::TempFolder folder;
    save_png(picture, folder.path() / "in.png");
    const test::Outcome outcome = test::run(
        concat("cd '", folder.path().string(), "' && convert in.png ", arguments, ":out"));
    INFO(outcome.errors);
    REQUIRE(outcome.exit_code == 0);
    return std::string(xcore::text_of(xcore::read_file(folder.path() / "out")));
}

void check_every_cut_is_refused(const std::string& file) {
    for (std::size_t length = 12; length < file.size(); ++length) {
        CAPTURE(length);
        CHECK(test::error_from([&] { read_sample(file.substr(0, length)); }).code ==
              xcore::ErrorCode::bad_data);
    }
}

std::string radiance_header(std::string_view resolution) {
    return concat("#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n", resolution, "\n");
}

glm::ivec4 rgbe_pattern(int x, int y) {
    return {128 + x, 200, 10 * y, 120 + 15 * y};
}

}  // namespace

TEST_CASE("a lossless WebP file gives its pixels, and a lossy one nearly") {
    const Image picture = test::paint({37, 21}, [](int x, int y) {
        return glm::ivec4(60 + 3 * x, 40 + 4 * y, 200 - x - y, 255 - 2 * x);
    });
    CHECK(test::same_pixels(read_sample(test::webp_file(picture)), picture));
    CHECK(read_sample(test::webp_file(picture)).format() == srgba8);
    CHECK(read_sample(test::webp_file(picture), {.is_color = false}).format() == rgba8);
    const Image lossy = read_sample(test::webp_file(picture, false));
    CHECK(test::psnr(lossy, picture, 0, 3) > 38.0);
    CHECK(test::bytes_at(lossy, {30, 5}).a == 195);
}

TEST_CASE("a plain WebP picture loads however small its file, up to a limit") {
    const Image dot = test::paint({1, 1}, [](int, int) { return glm::ivec4(9, 8, 7, 255); });
    // One colour takes no bits for each pixel, so only the size in the header has to change.
    const auto with_side = [file = test::webp_file(dot)](std::uint32_t side) {
        const std::array word{(side - 1) | (side - 1) << 14U};
        return std::string(file).replace(21, 4, xcore::text_of(xcore::bytes_of(word)));
    };
    CHECK(test::bytes_at(read_sample(with_side(2048)), {2047, 2047}) == glm::ivec4(9, 8, 7, 255));
    test::check_refusal([&] { read_sample(with_side(16'000)); }, "16000 x 16000");
}

TEST_CASE("a WebP file that is cut anywhere is refused") {
    check_every_cut_is_refused(test::webp_file(test::waves({9, 9}), GENERATE(true, false)));
}

TEST_CASE("all eight EXIF orientations come out as ImageMagick turns them") {
    const Image picture = test::paint(
        {7, 4}, [](int x, int y) { return glm::ivec4(30 * x, 60 * y, x * y * 10, 255); });
    const int orientation = GENERATE(1, 2, 3, 4, 5, 6, 7, 8);
    const auto names = std::to_array({"TopLeft", "TopRight", "BottomRight", "BottomLeft", "LeftTop",
                                      "RightTop", "RightBottom", "LeftBottom"});
    const std::string turn = concat("-orient ", names.at(orientation - 1), " -auto-orient PNG32");
    for (const std::string& plain :
         {test::jpeg_file(picture), png_text(picture), test::webp_file(picture)}) {
        CAPTURE(orientation, plain.substr(0, 4));
        const Image stored = read_sample(plain);
        const Image expected = read_sample(magick_file(stored, turn));
        CHECK(expected.size() == (orientation < 5 ? glm::ivec2(7, 4) : glm::ivec2(4, 7)));
        for (const std::endian order : {std::endian::big, std::endian::little}) {
            const std::string file = test::with_exif(plain, orientation, order);
            test::TempFolder folder;
            CHECK(test::same_pixels(load_image(folder.write("photo", file)), expected));
            CHECK(test::same_pixels(read_sample(file, {.apply_exif_orientation = false}), stored));
        }
    }
}

TEST_CASE("an EXIF orientation that makes no sense is ignored") {
    const Image picture = test::waves({7, 4});
    for (const int orientation : {0, 9, 65535}) {
        CHECK(test::same_pixels(read_sample(test::with_exif(png_text(picture), orientation)),
                                picture));
    }
}

TEST_CASE("a Radiance file gives floats, whether its scanlines are flat or packed") {
    const bool packed = GENERATE(false, true);
    const std::string header = GENERATE(radiance_header("-Y 4 +X 11"),
                                        "#?RGBE\r\n# Note\r\nGAMMA=1\r\n\r\n-Y 4 +X 11\r\n");
    const Image image = read_sample(header + test::rgbe_scanlines({11, 4}, rgbe_pattern, packed));
    REQUIRE(image.format() == rgba32f);
    REQUIRE(image.size() == glm::ivec2(11, 4));
    for (int index = 0; index < 44; ++index) {
        const glm::ivec4 stored = rgbe_pattern(index % 11, index / 11);
        CHECK(image.pixel({index % 11, index / 11}) ==
              glm::vec4(glm::vec3(stored) * std::ldexp(1.0F, stored.a - 136), 1.0F));
    }
    CHECK(image.pixel({0, 3}).g > 1e11F);
}

TEST_CASE("a Radiance file is made upright from any order of its scanlines") {
    const std::string data = test::rgbe_scanlines({3, 2}, rgbe_pattern, false);
    const Image usual = read_sample(radiance_header("-Y 2 +X 3") + data);
    // Where the first pixel of the file and the last of its first scanline are in the picture.
    const auto check = [&](std::string_view resolution, glm::ivec2 first, glm::ivec2 last) {
        const Image image = read_sample(radiance_header(resolution) + data);
        CHECK(image.pixel(first) == usual.pixel({0, 0}));
        CHECK(image.pixel(last) == usual.pixel({2, 0}));
    };
    check("+Y 2 +X 3", {0, 1}, {2, 1});
    check("-Y 2 -X 3", {2, 0}, {0, 0});
    check("+X 2 +Y 3", {0, 2}, {0, 0});
    check("-X 2 -Y 3", {1, 0}, {1, 2});
}

TEST_CASE("a Radiance file from ImageMagick has the picture's light") {
    const Image picture =
        test::paint({40, 3}, [](int x, int) { return glm::ivec4(250 - x, 200, 180, 255); });
    const Image image = read_sample(magick_file(picture, "-set colorspace RGB HDR"));
    CHECK_NEAR(image.pixel({30, 2}), picture.pixel({30, 2}), 0.01F);
}

TEST_CASE("a Radiance file that is cut or claims too much is refused") {
    check_every_cut_is_refused(radiance_header("-Y 2 +X 9") +
                               test::rgbe_scanlines({9, 2}, rgbe_pattern, GENERATE(false, true)));
    const std::string data = "\2\2\x3E\x80" + std::string(150, 'x');
    test::check_refusal([&] { read_sample(radiance_header("-Y 60000 +X 60000") + data); },
                        "60000 x 60000");
    test::check_refusal([&] { read_sample(radiance_header("-Y 16000 +X 16000") + data); },
                        "truncated");
    CHECK_ERROR(read_sample(radiance_header("-Y 2 +Y 2") + data), bad_data, "axis");
    CHECK_ERROR(read_sample(radiance_header("-Y -2 +X 2") + data), bad_data, "size");
}

TEST_CASE("a sound file that is not read is unsupported, by name and with a way to convert it") {
    const auto check = [](const std::string& file, const char* name, const char* advice) {
        CHECK_ERROR(read_sample(file + std::string(100, '\0')), unsupported, name);
        CHECK_ERROR(read_sample(file + std::string(100, '\0')), unsupported, advice);
    };
    check("\xABKTX 20\xBB\r\n\x1A\n", "'sample': KTX2", "ktx extract");
    check("\xABKTX 11\xBB\r\n\x1A\n", "KTX is", "PVRTexTool");
    check("sB\x13\0\x4D\0"s, "Basis", "basisu -unpack");
    check("\0\0\0\x1C"s + "ftypavif", "AVIF", "PNG");
    check("\0\0\0\x18"s + "ftypheic", "HEIF", "PNG");
    check("\xFF\x0A", "JPEG XL", "PNG");
    check("<?xml version=\"1.0\"?>\n<svg/>", "SVG", "PNG");
    check("#?RADIANCE\nFORMAT=32-bit_rle_xyze\n\n-Y 1 +X 1\n", "XYZ", "ra_xyze");
    check(radiance_header("-Y 1 +X 200") + "\x80\x80\x80\x80\1\1\1\xC7", "run-length", "save");
    check("v/1\1\2\x08\0\0"s, "deep", "RGB");

    const Image picture = test::waves({8, 8});
    std::string jpeg = test::jpeg_file(picture);
    check(jpeg.replace(jpeg.find("\xFF\xC0"), 2, "\xFF\xC9"), "arithmetic", "PNG");
    check(magick_file(picture, "TIFF"), "TIFF", "PNG");
    check(magick_file(picture, "ICO"), "ICO", "PNG");
    check(magick_file(picture, "PCX"), "PCX", "PNG");
    check(magick_file(picture, "SGI"), "SGI", "PNG");
    check(magick_file(picture, "PFM"), "PFM", "OpenEXR");
    check(magick_file(picture, "-compress none PPM"), "PPM as text", "PNG");
    check(magick_file(picture, "-alpha off -colors 8 -compress RLE BMP3"), "compressed BMP", "PNG");
    check(magick_file(picture, "-colorspace CMYK PSD"), "PSD", "PNG");
    std::string animated = test::with_exif(test::webp_file(picture), 1);
    animated.at(20) = '\2';
    check(animated, "animated WebP", "still");
}

TEST_CASE("a file that another program keeps saving over gives an image or an Error") {
    test::TempFolder folder;
    const Image picture = test::random_image({{256, 256}, rgba8});
    const xcore::Bytes file = GENERATE(true, false) ? encode_png(picture) : encode_dds(picture);
    const std::filesystem::path path = folder.write("busy", file);
    std::atomic<bool> is_done = false;
    std::thread editor([&] {
        while (!is_done) {
            std::ofstream(path, std::ios::binary) << xcore::text_of(file);
            std::this_thread::sleep_for(std::chrono::microseconds(300));
        }
    });
    int wrong = 0;
    for (int round = 0; round < 200; ++round) {
        Image image;
        const test::Thrown thrown = test::error_from([&] { image = load_image(path); });
        const bool is_right = thrown.code ? thrown.code == xcore::ErrorCode::bad_data
                                          : image.size() == picture.size();
        wrong += is_right ? 0 : 1;
    }
    is_done = true;
    editor.join();
    CHECK(wrong == 0);
}

TEST_CASE("a DDS file that is gigabytes longer than its pixels is refused without being read") {
    test::TempFolder folder;
    const std::filesystem::path path = folder.write("long.dds", encode_dds(test::waves({4, 4})));
    std::filesystem::resize_file(path, 3000 * test::mebibyte);
    test::check_refusal([&] { static_cast<void>(load_image(path)); }, "2 GiB more");
}

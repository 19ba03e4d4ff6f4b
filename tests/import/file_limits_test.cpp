// The limits of docs/limits.md for all but models.

#include <mingl/image_files.hpp>
#include <xgame/settings.hpp>
#include <xgfx/font.hpp>
#include <xgfx/heightmap.hpp>

#include "import/refusal.hpp"
#include "shaders/shader_text.hpp"

#include <map>

using namespace test;
using namespace std::string_literals;
using mingl::PixelFormat;
using xcore::concat;

namespace {

template <typename... Numbers>
std::string packed(std::endian order, Numbers... numbers) {
    xcore::ByteWriter writer(order);
    (writer.write(numbers), ...);
    return std::string(xcore::text_of(writer.bytes()));
}

std::string little(auto... numbers) {
    return packed(std::endian::little, numbers...);
}

std::string big(auto... numbers) {
    return packed(std::endian::big, numbers...);
}

std::string png_header(int side) {
    return "\x89PNG\r\n\x1A\n\0\0\0\rIHDR"s + big(side, side) + "\x08\6\0\0\0CRC!"s;
}

// 200 bytes that start as a square image of that format.
std::string image_claiming(const std::string& format, int side) {
    const auto half = static_cast<std::uint16_t>(side);
    const mingl::Image dot({1, 1}, PixelFormat::rgba8, xcore::Bytes(4));
    const std::map<std::string, std::string> headers{
        {"bmp", "BM" + little(0, 0, 54, 40, side, side, 0x18'0001)},
        {"dds", std::string(xcore::text_of(encode_dds(dot))).replace(12, 8, little(side, side))},
        {"gif", "GIF89a" + little(half, half)},
        {"jpg", "\xFF\xD8\xFF\xC0\0\x0B\x08"s + big(half, half) + "\1\1\x11"},
        {"pgm", concat("P5 ", side, " ", side, " 255 ")},
        {"png", png_header(side) + big(100) + "IDAT"},
        {"psd", "8BPS\0\1\0\0\0\0\0\0\0\3"s + big(side, side, 0x08'0003)},
        {"tga", little(0x0A'0000, 0, 0, half, half, 32)}};
    std::string file = headers.at(format);
    file.resize(200);
    return file;
}

mingl::Image decoded(const std::string& file, const mingl::ImageOptions& options = {}) {
    return mingl::decode_image(xcore::bytes_of(file), "test", options);
}

}  // namespace

TEST_CASE("200 bytes that claim a huge image are refused before its pixels are allocated") {
    const std::string format = GENERATE("bmp", "dds", "gif", "jpg", "pgm", "png", "psd", "tga");
    CAPTURE(format);
    check_refusal([&] { decoded(image_claiming(format, 60'000)); }, "60000 x 60000");
    check_refusal([&] { decoded(image_claiming(format, 16'000)); }, "truncated");
}

TEST_CASE("A PNG chunk that claims a gigabyte is refused") {
    check_refusal([] { decoded(png_header(4) + big(1 << 29) + "IDAT" + std::string(99, 'x')); },
                  "claims more data");
}

TEST_CASE("A PNG file may start its pixels with an empty chunk") {
    const mingl::Image dot({1, 1}, PixelFormat::r8, {std::byte{51}});
    std::string file(xcore::text_of(encode_png(dot)));
    file.insert(file.find("IDAT") - 4, big(0) + "IDAT\x35\xAF\x06\x1E");
    CHECK(decoded(file).pixel({0, 0}) == glm::vec4(0.2F, 0.2F, 0.2F, 1.0F));
}

TEST_CASE("A JPEG table with too many codes is refused, before or after the first scan") {
    const std::string table =
        "\xFF\xC4\x01\x00\x00"s + std::string(16, '\x11') + std::string(300, 'x');
    const std::string frame = "\xFF\xC0\0\x0B\x08\0\1\0\1\1\1\x11\0"s;
    const std::string scan = "\xFF\xDA\0\x08\1\1\0\0\x3F\0ab\xFF\0c\xFF\xD0"s;
    CHECK_ERROR(decoded("\xFF\xD8" + table + frame), bad_data, "over 256 codes");
    CHECK_ERROR(decoded("\xFF\xFF\xD8" + frame + scan + "\xFF" + table), bad_data,
                "over 256 codes");
    // In a comment those bytes mean nothing.
    const std::string comment =
        "\xFF\xFE" + big(static_cast<std::uint16_t>(table.size() + 2)) + table;
    CHECK_THAT(error_from([&] { decoded("\xFF\xD8" + comment); }).message, !CONTAINS_TEXT("codes"));
}

TEST_CASE("A large image of one colour loads, however small its file") {
    const mingl::Image flat({2048, 2048}, PixelFormat::r8,
                            xcore::Bytes(4 * mebibyte, std::byte{51}));
    const mingl::Image loaded = mingl::decode_image(encode_png(flat), "flat.png");
    CHECK(loaded.pixel({2047, 2047}) == glm::vec4(0.2F, 0.2F, 0.2F, 1.0F));
}

TEST_CASE("PGM and PPM files of 8 and 16 bits are scaled by their white, or kept as stored") {
    const std::string grey = "P5\r\n# A comment\r\n2 1\r\n1000\n\x03\xE8\x00\xC8"s;
    CHECK(decoded(grey).pixel({0, 0}) == glm::vec4(1.0F));
    CHECK(decoded(grey).pixel({1, 0}) == glm::vec4(0.2F, 0.2F, 0.2F, 1.0F));
    const mingl::Image deep = decoded(grey, {.keep_16_bits = true});
    CHECK(deep.format() == PixelFormat::r16);
    CHECK(std::ranges::equal(deep.pixels(),
                             xcore::bytes_of(std::array<std::uint16_t, 2>{1000, 200})));
    CHECK(decoded("P6 1 1 255 \xFF\x33\0"s).pixel({0, 0}) == glm::vec4(1.0F, 0.2F, 0.0F, 1.0F));
    CHECK(decoded("P6 1 1 65535 \xFF\xFF\x33\x33\0\0"s).pixel({0, 0}) ==
          glm::vec4(1.0F, 0.2F, 0.0F, 1.0F));
    CHECK_ERROR(decoded(grey.substr(0, grey.size() - 1)), bad_data, "truncated");
    CHECK_ERROR(decoded("P5 99999999999 1 255 x"), bad_data, "header");
}

TEST_CASE("A file that is over its limit is refused without being read") {
    TempFolder folder;
    const auto file = [&](const char* name) { return hollow_file(folder, name, 3000 * mebibyte); };
    check_refusal([&] { static_cast<void>(mingl::load_image(file("a.png"))); }, "2 GiB");
    check_refusal([&] { static_cast<void>(xgfx::load_heightmap(file("a.raw"))); }, "16385 x 16385");
    check_refusal([&] { static_cast<void>(xgfx::load_font(file("a.ttf"))); }, "limit is 268435456");
    check_refusal([&] { mingl::detail::ShaderText({.file = file("a.glsl")}, {}); },
                  "limit is 4194304");
    int width = 0;
    check_refusal([&] { xgame::load_settings(file("a.txt"), {{"width", width}}); },
                  "limit is 16777216");
}

TEST_CASE("Settings that would be over the limit are not saved") {
    const TempFolder folder;
    std::string essay(17 * mebibyte, 'x');
    CHECK_ERROR(xgame::save_settings(folder.path() / "a.txt", {{"essay", essay}}), too_large,
                "would have");
    CHECK(std::filesystem::is_empty(folder.path()));
}

TEST_CASE("Includes that double at each level are stopped") {
    std::vector<mingl::ShaderSource> includes{{std::string(4000, 'x'), "30"}};
    for (int level = 0; level < 30; ++level) {
        includes.push_back({repeated(2, concat("#include \"", level + 1, "\"\n")), concat(level)});
    }
    check_refusal([&] { mingl::detail::ShaderText({"#include \"0\""}, includes); },
                  "with its includes", 32 * mebibyte);
}

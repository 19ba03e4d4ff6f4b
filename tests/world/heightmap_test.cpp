#include <xgfx/heightmap.hpp>

#include <mingl/image_files.hpp>

#include "support/catch.hpp"

#include <numeric>

namespace {

using mingl::PixelFormat;

void write_chunk(xcore::ByteWriter& file, std::string_view kind, xcore::ByteView data) {
    file.write(static_cast<std::uint32_t>(data.size()));
    const std::size_t start = file.bytes().size();
    file.write_bytes(xcore::bytes_of(kind));
    file.write_bytes(data);
    std::uint32_t crc = ~0U;
    for (const std::byte byte : std::span(file.bytes()).subspan(start)) {
        crc ^= std::to_integer<std::uint32_t>(byte);
        for (int bit = 0; bit < 8; ++bit) {
            crc = (crc >> 1U) ^ ((crc & 1U) * 0xEDB88320U);
        }
    }
    file.write(~crc);
}

// An uncompressed 16-bit PNG of under 64 kB, in which pixel number n has the value 30000 + n.
xcore::Bytes ramp_png(glm::ivec2 size, int channels) {
    xcore::ByteWriter rows(std::endian::big);
    for (int index = 0; index < size.x * size.y * channels; ++index) {
        if (index % (size.x * channels) == 0) {
            rows.write<std::uint8_t>(0);
        }
        rows.write(static_cast<std::uint16_t>(30000 + index / channels));
    }
    glm::uvec2 adler(1, 0);
    for (const std::byte byte : rows.bytes()) {
        adler.x = (adler.x + std::to_integer<unsigned>(byte)) % 65521;
        adler.y = (adler.y + adler.x) % 65521;
    }
    xcore::ByteWriter packed;
    packed.write_bytes(xcore::bytes_of(std::string_view("\x78\x01\x01")));
    packed.write(static_cast<std::uint16_t>(rows.bytes().size()));
    packed.write(static_cast<std::uint16_t>(~rows.bytes().size()));
    packed.write_bytes(rows.bytes());
    for (const unsigned byte : {adler.y >> 8U, adler.y, adler.x >> 8U, adler.x}) {
        packed.write(static_cast<std::uint8_t>(byte));
    }

    xcore::ByteWriter header(std::endian::big);
    header.write(size.x);
    header.write(size.y);
    for (const int byte : {16, std::array{0, 4, 2, 6}.at(channels - 1), 0, 0, 0}) {
        header.write(static_cast<std::uint8_t>(byte));
    }
    xcore::ByteWriter file(std::endian::big);
    file.write_bytes(xcore::bytes_of(std::string_view("\x89PNG\r\n\x1A\n")));
    write_chunk(file, "IHDR", header.bytes());
    write_chunk(file, "IDAT", packed.bytes());
    write_chunk(file, "IEND", {});
    return file.bytes();
}

std::vector<float> heights_of(const xcore::HeightField& field) {
    return {field.heights().begin(), field.heights().end()};
}

template <typename T>
mingl::Image image_of(PixelFormat format, const std::vector<T>& values) {
    const xcore::ByteView bytes = xcore::bytes_of(values);
    return {{2, 2}, format, {bytes.begin(), bytes.end()}};
}

}  // namespace

TEST_CASE("A 16-bit ramp has no terraces") {
    test::TempFolder folder;
    const int channels = GENERATE(1, 2, 3, 4);
    const auto field = xgfx::load_heightmap(folder.write("ramp.png", ramp_png({50, 9}, channels)));
    std::vector<float> expected(450);
    std::iota(expected.begin(), expected.end(), 30000.0F);
    CHECK(field.size() == glm::ivec2(50, 9));
    CHECK(heights_of(field) == expected);
}

TEST_CASE("A 16-bit PNG keeps its bits when asked to, and is otherwise reduced to 8") {
    const mingl::ImageOptions data{.keep_16_bits = true};
    CHECK(mingl::decode_image(ramp_png({2, 2}, 1), "grey", data).format() == PixelFormat::r16);
    CHECK(mingl::decode_image(ramp_png({2, 2}, 3), "rgb", data).format() == PixelFormat::rgba16);
    const mingl::Image color = mingl::decode_image(ramp_png({2, 2}, GENERATE(1, 3)), "colour");
    CHECK(color.format() == PixelFormat::srgba8);
    CHECK_NEAR(color.pixel({0, 0}), glm::vec4(glm::vec3(30000.0F / 65535), 1), 1.0F / 255);
}

TEST_CASE("An image's stored numbers are scaled into heights") {
    test::TempFolder folder;
    const mingl::Image bytes = image_of<std::uint8_t>(PixelFormat::r8, {0, 1, 128, 255});
    const auto path = folder.write("bytes.png", mingl::encode_png(bytes));
    CHECK(heights_of(xgfx::load_heightmap(path, {.height_scale = 0.5F, .origin = {0, -10, 0}})) ==
          std::vector{-10.0F, -9.5F, 54.0F, 117.5F});
    const std::vector floats{-1.5F, 0.0F, 2.25F, 9000.0F};
    CHECK(heights_of(xgfx::to_height_field(image_of(PixelFormat::r32f, floats))) == floats);
}

TEST_CASE("Raw heightmaps are read in either byte order, signed or not") {
    test::TempFolder folder;
    const auto path =
        folder.write("map.R16", std::string_view("\x01\x00\x00\x01\xFF\xFF\x02\x03", 8));
    CHECK(heights_of(xgfx::load_heightmap(path)) == std::vector{1.0F, 256.0F, 65535.0F, 770.0F});
    const xgfx::RawHeightmap srtm{.byte_order = std::endian::big, .is_signed = true};
    CHECK(heights_of(xgfx::load_raw_heightmap(path, srtm)) ==
          std::vector{256.0F, 1.0F, -1.0F, 515.0F});
    const auto oblong = folder.write("oblong.raw", xcore::Bytes(12));
    CHECK(xgfx::load_raw_heightmap(oblong, {.size = {3, 2}}).size() == glm::ivec2(3, 2));
}

TEST_CASE("A heightmap that cannot be one is refused by name") {
    test::TempFolder folder;
    const auto oblong = folder.write("oblong.raw", xcore::Bytes(12));
    CHECK_ERROR(xgfx::load_heightmap(oblong), bad_data, "oblong.raw': its 12 bytes are no square");
    CHECK_ERROR(xgfx::load_raw_heightmap(oblong, {.size = {3, 3}}), bad_data, "take 18");
    CHECK_ERROR(xgfx::load_heightmap(folder.write("empty.raw", "")), invalid_argument, "2 x 2");
    CHECK_ERROR(xgfx::load_heightmap(folder.write("thin.png", ramp_png({1, 5}, 1))),
                invalid_argument, "thin.png");
    const xcore::Bytes whole = ramp_png({9, 9}, 1);
    CHECK_ERROR(xgfx::load_heightmap(folder.write("cut.png", std::span(whole).first(99))), bad_data,
                "cut.png");
    CHECK_ERROR(xgfx::load_heightmap("nowhere.r16"), not_found, "nowhere.r16");
    CHECK_ERROR(xgfx::to_height_field({}), invalid_argument, "empty image");
    CHECK_ERROR(xgfx::to_height_field(image_of<float>(PixelFormat::r32f, {0, NAN, 0, 0})),
                invalid_argument, "not finite");
}

TEST_CASE("Surveyed heightmaps have the heights that are listed for them", "[assets]") {
    // Side, lowest, highest, sum, the four corners and the centre.
    const auto figures_of = [](const char* name) {
        const auto field = xgfx::load_heightmap(test::assets() / "heightmaps" / name);
        const int last = field.size().x - 1;
        return std::vector<double>{
            double(field.size().y),
            field.bounds().lower.y,
            field.bounds().upper.y,
            std::accumulate(field.heights().begin(), field.heights().end(), 0.0),
            field.position({0, 0}).y,
            field.position({last, 0}).y,
            field.position({0, last}).y,
            field.position({last, last}).y,
            field.position({last / 2, last / 2}).y};
    };
    CHECK(figures_of("swabian_jura_513.png") ==
          std::vector<double>{513, 315, 977, 185019705, 391, 662, 796, 544, 708});
    CHECK(figures_of("crimea_coast_257.png") ==
          std::vector<double>{257, 0, 418, 6174315, 0, 174, 0, 218, 0});
}

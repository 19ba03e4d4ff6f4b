#include <xcore/files/files.hpp>

#include "pictures.hpp"

#include <cstring>

using namespace mingl;
using enum PixelFormat;

namespace {

// Byte offsets, from Microsoft's description of the format.
enum Field : std::size_t {
    header_size = 4,
    height = 12,
    width = 16,
    level_count = 28,
    pixel_flags = 80,
    four_cc = 84,
    bit_count = 88,
    red_mask = 92,
    caps2 = 112,
    dxgi_format = 128,
    dimension = 132,
    misc_flags = 136,
    array_size = 140,
};

// A file that our writer had no hand in.
class DdsFile {
public:
    DdsFile(glm::ivec2 size, std::string_view code) : bytes_(code == "DX10" ? 148 : 128) {
        std::memcpy(bytes_.data(), "DDS ", 4);
        std::ranges::copy(xcore::bytes_of(code), &bytes_[four_cc]);
        set(header_size, 124).set(width, size.x).set(height, size.y).set(pixel_flags, 4);
        if (code == "DX10") {
            set(dimension, 3).set(array_size, 1);
        }
    }

    DdsFile& set(std::size_t offset, std::uint32_t value) {
        std::memcpy(&bytes_.at(offset), &value, sizeof(value));
        return *this;
    }

    DdsFile& masks(std::uint32_t flags, std::uint32_t bits, glm::uvec4 masks) {
        for (int channel = 0; channel < 4; ++channel) {
            set(red_mask + 4 * channel, masks[channel]);
        }
        return set(pixel_flags, flags).set(bit_count, bits);
    }

    DdsFile& add(xcore::ByteView data) {
        std::ranges::copy(data, std::back_inserter(bytes_));
        return *this;
    }

    DdsFile& add(std::initializer_list<int> data) { return add(test::bytes(data)); }

    [[nodiscard]] Image load(bool is_color = false) const {
        return decode_image(bytes_, "made.dds", {.is_color = is_color});
    }

    [[nodiscard]] glm::ivec4 first_pixel() const { return test::bytes_at(load(), {0, 0}); }

private:
    xcore::Bytes bytes_;
};

DdsFile one_pixel() {
    return {{1, 1}, ""};
}

DdsFile extended(std::uint32_t format) {
    return DdsFile({1, 1}, "DX10").set(dxgi_format, format);
}

// What a file of that format is loaded as.
PixelFormat loaded_format(PixelFormat format) {
    if (format == dxt1 || format == dxt1_srgb) {
        return format == dxt1 ? dxt1a : dxt1a_srgb;
    }
    return format;
}

}  // namespace

TEST_CASE("every format survives a DDS file, as a picture, a short chain and a cube") {
    for (const PixelFormat format : test::all_formats()) {
        for (const ImageDesc& desc : {ImageDesc{{1, 1}, format}, ImageDesc{{37, 10}, format, 3},
                                      ImageDesc{{6, 6}, format, 3, true}}) {
            INFO(to_string(format) << test::describe(desc.size));
            const Image image = test::random_image(desc);
            const Image loaded =
                decode_image(encode_dds(image), "file", {.is_color = is_srgb(format)});
            CHECK(loaded.format() == loaded_format(format));
            CHECK(test::same_pixels(loaded, image));
        }
    }
    CHECK_ERROR(encode_dds(Image()), invalid_argument, "pixels");
}

TEST_CASE("a mip chain that stops before 1 x 1 loads with the levels that it has") {
    const Image image = DdsFile({16, 8}, "DXT5").set(level_count, 2).add(xcore::Bytes(160)).load();
    CHECK(image.levels() == 2);
    CHECK(image.size(1) == glm::ivec2(8, 4));
}

TEST_CASE("DXT1's one-bit alpha works whatever the header's flags say") {
    for (const std::uint32_t flags : {0x4, 0x5}) {
        const Image image = DdsFile({4, 4}, "DXT1")
                                .set(pixel_flags, flags)
                                .add({0, 0, 255, 255, 0b0111, 0, 0, 0})
                                .load();
        CHECK(test::bytes_at(image, {0, 0}) == glm::ivec4(0));
        CHECK(test::bytes_at(image, {1, 0}) == glm::ivec4(255));
    }
}

TEST_CASE("a DX10 header around BC1 or BC3 loads, and its sRGB stays sRGB") {
    const xcore::Bytes block(16);
    CHECK(extended(71).add(block).load().format() == dxt1a);
    CHECK(extended(71).add(block).load(true).format() == dxt1a_srgb);
    CHECK(extended(72).add(block).load().format() == dxt1a_srgb);
    CHECK(extended(77).add(block).load().format() == dxt5);
    CHECK(extended(78).add(block).load().format() == dxt5_srgb);
    CHECK(extended(83).add(block).load(true).format() == bc5);
    CHECK(extended(61).set(misc_flags, 4).add(block).load().is_cube());
}

TEST_CASE("uncompressed pixels are found by their masks") {
    CHECK(one_pixel().masks(0x40, 24, {0xFF0000, 0xFF00, 0xFF, 0}).add({1, 2, 3}).first_pixel() ==
          glm::ivec4(3, 2, 1, 255));
    CHECK(one_pixel()
              .masks(0x41, 32, {0xFF, 0xFF00, 0xFF0000, 0xFF000000})
              .add({1, 2, 3, 4})
              .first_pixel() == glm::ivec4(1, 2, 3, 4));
    CHECK(one_pixel()
              .masks(0x40, 32, {0xFF0000, 0xFF00, 0xFF, 0xFF000000})
              .add({1, 2, 3, 4})
              .first_pixel() == glm::ivec4(3, 2, 1, 255));
    CHECK(one_pixel().masks(0x40, 16, {0xF800, 0x7E0, 0x1F, 0}).add({0xB0, 0xFA}).first_pixel() ==
          glm::ivec4(255, 85, 132, 255));
    CHECK(one_pixel().masks(0x41, 16, {0xF00, 0xF0, 0xF, 0xF000}).add({0x21, 0x43}).first_pixel() ==
          17 * glm::ivec4(3, 2, 1, 4));
    CHECK(one_pixel().masks(0x20001, 16, {0xFF, 0, 0, 0xFF00}).add({9, 7}).first_pixel() ==
          glm::ivec4(9, 9, 9, 7));
    CHECK(one_pixel().masks(0x2, 8, {0, 0, 0, 0xFF}).add({9}).first_pixel() ==
          glm::ivec4(0, 0, 0, 9));
    CHECK(extended(87).add({1, 2, 3, 4}).first_pixel() == glm::ivec4(3, 2, 1, 4));
}

TEST_CASE("16-bit and float pixels keep their precision") {
    const Image grey = one_pixel().masks(0x20000, 16, {0xFFFF, 0, 0, 0}).add({0x34, 0x12}).load();
    CHECK(std::ranges::equal(grey.pixels(),
                             test::bytes({0x34, 0x12, 0x34, 0x12, 0x34, 0x12, 255, 255})));
    // The halves 2 and -0.5.
    CHECK(one_pixel().set(four_cc, 112).add({0, 0x40, 0, 0xB8}).load().pixel({0, 0}) ==
          glm::vec4(2, -0.5F, 0, 1));
    const std::array floats{1e9F, -2.0F, 0.1F};
    CHECK(extended(6).add(xcore::bytes_of(floats)).load().pixel({0, 0}) ==
          glm::vec4(1e9F, -2, 0.1F, 1));
}

TEST_CASE("rows may be packed, or padded to four bytes") {
    const DdsFile header = DdsFile({1, 2}, "").masks(0x40, 24, {0xFF, 0xFF00, 0xFF0000, 0});
    CHECK(test::bytes_at(DdsFile(header).add({1, 2, 3, 4, 5, 6}).load(), {0, 1}) ==
          glm::ivec4(4, 5, 6, 255));
    CHECK(test::bytes_at(DdsFile(header).add({1, 2, 3, 0, 4, 5, 6, 0}).load(), {0, 1}) ==
          glm::ivec4(4, 5, 6, 255));
}

TEST_CASE("an unsupported format or shape is named") {
    CHECK_ERROR(extended(26).load(), unsupported, "R11G11B10_FLOAT");
    CHECK_ERROR(extended(12345).load(), unsupported, "DXGI 12345");
    CHECK_ERROR(DdsFile({4, 4}, "DXT2").load(), unsupported, "'made.dds': the DDS format DXT2");
    CHECK_ERROR(one_pixel().masks(0x200, 16, {}).load(), unsupported, "YUV");
    CHECK_ERROR(extended(71).set(array_size, 3).load(), unsupported, "arrays");
    CHECK_ERROR(extended(71).set(dimension, 4).load(), unsupported, "volume");
    CHECK_ERROR(DdsFile({4, 4}, "DXT1").set(caps2, 0x200000).load(), unsupported, "volume");
    CHECK_ERROR(DdsFile({4, 4}, "DXT1").set(caps2, 0x600).load(), unsupported, "lack faces");
}

TEST_CASE("a lying DDS header throws before its pixels are allocated") {
    // 32 GiB, if it were believed.
    CHECK_ERROR(DdsFile({16384, 16384}, "DX10")
                    .set(dxgi_format, 2)
                    .set(misc_flags, 4)
                    .set(level_count, 15)
                    .load(),
                bad_data, "truncated");
    CHECK_ERROR(DdsFile({16384, 16384}, "").masks(0x20000, 8, {255, 0, 0, 0}).load(), bad_data,
                "truncated");
    CHECK_ERROR(DdsFile({16385, 4}, "DXT1").load(), too_large, "16385 x 4");
    CHECK_ERROR(DdsFile({-1, -1}, "DXT1").load(), too_large, "4294967295");
    CHECK_ERROR(DdsFile({0, 4}, "DXT1").load(), bad_data, "0 x 4");
    CHECK_ERROR(DdsFile({4, 4}, "DXT1").set(level_count, 4).load(), bad_data, "4 levels");
    CHECK_ERROR(DdsFile({8, 4}, "DXT1").set(caps2, 0xFE00).load(), bad_data, "square");
    CHECK_ERROR(DdsFile({4, 4}, "DXT1").set(header_size, 0).load(), bad_data, "124");
    CHECK_ERROR(one_pixel().masks(0x40, 8, {0xFF00, 0, 0, 0}).load(), bad_data, "mask");
    CHECK_ERROR(one_pixel().masks(0x40, 0, {}).load(), unsupported, "0 bits");
}

TEST_CASE("a DDS file that is cut anywhere is refused") {
    const PixelFormat format = GENERATE(dxt1, rgba8, bc7);
    const xcore::Bytes file = encode_dds(test::random_image({{5, 5}, format, 3}));
    for (std::size_t length = 4; length < file.size(); ++length) {
        CHECK_ERROR(decode_image(xcore::ByteView(file).first(length), "cut"), bad_data,
                    "truncated");
    }
}

TEST_CASE("a DDS file with random changes loads or throws an Error") {
    test::Random random(11);
    int loaded = 0;
    for (const PixelFormat format : test::all_formats()) {
        for (int round = 0; round < 400; ++round) {
            xcore::Bytes file = encode_dds(test::random_image({{9, 9}, format, 4, round % 2 == 0}));
            for (std::size_t change = random.below(4); change < 4; ++change) {
                const std::uint32_t flip = round % 3 == 0 ? random.next() : 1U << random.below(8);
                file[random.below(148)] ^= static_cast<std::byte>(flip);
            }
            const test::Thrown thrown = test::error_from(
                [&] { static_cast<void>(convert(decode_image(file, "changed"), rgba8)); });
            loaded += thrown.code ? 0 : 1;
        }
    }
    CHECK(loaded > 1000);
    CHECK(loaded < 8000);
}

TEST_CASE("one picture as PNG and as DDS has one orientation") {
    const test::TempFolder folder;
    const Image picture = test::waves({13, 6});
    save_png(picture, folder.path() / "picture.png");
    save_dds(picture, folder.path() / "misnamed.png");
    CHECK(test::same_pixels(load_image(folder.path() / "picture.png"),
                            load_image(folder.path() / "misnamed.png")));
}

TEST_CASE("ImageMagick reads our DDS files as we do, and we read its own") {
    const test::TempFolder folder;
    const auto magick = [&](std::string_view arguments) {
        const test::Outcome outcome =
            test::run(xcore::concat("cd '", folder.path().string(), "' && convert ", arguments));
        INFO(outcome.errors);
        REQUIRE(outcome.exit_code == 0);
    };
    const Image picture = with_mipmaps(test::waves({129, 66}));
    for (const PixelFormat format : {rgba8, dxt1, dxt1a, dxt3, dxt5_srgb, dxt5nm}) {
        INFO(to_string(format));
        const Image ours = convert(picture, format, {.quality = Quality::best});
        save_dds(ours, folder.path() / "ours.dds");
        magick("ours.dds PNG32:read.png");
        CHECK(test::largest_difference(ours, load_image(folder.path() / "read.png")) <= 1);
    }
    save_png(picture, folder.path() / "picture.png");
    for (const char* compression : {"none", "dxt1", "dxt5"}) {
        INFO(compression);
        magick(xcore::concat("picture.png -define dds:compression=", compression, " theirs.dds"));
        magick("theirs.dds PNG32:read.png");
        CHECK(test::largest_difference(load_image(folder.path() / "theirs.dds"),
                                       load_image(folder.path() / "read.png")) <= 1);
    }
}

#include "import/refusal.hpp"
#include "pictures.hpp"
#include "sample_images.hpp"

using namespace mingl;
using namespace std::string_literals;
using enum PixelFormat;
using test::ExrCompression;

namespace {

Image read_exr(const std::string& file) {
    return decode_image(xcore::bytes_of(file), "sample");
}

// `sources` has the channel of the file for red, green, blue and alpha, or -1.
void check_exr(const Image& image, glm::ivec2 size, glm::ivec4 sources) {
    REQUIRE(image.size() == size);
    int wrong = 0;
    for (int index = 0; index < size.x * size.y; ++index) {
        const glm::ivec2 place(index % size.x, index / size.x);
        glm::vec4 expected(0, 0, 0, 1);
        for (int channel = 0; channel < 4; ++channel) {
            if (sources[channel] >= 0) {
                expected[channel] = test::exr_value(place, sources[channel]);
            }
        }
        wrong += image.pixel(place) == expected ? 0 : 1;
    }
    CHECK(wrong == 0);
}

// `type` is 1 for halves and 2 for floats.
test::ExrPart rgb_part(glm::ivec2 size, int type, ExrCompression compression) {
    return {{.size = size, .channels = {{"B", type}, {"G", type}, {"R", type}}}, compression};
}

std::string exr_words(std::initializer_list<int> numbers) {
    return std::string(xcore::text_of(std::as_bytes(std::span(numbers))));
}

// Overwrites the file from `offset` bytes after the first `marker`.
std::string patched(std::string file, const std::string& marker, std::size_t offset,
                    const std::string& value) {
    REQUIRE(file.find(marker) != std::string::npos);
    return file.replace(file.find(marker) + marker.size() + offset, value.size(), value);
}

std::string claiming_size(const std::string& file, glm::ivec2 size) {
    return patched(file, "dataWindow\0box2i\0"s, 12, exr_words({size.x - 1, size.y - 1}));
}

}  // namespace

TEST_CASE("an OpenEXR file keeps its halves or floats under each compression that loses nothing") {
    using enum ExrCompression;
    // PXR24 keeps 15 bits of a float's mantissa, which are enough for these.
    const ExrCompression compression = GENERATE(none, rle, zips, zip, piz, pxr24);
    const int type = GENERATE(1, 2);
    test::ExrPart part = rgb_part({150, 70}, type, compression);
    part.sample.tile_size = GENERATE(glm::ivec2(0), glm::ivec2(64, 48));
    part.sample.bottom_first = GENERATE(false, true);
    CAPTURE(compression, type, part.sample.tile_size.x, part.sample.bottom_first);
    const std::string file = test::compressed_exr_file({part});
    // The bytes of floats have no runs, and what does not shrink is stored as it is.
    CHECK((file.size() < std::size_t{150} * 70 * 3 * 2 * type) ==
          (compression > rle || (compression == rle && type == 1)));
    const Image image = read_exr(file);
    CHECK(image.format() == (type == 1 ? rgba16f : rgba32f));
    check_exr(image, {150, 70}, {2, 1, 0, -1});
}

TEST_CASE("an OpenEXR file with B44 or DWA compression gives its light nearly") {
    using enum ExrCompression;
    const auto [compression, type] = GENERATE(table<ExrCompression, int>(
        {{b44, 1}, {b44a, 1}, {dwaa, 1}, {dwaa, 2}, {dwab, 1}, {dwab, 2}}));
    const glm::ivec2 size(45, 270);
    const auto light = [](glm::ivec2 place, std::size_t channel) {
        return static_cast<float>(100 + place.x + place.y + 20 * channel) / 100.0F;
    };
    const test::ExrPart part{{.size = size,
                              .channels = {{"A", type}, {"B", type}, {"G", type}, {"R", type}},
                              .origin = {-3, 40},
                              .tile_size = GENERATE(glm::ivec2(0), glm::ivec2(32, 64))},
                             compression,
                             false,
                             light};
    CAPTURE(compression, type, part.sample.tile_size.x);
    const std::string file = test::compressed_exr_file({part});
    const Image image = read_exr(file);
    REQUIRE(image.size() == size);
    CHECK(image.format() == (type == 1 ? rgba16f : rgba32f));
    CHECK(file.size() < image.pixels().size() / 2);
    float worst = 0.0F;
    for (int index = 0; index < size.x * size.y * 4; ++index) {
        const glm::ivec2 place(index / 4 % size.x, index / 4 / size.x);
        const float ratio = image.pixel(place)[index % 4] / light(place, 3 - index % 4);
        worst = std::max(worst, std::abs(ratio - 1.0F));
    }
    CHECK(worst < 0.02F);
}

TEST_CASE("an OpenEXR picture of one colour loads under each compression, however well it packs") {
    const auto compression = static_cast<ExrCompression>(GENERATE(range(1, 10)));
    test::ExrPart part{{.size = {256, 256}, .channels = {{"Y", GENERATE(1, 2)}}}, compression};
    part.value = [](glm::ivec2, std::size_t) { return 0.0F; };
    CAPTURE(compression, part.sample.channels[0].type);
    CHECK(read_exr(test::compressed_exr_file({part})).pixel({255, 255}) == glm::vec4(0, 0, 0, 1));
}

TEST_CASE("an OpenEXR file may have tiles, any origin and order, and many attributes") {
    const test::ExrSample sample{.size = {7, 5},
                                 .channels = {{"A", 1}, {"B", 0}, {"G", 2}, {"R", 1}},
                                 .origin = GENERATE(glm::ivec2(0), glm::ivec2(-3, 40)),
                                 .tile_size = GENERATE(glm::ivec2(0), glm::ivec2(4, 2)),
                                 .bottom_first = GENERATE(false, true),
                                 .extra_attributes = 200};
    check_exr(read_exr(test::exr_file(sample)), {7, 5}, {3, 2, 1, 0});
}

TEST_CASE("of an OpenEXR file's channels, the main picture is taken, and one alone is grey") {
    const auto check = [](std::vector<test::ExrChannel> channels, glm::ivec4 sources) {
        check_exr(read_exr(test::exr_file({.channels = std::move(channels)})), {5, 3}, sources);
    };
    check({{"height"}}, {0, 0, 0, -1});
    check({{"A"}, {"Y"}}, {1, 1, 1, 0});
    check({{"G"}, {"R"}}, {1, 0, -1, -1});
    check({{"X"}, {"Y"}, {"Z"}}, {0, 1, 2, -1});
    check({{"AO.R"}, {"B"}, {"G"}, {"R"}, {"Z"}}, {3, 2, 1, -1});
    check({{"L.AO.R"}, {"L.Combined.B"}, {"L.Combined.G"}, {"L.Combined.R"}}, {3, 2, 1, -1});
    check({{"depth.Z"}, {"diffuse.G"}, {"diffuse.R"}}, {2, 1, -1, -1});
    CHECK_ERROR(read_exr(test::exr_file({.channels = {{"U"}, {"V"}}})), unsupported, "RGB");
}

TEST_CASE("of an OpenEXR file's parts, the first with colours is taken, at its largest level") {
    const test::ExrPart motion{{.channels = {{"U"}, {"V"}}}};
    const test::ExrPart depth{
        {.size = {9, 20}, .channels = {{"Z"}}, .tile_size = {4, 4}}, ExrCompression::rle, true};
    test::ExrPart color = rgb_part({40, 37}, 1, ExrCompression::piz);
    color.sample.tile_size = GENERATE(glm::ivec2(0), glm::ivec2(16));
    color.has_mipmaps = true;
    check_exr(read_exr(test::compressed_exr_file({motion, depth, color, test::ExrPart()})),
              {40, 37}, {2, 1, 0, -1});
    check_exr(read_exr(test::compressed_exr_file({motion, depth})), {9, 20}, {0, 0, 0, -1});
    CHECK_ERROR(read_exr(test::compressed_exr_file({motion, motion})), unsupported, "RGB");
}

TEST_CASE("an OpenEXR file that is cut anywhere is refused as truncated") {
    const test::ExrPart depth{{.channels = {{"Z"}}}};
    for (const std::string& file :
         {test::exr_file({}), test::exr_file({.tile_size = {4, 2}}),
          test::compressed_exr_file({rgb_part({40, 20}, 1, ExrCompression::dwab)}),
          test::compressed_exr_file({depth, rgb_part({40, 20}, 1, ExrCompression::zip)})}) {
        for (std::size_t length = 4; length < file.size(); ++length) {
            CAPTURE(file.size(), length);
            CHECK_ERROR(read_exr(file.substr(0, length)), bad_data, "truncated");
        }
    }
}

TEST_CASE("a small OpenEXR file that claims a huge picture is refused before memory is spent") {
    const auto compression = static_cast<ExrCompression>(GENERATE(range(0, 10)));
    CAPTURE(compression);
    const std::string file = test::compressed_exr_file({rgb_part({16, 16}, 2, compression)});
    const auto check = [&file](glm::ivec2 size, const char* cause) {
        const std::string claim = claiming_size(file, size);
        test::check_refusal([&] { read_exr(claim); }, cause);
    };
    check({60'000, 60'000}, "60000 x 60000");
    check({16'000, 16'000}, "chunk");
    check({16'000, 16}, "chunk");
}

TEST_CASE("an OpenEXR file that claims huge tiles or attributes is refused as cheaply") {
    const std::string file = test::exr_file({.tile_size = {8, 8}, .extra_attributes = 2});
    const auto check = [](const std::string& claim, const char* cause) {
        test::check_refusal([&] { read_exr(claim); }, cause);
    };
    check(patched(file, "tiledesc\0"s, 4, exr_words({10'000, 10'000})), "10000 x 10000");
    check(patched(file, "tiledesc\0"s, 4, exr_words({8, 100'000'000})), "8 x 100000000");
    const std::string huge = exr_words({2'000'000'000});
    check(patched(file, "note0\0"s, 0, "string\0"s + huge), "2000000000 bytes");
    check(patched(file, "note0\0"s, 0, "custom\0"s + huge), "2000000000 bytes");
    // The library takes four bytes for a float whatever its size says, and so finds what is inside.
    const std::string hidden = "b\0string\0"s + huge;
    check(std::string(file).insert(8, "a\0float\0"s + exr_words({17, 0}) + hidden),
          "2000000000 bytes");
    CHECK_ERROR(read_exr(test::exr_file({.extra_attributes = 65'536})), too_large, "attributes");
}

TEST_CASE("an OpenEXR file whose chunks do not fill its picture is refused") {
    using enum ExrCompression;
    // A PIZ chunk does not say how much it holds, and the library makes up the rest from zeros.
    const ExrCompression compression = GENERATE(none, rle, zips, zip, pxr24, b44, b44a, dwaa, dwab);
    CAPTURE(compression);
    const std::string file = test::compressed_exr_file({rgb_part({64, 16}, 1, compression)});
    CHECK_ERROR(read_exr(claiming_size(file, {72, 16})), bad_data, "'sample': ");
}

TEST_CASE("a DWA chunk that takes one channel for two colours is refused") {
    const std::string file =
        test::compressed_exr_file({rgb_part({64, 16}, 1, ExrCompression::dwaa)});
    // The rule for G comes right after that for R.
    CHECK_ERROR(read_exr(patched(file, "R\0\x14\1"s, 0, "R")), bad_data, "damaged");
}

TEST_CASE("an OpenEXR file with subsampled channels or an unknown compression is unsupported") {
    const std::string file = test::exr_file({.size = {4, 2}});
    CHECK_ERROR(read_exr(patched(file, "chlist\0"s, 14, "\2")), unsupported, "subsampled");
    CHECK_ERROR(read_exr(patched(file, "compression\0compression\0"s, 4, "\x20")), unsupported,
                "ZIP or PIZ");
}

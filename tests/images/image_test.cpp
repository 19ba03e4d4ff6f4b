#include "pictures.hpp"

#include <thread>

using namespace mingl;
using enum PixelFormat;

TEST_CASE("each mip level of a DXT image rounds up to whole blocks") {
    const auto blocks_of = [](glm::ivec2 size) {
        const Image image = convert(with_mipmaps(test::waves(size)), dxt1);
        std::vector<std::size_t> blocks;
        blocks.reserve(image.levels());
        for (int level = 0; level < image.levels(); ++level) {
            blocks.push_back(image.pixels(level).size() / 8);
        }
        return blocks;
    };
    using Counts = std::vector<std::size_t>;
    CHECK(blocks_of({512, 384}) == Counts{12288, 3072, 768, 192, 48, 12, 4, 1, 1, 1});
    CHECK(blocks_of({16, 4}) == Counts{4, 2, 1, 1, 1});
    CHECK(blocks_of({1, 1}) == Counts{1});
    CHECK(byte_size(bc5, {5, 9}) == 2 * 3 * 16);
    CHECK(byte_size(rgba32f, {16384, 16384}) == 1ULL << 32U);
}

TEST_CASE("an image's bytes run by face and then by level") {
    xcore::Bytes pixels(30);
    std::ranges::generate(pixels, [next = 0]() mutable { return static_cast<std::byte>(next++); });
    const Image cube({.size = {2, 2}, .format = r8, .levels = 2, .cube = true}, pixels);
    CHECK(cube.faces() == 6);
    CHECK(cube.size(1) == glm::ivec2(1));
    CHECK(cube.pixels(0, 3)[0] == std::byte{15});
    CHECK(cube.pixels(1, 3)[0] == std::byte{19});
    CHECK_ERROR(cube.pixels(2), invalid_argument, "no level 2");
    CHECK_ERROR(cube.pixels(0, 6), invalid_argument, "no face 6");
    CHECK_ERROR(cube.size(-1), invalid_argument, "no level -1");
}

TEST_CASE("an image that contradicts its description is refused") {
    const xcore::Bytes few(4);
    CHECK_ERROR(Image({.size = {2, 2}, .format = r8, .levels = 3}, few), invalid_argument,
                "1 to 2 levels");
    CHECK_ERROR(Image({.size = {2, 2}, .format = r8, .levels = 2}, few), invalid_argument,
                "take 5 bytes");
    CHECK_ERROR(Image({.size = {4, 1}, .format = r8, .cube = true}, few), invalid_argument,
                "square");
    CHECK_ERROR(Image({16385, 1}, r8, few), too_large, "16384");
    CHECK_ERROR(Image({1, 1}, dxt1, few), invalid_argument, "take 8 bytes");
}

TEST_CASE("a cube is made of six like faces, with their levels") {
    std::array<Image, 6> faces;
    CHECK_ERROR(make_cube(faces), invalid_argument, "empty");
    for (std::size_t face = 0; face < faces.size(); ++face) {
        faces[face] = test::random_image({.size = {8, 8}, .format = dxt5, .levels = 3}, face);
    }
    const Image cube = make_cube(faces);
    for (int face = 0; face < 6; ++face) {
        CHECK(test::same_pixels(test::part_of(cube, 2, face), test::part_of(faces[face], 2)));
    }
    faces[4] = test::random_image({.size = {8, 8}, .format = dxt3, .levels = 3});
    CHECK_ERROR(make_cube(faces), invalid_argument, "face 4");
}

TEST_CASE("converting keeps stored numbers, and fills in missing channels as GL does") {
    const Image color({1, 1}, srgba8, test::bytes({51, 102, 204, 153}));
    for (const PixelFormat format : {rgba8, rgba16, rgba16f, rgba32f}) {
        CHECK_NEAR(convert(color, format).pixel({0, 0}), glm::vec4(0.2F, 0.4F, 0.8F, 0.6F), 1e-3F);
    }
    for (const PixelFormat format : {r8, r16, r32f, depth, bc4}) {
        CHECK(test::bytes_at(convert(convert(color, format), rgba8), {0, 0}) ==
              glm::ivec4(51, 0, 0, 255));
    }
    for (const PixelFormat format : {rg8, bc5}) {
        CHECK(test::bytes_at(convert(convert(color, format), rgba8), {0, 0}) ==
              glm::ivec4(51, 102, 0, 255));
    }
    CHECK(convert(color, srgba8).pixels().data() == color.pixels().data());
}

TEST_CASE("floats are clamped on their way into integers") {
    const std::array values{-3.0F, 7.0F, NAN, INFINITY};
    const xcore::ByteView stored = xcore::bytes_of(values);
    const Image image({1, 1}, rgba32f, {stored.begin(), stored.end()});
    CHECK(test::bytes_at(convert(image, rgba8), {0, 0}) == glm::ivec4(0, 255, 0, 255));
}

TEST_CASE("every format converts to every other but BC7, with all levels and faces") {
    for (const PixelFormat from : test::all_formats()) {
        const Image source = test::random_image({{5, 5}, from, 3, true});
        for (const PixelFormat to : test::all_formats()) {
            INFO(to_string(from) << " to " << to_string(to));
            if (to >= bc7 && from < bc7) {
                CHECK_ERROR(convert(source, to), unsupported, "bc7");
                continue;
            }
            CHECK(test::same_pixels(test::part_of(convert(source, to), 1, 4),
                                    convert(test::part_of(source, 1, 4), to)));
        }
    }
    CHECK_ERROR(convert(Image(), r8), invalid_argument, "empty");
}

TEST_CASE("a compressed image becomes its sRGB twin without being encoded again") {
    const Image image = test::random_image({{8, 8}, dxt5});
    CHECK(test::same_pixels(convert(image, dxt5_srgb), image));
    CHECK(is_srgb(dxt5_srgb));
    CHECK_FALSE(is_srgb(dxt5nm));
}

TEST_CASE("progress rises to 1 on the calling thread, and can cancel") {
    xcore::ThreadPool pool(3);
    const Image image = with_mipmaps(test::waves({16, 1000}));
    std::vector<float> shares;
    const auto record = [&, caller = std::this_thread::get_id()](float share) {
        CHECK(std::this_thread::get_id() == caller);
        shares.push_back(share);
    };
    static_cast<void>(convert(image, dxt1, {.thread_pool = &pool, .progress = record}));
    CHECK(std::ranges::is_sorted(shares));
    CHECK(shares.front() < 0.5F);
    CHECK(shares.back() == 1.0F);
    const auto cancel = [](float) { xcore::reject("cancelled"); };
    CHECK_ERROR(convert(image, dxt1, {.progress = cancel}), invalid_argument, "cancelled");
}

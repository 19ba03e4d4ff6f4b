#include "pictures.hpp"

using namespace mingl;
using enum PixelFormat;

namespace {

glm::ivec4 smallest_level(const Image& image, const MipmapOptions& options = {}) {
    const Image chain = with_mipmaps(image, options);
    return test::bytes_at(test::part_of(chain, chain.levels() - 1), {0, 0});
}

Image float_row(const std::vector<float>& values) {
    const xcore::ByteView stored = xcore::bytes_of(values);
    return {{values.size(), 1}, r32f, {stored.begin(), stored.end()}};
}

int count_texels(const Image& image, const std::function<bool(glm::vec4)>& wanted) {
    int count = 0;
    for (int y = 0; y < image.size().y; ++y) {
        for (int x = 0; x < image.size().x; ++x) {
            count += wanted(image.pixel({x, y})) ? 1 : 0;
        }
    }
    return count;
}

constexpr glm::ivec4 leaf(40, 200, 60, 255);

// Green specks on clear black.
Image foliage(const std::function<bool(int x, int y)>& is_leaf) {
    return test::paint(
        {128, 128}, [&](int x, int y) { return is_leaf(x, y) ? leaf : glm::ivec4(0); }, srgba8);
}

}  // namespace

TEST_CASE("black and white average to half the light in sRGB, and half the number in data") {
    const auto checker = [](int x, int y) {
        return glm::ivec4(glm::ivec3((x + y) % 2 * 255), 255);
    };
    CHECK(smallest_level(test::paint({8, 8}, checker, srgba8)) == glm::ivec4(188, 188, 188, 255));
    CHECK(smallest_level(test::paint({8, 8}, checker, rgba8)) == glm::ivec4(128, 128, 128, 255));
}

TEST_CASE("a flat picture stays the same in every level, even if it is clear") {
    for (int value = 0; value < 256; ++value) {
        const glm::ivec4 color(value, 255 - value, value / 2, value);
        CHECK(
            smallest_level(test::paint({11, 6}, [&](int, int) { return color; }, srgba8)) == color);
    }
}

TEST_CASE("an odd side loses no texel") {
    const Image chain = with_mipmaps(float_row({10, 0, 5, 0, 100}));
    REQUIRE(chain.levels() == 3);
    CHECK(test::part_of(chain, 1).pixel({0, 0}).r == Approx(12.5 / 2.5));
    CHECK(test::part_of(chain, 1).pixel({1, 0}).r == Approx(102.5 / 2.5));
    CHECK(test::part_of(chain, 2).pixel({0, 0}).r == Approx(115.0 / 5));
}

TEST_CASE("every uncompressed format gets a full chain for each face") {
    for (const PixelFormat format : test::all_formats()) {
        INFO(to_string(format));
        const Image cube = test::random_image({{6, 6}, format, 2, true});
        if (is_compressed(format)) {
            CHECK_ERROR(with_mipmaps(cube), invalid_argument, std::string(to_string(format)));
            CHECK_ERROR(resized(cube, {2, 2}), invalid_argument, "uncompressed");
            continue;
        }
        const Image chain = with_mipmaps(cube);
        CHECK(chain.format() == format);
        CHECK(chain.levels() == 3);
        CHECK(test::same_pixels(test::part_of(chain, 0, 5), test::part_of(cube, 0, 5)));
        CHECK(test::same_pixels(test::part_of(chain, 1, 5),
                                resized(test::part_of(cube, 0, 5), {3, 3})));
        CHECK(with_mipmaps(cube, {.alpha_cutoff = 0.5F}).levels() == 3);
    }
    CHECK_ERROR(with_mipmaps(Image()), invalid_argument, "empty");
}

TEST_CASE("distant cut-out foliage keeps its coverage") {
    test::Random random(2);
    // Regular blades blur to one alpha, which a scale alone would pass or fail as a whole.
    const Image image = GENERATE_REF(foliage([&](int, int) { return random.below(4) == 0; }),
                                     foliage([](int x, int) { return x % 4 == 0; }));
    const float cutoff = GENERATE(0.3F, 0.5F, 0.9F);
    const auto passes = [&](glm::vec4 texel) { return texel.a >= cutoff; };
    const double share = count_texels(image, passes) / (128.0 * 128.0);
    const Image chain = with_mipmaps(image, {.alpha_cutoff = cutoff});
    for (int level = 0; level < chain.levels(); ++level) {
        const int texels = chain.size(level).x * chain.size(level).y;
        CHECK(count_texels(test::part_of(chain, level), passes) ==
              Approx(share * texels).margin(0.5));
    }
    CHECK(count_texels(test::part_of(with_mipmaps(image), 4), passes) < share * 64 / 2);
}

TEST_CASE("cut-out foliage gets no dark fringe, near or far") {
    const Image image =
        foliage([](int x, int y) { return glm::length(glm::vec2(x % 32, y % 32) - 9.0F) < 9.5F; });
    const auto is_dark_and_seen = [](glm::vec4 texel) {
        return texel.a > 0.0F && glm::ivec3(glm::round(texel * 255.0F)) != glm::ivec3(leaf);
    };
    const Image blended = with_mipmaps(image);
    const Image cut = with_mipmaps(image, {.alpha_cutoff = 0.5F});
    for (int level = 0; level < cut.levels(); ++level) {
        CHECK(count_texels(test::part_of(blended, level), is_dark_and_seen) == 0);
        // What a repeating sampler gives midway between four texels.
        const Image texels = test::part_of(cut, level);
        const Image magnified = test::paint(texels.size(), [&](int x, int y) {
            const auto at = [&](int right, int down) {
                return test::bytes_at(texels, glm::ivec2(x + right, y + down) % texels.size());
            };
            const glm::ivec4 mean = (at(0, 0) + at(1, 0) + at(0, 1) + at(1, 1)) / 4;
            return mean.a >= 128 ? mean : glm::ivec4(0);
        });
        CHECK(count_texels(magnified, is_dark_and_seen) == 0);
    }
}

TEST_CASE("the levels of a normal map keep unit length, whatever is in alpha") {
    // (0.6, 0, 0.8) and (-0.6, 0, 0.8).
    const Image ridges = test::paint({4, 4}, [](int x, int) {
        return x % 2 == 0 ? glm::ivec4(204, 128, 230, 0) : glm::ivec4(51, 128, 230, 200);
    });
    CHECK(smallest_level(ridges, {.normal_map = true}) == glm::ivec4(128, 128, 255, 100));
}

TEST_CASE("a larger size is interpolated between the centres of the texels") {
    const Image grown = resized(float_row({0, 8}), {4, 3});
    for (int x = 0; x < 4; ++x) {
        CHECK(grown.pixel({x, 2}).r == Approx(std::array{0, 2, 6, 8}[x]));
    }
    const Image picture = convert(test::waves({9, 7}), srgba8);
    CHECK(test::same_pixels(resized(picture, {9, 7}), picture));
    CHECK_ERROR(resized(picture, {0, 4}), invalid_argument, "0 x 4");
    CHECK_ERROR(resized(picture, {1 << 30, 1 << 30}), too_large, "16384");
}

TEST_CASE("Alpha that is not opacity has no say in the colour") {
    const std::array<std::uint8_t, 8> texels{200, 0, 0, 255, 0, 0, 0, 0};
    const xcore::ByteView bytes = xcore::bytes_of(texels);
    const Image image({2, 1}, PixelFormat::rgba8, {bytes.begin(), bytes.end()});
    CHECK(with_mipmaps(image).pixels(1)[0] == std::byte{200});
    CHECK(with_mipmaps(image, {.alpha_is_opacity = false}).pixels(1)[0] == std::byte{100});
}

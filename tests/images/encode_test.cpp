#include "pictures.hpp"

using namespace mingl;
using enum PixelFormat;

namespace {

Image round_trip(const Image& image, PixelFormat format, Quality quality) {
    return convert(convert(image, format, {.quality = quality}), rgba8);
}

void for_each_encoder(const std::function<void(Quality)>& body) {
    test::for_each_simd_target([&] {
        for (const Quality quality : {Quality::fast, Quality::best}) {
            INFO((quality == Quality::fast ? "fast" : "best"));
            body(quality);
        }
    });
}

using Palette = std::vector<glm::ivec4>;

// Every palette that has two of the block's texels at its ends, after `store` has rounded them.
std::vector<Palette> palettes_of(const Palette& texels, int steps, glm::vec4 (*store)(glm::vec4)) {
    std::vector<Palette> palettes;
    for (const glm::ivec4& start : texels) {
        for (const glm::ivec4& end : texels) {
            Palette& palette = palettes.emplace_back();
            for (int step = 0; step <= steps; ++step) {
                const float share = static_cast<float>(step) / static_cast<float>(steps);
                palette.emplace_back(glm::round(glm::mix(store(start), store(end), share)));
            }
        }
    }
    return palettes;
}

float error_with(const Palette& palette, const Palette& texels, glm::ivec4 channels) {
    float sum = 0.0F;
    for (const glm::ivec4& texel : texels) {
        float least = INFINITY;
        for (const glm::ivec4& entry : palette) {
            const glm::vec4 miss = (entry - texel) * channels;
            least = std::min(least, glm::dot(miss, miss));
        }
        sum += least;
    }
    return sum;
}

// What trying every pair of a block's texels as its endpoints reaches, over the channels from
// `first` up to `end`.
double brute_force_psnr(const Image& image, int first, int end) {
    const auto as_565 = [](glm::vec4 color) {
        const glm::vec4 highest(31, 63, 31, 255);
        return glm::round(glm::round(color * highest / 255.0F) * 255.0F / highest);
    };
    const auto as_is = [](glm::vec4 color) { return color; };
    glm::ivec4 channels(0);
    std::fill(&channels.x + first, &channels.x + end, 1);
    const int columns = image.size().x / 4;
    double sum = 0.0;
    for (int block = 0; block < columns * image.size().y / 4; ++block) {
        Palette texels(16);
        for (int texel = 0; texel < 16; ++texel) {
            texels[texel] = test::bytes_at(
                image, {block % columns * 4 + texel % 4, block / columns * 4 + texel / 4});
        }
        float least = INFINITY;
        for (const Palette& palette :
             end - first == 3 ? palettes_of(texels, 3, as_565) : palettes_of(texels, 7, as_is)) {
            least = std::min(least, error_with(palette, texels, channels));
        }
        sum += least;
    }
    return 10.0 * std::log10(255.0 * 255.0 * (end - first) * image.size().x * image.size().y / sum);
}

}  // namespace

TEST_CASE("fast comes near a search over every pair of texels, and best beats both") {
    struct Part {
        PixelFormat format;
        int first;
        int end;
    };
    const Part part = GENERATE(Part{dxt1, 0, 3}, Part{dxt3, 0, 3}, Part{dxt5, 0, 3},
                               Part{dxt5, 3, 4}, Part{bc4, 0, 1}, Part{bc5, 0, 1}, Part{bc5, 1, 2});
    const Image image = GENERATE(test::waves({72, 32}), test::random_image({{72, 32}, rgba8}));
    INFO(to_string(part.format) << " from channel " << part.first);
    const double reference = brute_force_psnr(image, part.first, part.end);
    test::for_each_simd_target([&] {
        const double fast =
            test::psnr(image, round_trip(image, part.format, Quality::fast), part.first, part.end);
        const double best =
            test::psnr(image, round_trip(image, part.format, Quality::best), part.first, part.end);
        CHECK(fast > reference - 0.5);
        CHECK(best > reference);
        CHECK(best > fast);
    });
}

TEST_CASE("a flat block of any colour is within 1 of it, and exact in BC4 and BC5") {
    const Image image = test::paint(
        {1024, 4}, [](int x, int) { return glm::ivec4(x / 4, x / 4 * 7 % 256, 255 - x / 4, 255); });
    for_each_encoder([&](Quality quality) {
        CHECK(test::largest_difference(image, round_trip(image, dxt1, quality)) <= 1);
        CHECK(test::largest_difference(image, round_trip(image, dxt5, quality)) <= 1);
        CHECK(test::largest_difference(convert(image, r8), round_trip(image, bc4, quality)) == 0);
        CHECK(test::largest_difference(convert(image, rg8), round_trip(image, bc5, quality)) == 0);
    });
}

TEST_CASE("two colours that a block can store come back exactly, at any size") {
    // Red against green has no part along grey, which a careless axis search starts from.
    const glm::ivec2 size = GENERATE(glm::ivec2(1, 1), glm::ivec2(2, 3), glm::ivec2(35, 9));
    const Image image = test::paint(size, [](int x, int y) {
        return (x + 2 * y) % 3 == 0 ? glm::ivec4(255, 0, 66, 255) : glm::ivec4(0, 255, 66, 255);
    });
    for_each_encoder([&](Quality quality) {
        for (const PixelFormat format : {dxt1, dxt1a, dxt3, dxt5}) {
            CHECK(test::largest_difference(image, round_trip(image, format, quality)) == 0);
        }
    });
}

TEST_CASE("dxt1a is clear exactly where alpha is under a half") {
    const Image image = GENERATE(test::waves({70, 41}), test::random_image({{70, 41}, rgba8}));
    const auto alpha_of = [](const Image& source, bool cut) {
        return test::paint(source.size(), [&](int x, int y) {
            const int alpha = test::bytes_at(source, {x, y}).a;
            return glm::ivec4(cut ? alpha / 128 * 255 : alpha);
        });
    };
    for_each_encoder([&](Quality quality) {
        CHECK(test::same_pixels(alpha_of(round_trip(image, dxt1a, quality), false),
                                alpha_of(image, true)));
    });
}

TEST_CASE("the colour under clear texels does not tint the rest of a dxt1a block") {
    test::Random random(3);
    const Image image = test::paint({40, 40}, [&](int x, int) {
        if (random.below(3) == 0) {
            return glm::ivec4(random.vector(0.0F, 255.0F), 0);
        }
        return x % 2 == 0 ? glm::ivec4(33, 162, 0, 255) : glm::ivec4(99, 255, 66, 255);
    });
    const Image expected = test::paint(image.size(), [&](int x, int y) {
        const glm::ivec4 texel = test::bytes_at(image, {x, y});
        return texel.a == 0 ? glm::ivec4(0) : texel;
    });
    for_each_encoder([&](Quality quality) {
        CHECK(test::largest_difference(expected, round_trip(image, dxt1a, quality)) == 0);
    });
}

TEST_CASE("colour blocks mean the same to a decoder that takes them for dxt1a") {
    // Some old cards do so with DXT3 and DXT5, and every DXT1 file is loaded that way.
    const PixelFormat format = GENERATE(dxt1, dxt3, dxt5);
    const Image image =
        GENERATE(test::random_image({{64, 16}, rgba8}),
                 test::paint({64, 16}, [](int x, int y) { return glm::ivec4((x + y) / 9); }));
    for_each_encoder([&](Quality quality) {
        const Image encoded = convert(image, format, {.quality = quality});
        const std::size_t stride = byte_size(format, {4, 4});
        xcore::Bytes colors;
        for (std::size_t end = stride; end <= encoded.pixels().size(); end += stride) {
            std::ranges::copy(encoded.pixels().subspan(end - 8, 8), std::back_inserter(colors));
        }
        const Image opaque = test::paint(image.size(), [&](int x, int y) {
            return glm::ivec4(glm::ivec3(test::bytes_at(encoded, {x, y})), 255);
        });
        CHECK(test::largest_difference(Image(image.size(), dxt1a, colors), opaque) == 0);
    });
}

TEST_CASE("dxt3 keeps the nearest of 16 alphas, and dxt5 keeps clear and solid exactly") {
    test::Random random(5);
    const Image image = test::paint(
        {128, 64}, [&](int, int) { return glm::ivec4(0, 0, 0, random.between(-30.0F, 285.0F)); });
    for_each_encoder([&](Quality quality) {
        CHECK(test::largest_difference(image, round_trip(image, dxt3, quality)) == 8);
        const Image decoded = round_trip(image, dxt5, quality);
        const Image with_extremes_restored = test::paint(image.size(), [&](int x, int y) {
            const glm::ivec4 texel = test::bytes_at(image, {x, y});
            return texel.a % 255 == 0 ? texel : test::bytes_at(decoded, {x, y});
        });
        CHECK(test::same_pixels(decoded, with_extremes_restored));
    });
}

TEST_CASE("dxt5nm stores X in alpha and Y in green, and Z is rebuilt") {
    const Image dome = test::paint({64, 64}, [](int x, int y) {
        const glm::vec3 normal = glm::normalize(glm::vec3(x - 32, y - 32, 40));
        return glm::ivec4(glm::round(normal * 127.5F + 127.5F), 255);
    });
    for_each_encoder([&](Quality quality) {
        const Image packed = convert(dome, dxt5nm, {.quality = quality});
        const glm::ivec4 normal = test::bytes_at(dome, {5, 50});
        CHECK_NEAR(glm::vec4(test::bytes_at(packed, {5, 50})),
                   glm::vec4(255, normal.y, 0, normal.x), 3.0F);
        CHECK(test::largest_difference(dome, convert(packed, rgba8)) <= 4);
        CHECK(test::psnr(dome, convert(packed, rgba8), 0, 3) >
              test::psnr(dome, round_trip(dome, dxt1, quality), 0, 3) + 6.0);
    });
}

TEST_CASE("the blocks do not depend on the number of threads") {
    const PixelFormat format = GENERATE(dxt1a, dxt5, bc5);
    const Quality quality = GENERATE(Quality::fast, Quality::best);
    const Image image = with_mipmaps(test::waves({45, 610}));
    const Image alone = convert(image, format, {.quality = quality});
    for (const unsigned threads : {2U, 5U}) {
        xcore::ThreadPool pool(threads);
        CHECK(test::same_pixels(
            alone, convert(image, format, {.quality = quality, .thread_pool = &pool})));
        CHECK(test::same_pixels(convert(alone, rgba8),
                                convert(alone, rgba8, {.thread_pool = &pool})));
    }
}

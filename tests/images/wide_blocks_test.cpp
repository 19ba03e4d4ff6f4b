// BC6H and signed BC4 and BC5, against the decoders of the GL driver and against the formulas.

#include "pictures.hpp"
#include "sample_images.hpp"
#include "support/drawing.hpp"

#include <GL/glew.h>

using namespace mingl;
using enum PixelFormat;

namespace {

Image read_blocks(const ImageDesc& shape, std::uint32_t dxgi_format, xcore::ByteView blocks) {
    return decode_image(xcore::bytes_of(test::dx10_file(shape, dxgi_format, blocks)), "blocks");
}

std::vector<glm::vec4> decoded_by_driver(GLenum format, glm::ivec2 size, xcore::ByteView blocks) {
    const Window window = test::headless();
    GLuint texture = 0;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glCompressedTexImage2D(GL_TEXTURE_2D, 0, format, size.x, size.y, 0,
                           static_cast<GLsizei>(blocks.size()), blocks.data());
    std::vector<glm::vec4> texels(static_cast<std::size_t>(size.x) * size.y);
    glGetTexImage(GL_TEXTURE_2D, 0, GL_RGBA, GL_FLOAT, texels.data());
    glDeleteTextures(1, &texture);
    REQUIRE(glGetError() == GL_NO_ERROR);
    return texels;
}

}  // namespace

TEST_CASE("random BC6H blocks of every mode decode to exactly what the driver makes of them") {
    const bool is_signed = GENERATE(false, true);
    const glm::ivec2 size(254, 255);
    const Image noise = test::random_image({size, bc5});
    const Image image = read_blocks({size}, is_signed ? 96 : 95, noise.pixels());
    REQUIRE(image.format() == rgba16f);
    const std::vector<glm::vec4> expected = decoded_by_driver(
        is_signed ? GL_COMPRESSED_RGB_BPTC_SIGNED_FLOAT : GL_COMPRESSED_RGB_BPTC_UNSIGNED_FLOAT,
        size, noise.pixels());
    int wrong = 0;
    for (int index = 0; index < size.x * size.y; ++index) {
        wrong += image.pixel({index % size.x, index / size.x}) == expected[index] ? 0 : 1;
    }
    CHECK(wrong == 0);
    CHECK(std::ranges::max(expected, {}, [](const glm::vec4& texel) { return texel.r; }).r > 6e4F);
}

TEST_CASE("random signed BC4 and BC5 blocks decode to what the driver makes of them") {
    const bool has_green = GENERATE(false, true);
    const glm::ivec2 size(62, 63);
    const Image noise = test::random_image({size, has_green ? bc5 : bc4});
    const Image image = read_blocks({size}, has_green ? 84 : 81, noise.pixels());
    REQUIRE(image.format() == (has_green ? rgba16 : r16));
    const std::vector<glm::vec4> expected = decoded_by_driver(
        has_green ? GL_COMPRESSED_SIGNED_RG_RGTC2 : GL_COMPRESSED_SIGNED_RED_RGTC1, size,
        noise.pixels());
    float worst = 0.0F;
    for (int index = 0; index < size.x * size.y; ++index) {
        const glm::vec4 error =
            glm::abs(2.0F * image.pixel({index % size.x, index / size.x}) - 1.0F - expected[index]);
        worst = std::max({worst, error.r, has_green ? error.g : 0.0F});
    }
    // The driver truncates to bytes, and blends from -128 before it clamps that to -127.
    CHECK(worst < 2.0F / 127.0F);
}

TEST_CASE("signed BC5 is exact, and is a normal map with its Z") {
    // Red goes from 1 to -1 in sevenths. Green goes from -1 to 0 in fifths, and also has -1 and 1.
    const xcore::Bytes block = test::bytes(
        {0x7F, 0x81, 0b00'001'010, 0b1, 0, 0, 0, 0, 0x80, 0, 0b11'111'101, 0b0, 0, 0, 0, 0});
    std::string file = test::dx10_file({{4, 4}}, 84, block);
    if (GENERATE(false, true)) {
        file.erase(128, 20).replace(84, 4, "BC5S");
    }
    const Image image = decode_image(xcore::bytes_of(file), "normals");
    const auto normal = [&image](int x) { return 2.0F * glm::vec3(image.pixel({x, 0})) - 1.0F; };
    CHECK_NEAR(normal(0), glm::vec3(5.0F / 7, -0.2F, std::sqrt(1 - 25.0F / 49 - 0.04F)), 3e-5F);
    CHECK_NEAR(normal(1), glm::vec3(-1, 1, 0), 3e-5F);
    CHECK_NEAR(normal(2), glm::vec3(1.0F / 7, -0.6F, std::sqrt(1 - 1.0F / 49 - 0.36F)), 3e-5F);
}

TEST_CASE("a BC6H cube keeps its faces and levels, and one that is cut is refused") {
    const ImageDesc shape{{6, 6}, bc5, 3, true};
    const Image noise = test::random_image(shape);
    const xcore::ByteView blocks(noise.pixels().data(), std::size_t{6} * (4 + 1 + 1) * 16);
    const Image cube = read_blocks(shape, 95, blocks);
    for (int index = 0; index < 18; ++index) {
        const int level = index % 3;
        const int face = index / 3;
        CHECK(test::same_pixels(test::part_of(cube, level, face),
                                read_blocks({noise.size(level)}, 95, noise.pixels(level, face))));
    }
    CHECK_ERROR(read_blocks(shape, 95, blocks.first(blocks.size() - 1)), bad_data, "truncated");
    CHECK_ERROR(read_blocks({{16384, 16384}}, 96, blocks), bad_data, "truncated");
}

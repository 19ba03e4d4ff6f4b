#include "mingl/canvas.hpp"

using namespace mingl;
using namespace test;

namespace {

constexpr Sampler nearest{.magnify = Filter::nearest, .minify = Filter::nearest, .mipmaps = false};

// Fills the canvas with the texture, repeated `tiling` times each way.
Image show(Canvas& canvas, const Texture& texture, const Sampler& sampler, float tiling = 1.0F) {
    const Program program = canvas.program("uniform sampler2D u_map; uniform float u_tiling;",
                                           "texture(u_map, v_uv * u_tiling)");
    const std::array<Uniform, 2> uniforms{
        {{"u_map", Sampled{&texture, sampler}}, {"u_tiling", tiling}}};
    Pass(canvas.device).draw(program, canvas.quad, {.uniforms = uniforms});
    return canvas.device.read_pixels();
}

}  // namespace

TEST_CASE("A texture is drawn top row first, and an sRGB texel comes back as it went in") {
    Canvas canvas;
    Texture texture(canvas.device,
                    image_of({2, 2}, {0xFF0000FF, 0x00FF00FF, 0x0000FFFF, 0x336699FF}));
    Image picture = show(canvas, texture, nearest);
    CHECK(picture.pixel({5, 5}) == red);
    CHECK(picture.pixel({60, 5}) == green);
    CHECK_NEAR(picture.pixel({60, 60}), glm::vec4(0.2F, 0.4F, 0.6F, 1.0F), rounding);

    texture.update({{1, 0}, {1, 1}}, image_of({1, 1}, {0xFFFFFFFF}).pixels());
    picture = show(canvas, texture, nearest);
    CHECK(picture.pixel({60, 5}) == white);
    CHECK(picture.pixel({5, 60}) == blue);
    CHECK_ERROR(texture.update({{1, 1}, {2, 1}}, xcore::Bytes(8)), invalid_argument,
                "texture of 2 x 2");
    CHECK_ERROR(texture.update({{0, 0}, {2, 1}}, xcore::Bytes(4)), invalid_argument, "not 4");
}

TEST_CASE("A sampler repeats, mirrors or clamps") {
    Canvas canvas;
    const Texture texture(canvas.device, image_of({2, 1}, {0xFF0000FF, 0x00FF00FF}));
    const auto past_the_edge = [&](Wrap wrap) {
        Sampler sampler = nearest;
        sampler.wrap_u = wrap;
        const Image picture = show(canvas, texture, sampler, 2.0F);
        return std::array{picture.pixel({40, 9}), picture.pixel({56, 9})};
    };
    CHECK(past_the_edge(Wrap::repeat) == std::array{red, green});
    CHECK(past_the_edge(Wrap::mirror) == std::array{green, red});
    CHECK(past_the_edge(Wrap::clamp) == std::array{green, green});
}

TEST_CASE("A distant chequerboard is half as bright in linear light, and no mipmaps is not black") {
    Canvas canvas;
    const Image board = image_of({2, 2}, {0xFFFFFFFF, 0x000000FF, 0x000000FF, 0xFFFFFFFF});
    CHECK_NEAR(show(canvas, Texture(canvas.device, board), {}, 300.0F).pixel({20, 20}),
               encoded(glm::vec3(0.5F)), rounding);
    const Texture plain(canvas.device, image_of({2, 2}, std::vector<std::uint32_t>(4, 0x00FF00FF)),
                        {.mipmaps = false});
    CHECK(show(canvas, plain, {.anisotropy = 64.0F}, 300.0F).pixel({20, 20}) == green);
}

#include <xcore/files/files.hpp>

#include "mingl/canvas.hpp"
#include "objects/texture_storage.hpp"

using namespace mingl;
using namespace test;

namespace {

// Smooth colour, with alpha that falls from left to right.
Image ramps(glm::ivec2 size) {
    std::vector<std::uint32_t> pixels;
    for (int index = 0; index < size.x * size.y; ++index) {
        const glm::uvec2 level = glm::ivec2(index % size.x, index / size.x) * 255 / size;
        pixels.push_back(level.x << 24U | level.y << 16U | 0x8000U | (255 - level.x));
    }
    return image_of(size, pixels, PixelFormat::rgba8);
}

Image solid(glm::ivec2 size, std::uint32_t color) {
    return image_of(size, std::vector<std::uint32_t>(size.x * size.y, color));
}

// Of any channel, from 0 to 255.
int largest_difference(const Image& first, const Image& second) {
    REQUIRE(first.size() == second.size());
    const Image left = convert(first, PixelFormat::rgba8);
    const Image right = convert(second, PixelFormat::rgba8);
    int largest = 0;
    for (std::size_t index = 0; index < left.pixels().size(); ++index) {
        largest = std::max(largest, std::abs(static_cast<int>(left.pixels()[index]) -
                                             static_cast<int>(right.pixels()[index])));
    }
    return largest;
}

}  // namespace

TEST_CASE("A texture is drawn top row first, and an sRGB texel comes back as it went in") {
    Canvas canvas;
    Texture texture(canvas.device,
                    image_of({2, 2}, {0xFF0000FF, 0x00FF00FF, 0x0000FFFF, 0x336699FF}));
    Image picture = canvas.show(texture, nearest);
    CHECK(picture.pixel({5, 5}) == red);
    CHECK(picture.pixel({60, 5}) == green);
    CHECK_NEAR(picture.pixel({60, 60}), glm::vec4(0.2F, 0.4F, 0.6F, 1.0F), rounding);

    texture.update({{1, 0}, {1, 1}}, image_of({1, 1}, {0xFFFFFFFF}).pixels());
    picture = canvas.show(texture, nearest);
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
        const Image picture = canvas.show(texture, sampler, 2.0F);
        return std::array{picture.pixel({40, 9}), picture.pixel({56, 9})};
    };
    CHECK(past_the_edge(Wrap::repeat) == std::array{red, green});
    CHECK(past_the_edge(Wrap::mirror) == std::array{green, red});
    CHECK(past_the_edge(Wrap::clamp) == std::array{green, green});
}

TEST_CASE("A distant chequerboard is half as bright in linear light, and no mipmaps is not black") {
    Canvas canvas;
    const Image board = image_of({2, 2}, {0xFFFFFFFF, 0x000000FF, 0x000000FF, 0xFFFFFFFF});
    CHECK_NEAR(canvas.show(Texture(canvas.device, board), {}, 300.0F).pixel({20, 20}),
               encoded(glm::vec3(0.5F)), rounding);
    const Texture plain(canvas.device, image_of({2, 2}, std::vector<std::uint32_t>(4, 0x00FF00FF)),
                        {.mipmaps = false});
    CHECK(canvas.show(plain, {.anisotropy = 64.0F}, 300.0F).pixel({20, 20}) == green);
}

TEST_CASE("Every uncompressed format is held and updated, natively or not") {
    using enum PixelFormat;
    const PixelFormat format =
        GENERATE(r8, rg8, rgba8, srgba8, r16, rgba16, rgba16f, r32f, rgba32f, depth);
    CAPTURE(to_string(format));
    Canvas canvas;
    const Image image = convert(ramps({16, 8}), format);
    if (!canvas.device.caps().has(Feature::float_textures) &&
        (format == rgba16f || format == r32f || format == rgba32f)) {
        CHECK_ERROR(Texture(canvas.device, image), unsupported, "'float_textures'");
        return;
    }
    Texture texture(canvas.device, image.size(), format);
    const std::size_t half = image.pixels().size() / 2;
    texture.update({{0, 4}, {16, 4}}, image.pixels().subspan(half));
    texture.update({{0, 0}, {16, 4}}, image.pixels().first(half));
    CHECK(texture.read_pixels().format() == format);
    CHECK(largest_difference(texture.read_pixels(), image) == 0);
}

TEST_CASE("16 bits are not rounded to 8") {
    Canvas canvas;
    const std::array<std::uint16_t, 1> value{0x1234};
    Texture texture(canvas.device, {1, 1}, PixelFormat::r16);
    texture.update({{0, 0}, {1, 1}}, xcore::bytes_of(value));
    CHECK(std::ranges::equal(texture.read_pixels().pixels(), xcore::bytes_of(value)));
}

TEST_CASE("The driver reads our DDS files as we do") {
    using enum PixelFormat;
    const PixelFormat format = GENERATE(dxt1_srgb, dxt1a, dxt3, dxt5_srgb, bc4, bc5);
    CAPTURE(to_string(format));
    Canvas canvas;
    const xcore::Bytes file = encode_dds(convert(with_mipmaps(ramps({64, 16})), format));
    const Image image = decode_image(file, "ours.dds", {.is_color = is_srgb(format)});
    CHECK(largest_difference(Texture(canvas.device, image).read_pixels(), image) <= 2);
}

TEST_CASE("The driver reads other programs' DDS files as we do", "[assets]") {
    Canvas canvas;
    int files = 0;
    for (const std::filesystem::path& path : xcore::list_folder(assets() / "textures/dds")) {
        if (path.extension() == ".dds") {
            CAPTURE(path);
            const Image image = load_image(path);
            CHECK(largest_difference(Texture(canvas.device, image).read_pixels(), image) <= 2);
            ++files;
        }
    }
    CHECK(files > 0);
}

TEST_CASE("A compressed texture of any size is upright, and a short chain is not black") {
    const glm::ivec2 size = GENERATE(glm::ivec2(512, 384), glm::ivec2(16, 8), glm::ivec2(130, 72));
    std::vector<std::uint32_t> pixels(size.x * size.y, 0x00FF00FF);
    std::fill_n(pixels.begin(), pixels.size() / 2, 0x00FFFFFF);
    const Image chain = convert(with_mipmaps(image_of(size, pixels)), PixelFormat::dxt1_srgb);
    const Image stopped({size, chain.format(), 2},
                        {chain.pixels(0).data(), chain.pixels(2).data()});
    Canvas canvas;
    const Texture texture(canvas.device, stopped);
    CHECK(canvas.show(texture).pixel({9, 2}) == glm::vec4(0, 1, 1, 1));
    CHECK(canvas.show(texture).pixel({9, 61}) == green);
    CHECK(canvas.show(texture, {}, 5000.0F).pixel({9, 9}).g == 1.0F);
}

TEST_CASE("A texture of an odd size, or over the device's limit, is updated in its own pixels") {
    Canvas canvas;
    const glm::ivec2 size = GENERATE(glm::ivec2(12, 20), glm::ivec2(1200, 12));
    const PixelFormat format = GENERATE(PixelFormat::srgba8, PixelFormat::dxt5_srgb);
    Texture texture(canvas.device, convert(solid(size, 0xFF0000FF), format));
    const Rect corner{{size.x * 2 / 3, size.y - 4}, {size.x / 3, 4}};
    texture.update(corner, convert(solid(corner.size, 0x0000FFFF), format).pixels());
    const Image picture = canvas.show(texture);
    CHECK(texture.size() == size);
    CHECK(std::array{picture.pixel({60, 62}), picture.pixel({30, 62}), picture.pixel({60, 30})} ==
          std::array{blue, red, red});
    if (is_compressed(format)) {
        CHECK_ERROR(texture.update({{2, 0}, {4, 4}}, xcore::Bytes(16)), invalid_argument,
                    "whole blocks");
    }
}

TEST_CASE("A cube map shows the face that a direction points at") {
    Canvas canvas;
    const Image dark = solid({3, 3}, 0x000000FF);
    Texture cube(canvas.device, make_cube({solid({3, 3}, 0xFF0000FF), solid({3, 3}, 0x00FF00FF),
                                           dark, dark, dark, solid({3, 3}, 0x0000FFFF)}));
    cube.update({{0, 0}, {3, 3}}, solid({3, 3}, 0xFFFFFFFF).pixels(), 3);
    CHECK_ERROR(cube.update({}, {}, 6), invalid_argument, "no face 6");
    CHECK_ERROR(cube.load(dark), invalid_argument, "cube map");

    VertexBuffer directions(canvas.device);
    const VertexStream corners{&canvas.vertices, {{Attribute::position, 2}, {Attribute::uv1, 2}}};
    const Mesh mesh(canvas.device,
                    {{corners, {&directions, {{Attribute::uv0, 3}}}}, &canvas.indices});
    const auto seen_along = [&](glm::vec3 direction) {
        directions.load(xcore::bytes_of(std::vector(4, direction)));
        if (canvas.has_shaders()) {
            const std::array<Uniform, 2> uniforms{
                {{"u_sky", Sampled{&cube}}, {"u_way", direction}}};
            const Program program = canvas.program("uniform samplerCube u_sky; uniform vec3 u_way;",
                                                   "texture(u_sky, u_way)");
            Pass(canvas.device).draw(program, mesh, {.uniforms = uniforms});
        } else {
            Pass(canvas.device).draw({.texture = {&cube}}, mesh);
        }
        return canvas.pixel(9, 9);
    };
    CHECK(std::array{seen_along({1, 0, 0}), seen_along({-1, 0, 0}), seen_along({0, -1, 0}),
                     seen_along({0, 0, -1})} == std::array{red, green, white, blue});
}

TEST_CASE("A shader rebuilds Z from a dxt5nm or bc5 normal map, natively or not", "[shaders]") {
    Canvas canvas;
    const PixelFormat format = GENERATE(PixelFormat::dxt5nm, PixelFormat::bc5);
    const glm::vec3 normal(0.6F, 0.0F, 0.8F);
    const Texture texture(canvas.device, convert(solid({4, 4}, 0xCC80E6FF), format));
    const std::array<Uniform, 1> uniforms{{{"u_map", Sampled{&texture}}}};
    const Program program =
        canvas.program("#include <mingl/normal_map.glsl>\nuniform sampler2D u_map;",
                       xcore::concat("vec4(normal_from_", to_string(format),
                                     "(texture(u_map, v_uv)) * 0.5 + 0.5, 1)"));
    Pass(canvas.device).draw(program, canvas.quad, {.uniforms = uniforms});
    CHECK_NEAR(canvas.pixel(9, 9), encoded(normal * 0.5F + 0.5F), rounding);
}

TEST_CASE("Every sRGB byte, and each face of a cube, is read back as it went in") {
    Canvas canvas;
    std::array<Image, 6> faces;
    for (std::uint32_t face = 0; face < 6; ++face) {
        std::vector<std::uint32_t> pixels(256);
        for (std::uint32_t value = 0; value < 256; ++value) {
            pixels[value] = value << 24U | face << 16U | (255 - value);
        }
        faces.at(face) = image_of({16, 16}, pixels);
    }
    const Texture cube(canvas.device, make_cube(faces));
    for (int face = 0; face < 6; ++face) {
        CHECK(largest_difference(cube.read_pixels(face), faces.at(face)) == 0);
    }
}

TEST_CASE("Formats that a device may not filter or draw into still have mipmaps", "[shaders]") {
    using enum PixelFormat;
    Canvas canvas;
    const PixelFormat wanted = GENERATE(r16, rgba16, rgba16f, r32f, rgba32f);
    const PixelFormat format = canvas.device.caps().has(Feature::float_textures) ? wanted : r16;
    CAPTURE(to_string(format));
    const Image board = image_of({2, 2}, {0xFF0000FF, 0x000000FF, 0x000000FF, 0xFF0000FF}, rgba8);
    CHECK_NEAR(
        canvas.show(Texture(canvas.device, convert(board, format)), {}, 300.0F).pixel({20, 20}),
        encoded({0.5F, 0, 0}), rounding);
}

// Mesa takes more than these specifications allow, so drawing would not show a fault.
TEST_CASE("On OpenGL ES a format is used only as far as the extensions and WebGL allow") {
    using enum PixelFormat;
    Caps caps{.version = 30,
              .extensions = {"GL_EXT_color_buffer_half_float", "GL_EXT_texture_compression_s3tc"},
              .max_texture_size = 2048,
              .api = Api::gles};
    caps.features.fill(Support::native);
    caps.features.at(static_cast<std::size_t>(Feature::float_filtering)) = Support::missing;
    const auto stored = [&](PixelFormat format, glm::ivec2 size = {8, 8}) {
        return detail::plan_storage({size, format}, caps).format;
    };
    CHECK(std::array{stored(dxt1), stored(dxt1, {8, 6}), stored(dxt1_srgb), stored(r16),
                     stored(rgba16)} == std::array{dxt1, rgba8, srgba8, r32f, rgba16f});
    CHECK((detail::is_renderable(rgba16f, caps) && detail::is_filterable(rgba16f, caps)));
    CHECK_FALSE((detail::is_renderable(r32f, caps) || detail::is_filterable(r32f, caps)));
    CHECK_FALSE(detail::is_filterable(depth, caps));
}

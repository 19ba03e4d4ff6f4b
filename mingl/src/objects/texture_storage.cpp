#include "objects/texture_storage.hpp"

#include <mingl/color.hpp>
#include <mingl/image_processing.hpp>

#include "device/driver.hpp"
#include "image/pixel_layout.hpp"

#include <bit>

namespace mingl::detail {
namespace {

using enum PixelFormat;

struct GlFormat {
    PixelFormat format;
    GLenum internal_format;
    GLenum channels = GL_RGBA;
    GLenum type = GL_UNSIGNED_BYTE;
};

constexpr std::array<GlFormat, 23> gl_formats{{
    {r8, GL_R8, GL_RED},
    {rg8, GL_RG8, GL_RG},
    {rgba8, GL_RGBA8},
    {srgba8, GL_SRGB8_ALPHA8},
    {rgba16f, GL_RGBA16F, GL_RGBA, GL_HALF_FLOAT},
    {rgba32f, GL_RGBA32F, GL_RGBA, GL_FLOAT},
    {r16, GL_R16, GL_RED, GL_UNSIGNED_SHORT},
    {rgba16, GL_RGBA16, GL_RGBA, GL_UNSIGNED_SHORT},
    {r32f, GL_R32F, GL_RED, GL_FLOAT},
    {depth, GL_DEPTH_COMPONENT24, GL_DEPTH_COMPONENT, GL_FLOAT},
    {dxt1, GL_COMPRESSED_RGB_S3TC_DXT1_EXT},
    {dxt1_srgb, GL_COMPRESSED_SRGB_S3TC_DXT1_EXT},
    {dxt1a, GL_COMPRESSED_RGBA_S3TC_DXT1_EXT},
    {dxt1a_srgb, GL_COMPRESSED_SRGB_ALPHA_S3TC_DXT1_EXT},
    {dxt3, GL_COMPRESSED_RGBA_S3TC_DXT3_EXT},
    {dxt3_srgb, GL_COMPRESSED_SRGB_ALPHA_S3TC_DXT3_EXT},
    {dxt5, GL_COMPRESSED_RGBA_S3TC_DXT5_EXT},
    {dxt5_srgb, GL_COMPRESSED_SRGB_ALPHA_S3TC_DXT5_EXT},
    {dxt5nm, GL_COMPRESSED_RGBA_S3TC_DXT5_EXT},
    {bc4, GL_COMPRESSED_RED_RGTC1},
    {bc5, GL_COMPRESSED_RG_RGTC2},
    {bc7, GL_COMPRESSED_RGBA_BPTC_UNORM},
    {bc7_srgb, GL_COMPRESSED_SRGB_ALPHA_BPTC_UNORM},
}};

const GlFormat& gl_format(PixelFormat format) {
    return *std::ranges::find(gl_formats, format, &GlFormat::format);
}

Feature feature_for(PixelFormat compressed) {
    if (compressed == bc4 || compressed == bc5) {
        return Feature::bc4_bc5;
    }
    return linear_twin(compressed) == bc7 ? Feature::bc7 : Feature::dxt;
}

// WebGL takes only whole blocks, and OpenGL ES has the sRGB kinds of DXT in an extension of their
// own.
bool holds_compressed(const ImageDesc& desc, const Caps& caps) {
    const Feature feature = feature_for(desc.format);
    if (!caps.is_native(feature) || caps.api == Api::gl) {
        return caps.is_native(feature);
    }
    return desc.size % block_side == glm::ivec2(0) &&
           (feature != Feature::dxt || !is_srgb(desc.format) ||
            has_extension(caps, "GL_EXT_texture_compression_s3tc_srgb") ||
            has_extension(caps, "GL_WEBGL_compressed_texture_s3tc_srgb"));
}

// If 32-bit floats cannot be filtered, a height map keeps its precision and a picture its filter.
PixelFormat without_unorm16(PixelFormat format, const Caps& caps) {
    if (format == rgba16) {
        return caps.has(Feature::float_filtering) ? rgba32f : rgba16f;
    }
    return format == r16 ? r32f : format;
}

glm::ivec2 texture_size_to_store(const ImageDesc& desc, const Caps& caps) {
    const auto limit =
        static_cast<unsigned>(desc.cube ? caps.max_cube_size : caps.max_texture_size);
    const bool any_size = caps.is_native(Feature::non_power_of_two);
    const auto side = [&](unsigned wanted) {
        return any_size ? std::min(wanted, limit)
                        : std::min(std::bit_ceil(wanted), std::bit_floor(limit));
    };
    return {side(desc.size.x), side(desc.size.y)};
}

PixelFormat with_four_channels(PixelFormat format) {
    switch (format) {
    case r8:
    case rg8:
        return rgba8;
    case r16:
        return rgba16;
    case r32f:
        return rgba32f;
    default:
        return format;
    }
}

// `image` is rgba16.
Image with_curve(const Image& image, float (*curve)(float)) {
    xcore::ByteReader reader(all_pixels(image), "the image", std::endian::native);
    xcore::ByteWriter writer(std::endian::native);
    for (int channel = 0; reader.remaining() > 0; channel = (channel + 1) % 4) {
        const float value = static_cast<float>(reader.read<std::uint16_t>()) / UINT16_MAX;
        writer.write(static_cast<std::uint16_t>(
            std::lround((channel == 3 ? value : curve(value)) * UINT16_MAX)));
    }
    return {desc_of(image), writer.bytes()};
}

}  // namespace

TextureStorage plan_storage(const ImageDesc& desc, const Caps& caps) {
    const glm::ivec2 size = texture_size_to_store(desc, caps);
    const bool linearised =
        is_srgb(desc.format) && caps.support(Feature::srgb_textures) == Support::emulated;
    PixelFormat format = linearised ? rgba16 : desc.format;
    if (is_compressed(format) && (size != desc.size || !holds_compressed(desc, caps))) {
        format = uncompressed_format(format);
    }
    if (!caps.is_native(Feature::red_green_textures)) {
        format = with_four_channels(format);
    }
    if (caps.api == Api::gles && !has_extension(caps, "GL_EXT_texture_norm16")) {
        format = without_unorm16(format, caps);
    }
    if (caps.api == Api::gles && format == depth) {
        // No other depth format takes floats there.
        return {size, depth, false, GL_DEPTH_COMPONENT32F, GL_DEPTH_COMPONENT, GL_FLOAT};
    }

    // The fixed tier works in gamma space, and so takes sRGB numbers as they are.
    const GLenum internal_format =
        gl_format(caps.has(Feature::srgb_textures) ? format : linear_twin(format)).internal_format;
    if (format == rgba16f && caps.version < 30) {
        format = rgba32f;  // Such a driver can store halves, but need not accept them.
    }
    return {size,
            format,
            linearised,
            internal_format,
            gl_format(format).channels,
            gl_format(format).type};
}

bool is_float_color(PixelFormat format) {
    return format == rgba16f || format == rgba32f || format == r32f;
}

bool is_renderable(PixelFormat stored, const Caps& caps) {
    return !is_float_color(stored) ||
           (caps.has(Feature::float_targets) && (stored == rgba16f || caps.api == Api::gl ||
                                                 has_extension(caps, "GL_EXT_color_buffer_float")));
}

bool is_filterable(PixelFormat stored, const Caps& caps) {
    if (stored == depth) {
        return caps.api == Api::gl;
    }
    return (stored != r32f && stored != rgba32f) || caps.has(Feature::float_filtering);
}

PixelFormat uncompressed_format(PixelFormat format) {
    if (!is_compressed(format)) {
        return format;
    }
    return is_srgb(format) ? srgba8 : rgba8;
}

Image decompressed(const Image& image) {
    if (image.format() != dxt5nm) {
        return convert(image, uncompressed_format(image.format()));
    }
    // The shader expects X in alpha whether or not the driver has DXT.
    ImageDesc plain = desc_of(image);
    plain.format = dxt5;
    const xcore::ByteView blocks = all_pixels(image);
    return convert(Image(plain, {blocks.begin(), blocks.end()}), rgba8);
}

Image to_stored(const Image& image, const TextureStorage& storage) {
    if (image.format() == storage.format) {
        return image;
    }
    const Image converted = convert(decompressed(image), storage.format);
    return storage.linearised ? with_curve(converted, srgb_to_linear) : converted;
}

Image from_stored(const Image& image, const TextureStorage& storage, PixelFormat format) {
    return convert(storage.linearised ? with_curve(image, linear_to_srgb) : image, format);
}

}  // namespace mingl::detail

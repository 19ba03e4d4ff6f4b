#include <mingl/image.hpp>
#include <mingl/image_processing.hpp>

#include <xcore/error.hpp>

#include "image/blocks/strip.hpp"
#include "image/image_data.hpp"
#include "image/pixel_layout.hpp"
#include "image/pixel_rows.hpp"

namespace mingl {

Image::Image() noexcept = default;
Image::~Image() = default;

Image::Image(glm::ivec2 size, PixelFormat format, xcore::Bytes pixels)
    : Image(ImageDesc{size, format}, std::move(pixels)) {}

Image::Image(const ImageDesc& desc, xcore::Bytes pixels) {
    check_image_desc(desc);
    if (desc.levels == 1 && !desc.cube) {
        check_pixel_bytes(pixels, desc.format, desc.size);
    } else if (pixels.size() != total_bytes(desc)) {
        xcore::reject(desc.cube ? "6 faces of " : "", desc.size.x, " x ", desc.size.y,
                      " pixels with their levels take ", total_bytes(desc), " bytes, not ",
                      pixels.size());
    }
    data_ = std::make_shared<const Data>(desc, std::move(pixels));
}

PixelFormat Image::format() const {
    return data_ ? data_->desc.format : PixelFormat::srgba8;
}

int Image::levels() const {
    return data_ ? data_->desc.levels : 1;
}

bool Image::is_cube() const {
    return data_ && data_->desc.cube;
}

int Image::faces() const {
    return data_ ? face_count(data_->desc) : 1;
}

glm::ivec2 Image::size(int level) const {
    if (level < 0 || level >= levels()) {
        xcore::reject("there is no level ", level, " in an image that has ", levels());
    }
    return data_ ? level_size(data_->desc.size, level) : glm::ivec2(0);
}

xcore::ByteView Image::pixels(int level, int face) const {
    if (face < 0 || face >= faces()) {
        xcore::reject("there is no face ", face, " in an image that has ", faces());
    }
    const std::size_t length = byte_size(format(), size(level));
    if (!data_) {
        return {};
    }
    return xcore::ByteView(data_->pixels).subspan(level_offset(data_->desc, level, face), length);
}

glm::vec4 Image::pixel(glm::ivec2 position) const {
    const glm::ivec2 extent = size();
    if (position.x < 0 || position.y < 0 || position.x >= extent.x || position.y >= extent.y) {
        xcore::reject("pixel (", position.x, ", ", position.y, ") is outside an image of ",
                      extent.x, " x ", extent.y);
    }
    const glm::ivec2 in_block = is_compressed(format()) ? position % block_side : glm::ivec2(0);
    const glm::ivec2 corner = position - in_block;
    const std::byte* first =
        &pixels()[byte_size(format(), {extent.x, corner.y}) + byte_size(format(), {corner.x, 1})];
    if (is_compressed(format())) {
        Strip strip(block_side);
        strip.decode(format(), first);
        return glm::vec4(strip.row(in_block.y)[in_block.x]) / 255.0F;
    }
    glm::vec4 value(0);
    read_pixels(format(), first, {&value, 1});
    return value;
}

Image make_cube(const std::array<Image, 6>& faces) {
    ImageDesc desc = desc_of(faces[0]);
    for (std::size_t index = 0; index < faces.size(); ++index) {
        const Image& face = faces[index];
        if (!face || face.is_cube()) {
            xcore::reject("face ", index, " of the cube is ", face ? "a cube itself" : "empty");
        }
        if (face.size() != desc.size || face.format() != desc.format ||
            face.levels() != desc.levels) {
            xcore::reject("face ", index,
                          " of the cube differs from face 0 in size, format or levels");
        }
    }
    desc.cube = true;
    check_image_desc(desc);
    xcore::Bytes pixels;
    pixels.reserve(total_bytes(desc));
    for (const Image& face : faces) {
        const xcore::ByteView levels = all_pixels(face);
        pixels.insert(pixels.end(), levels.begin(), levels.end());
    }
    return {desc, std::move(pixels)};
}

}  // namespace mingl

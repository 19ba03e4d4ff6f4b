#include "dxt/pictures.hpp"

#include <mingl/image_files.hpp>
#include <mingl/image_processing.hpp>

#include <xcore/files/files.hpp>

#include <cstdlib>
#include <random>

namespace bench {
namespace {

using mingl::Image;
using mingl::PixelFormat;

Image opaque(const Image& picture) {
    xcore::Bytes pixels(picture.pixels().begin(), picture.pixels().end());
    for (std::size_t alpha = 3; alpha < pixels.size(); alpha += 4) {
        pixels[alpha] = std::byte{255};
    }
    return {picture.size(), PixelFormat::srgba8, std::move(pixels)};
}

// Layers of noise that vary more in brightness than in hue, as photographs do. Each layer has half
// the grain of the one before and `roughness` times its strength.
Image cloudy_picture(glm::ivec2 size, float roughness, std::mt19937& random) {
    const auto noise = [&random] { return static_cast<float>(random() % 2001) / 1000.0F - 1.0F; };
    const auto image_of = [](glm::ivec2 extent, const std::vector<glm::vec4>& values) {
        const xcore::ByteView bytes = xcore::bytes_of(values);
        return Image(extent, PixelFormat::rgba32f, {bytes.begin(), bytes.end()});
    };
    Image picture = image_of({1, 1}, {glm::vec4(0.5F, 0.45F, 0.4F, 1.0F)});
    float strength = 0.2F;
    for (int grain = 64; grain >= 1; grain /= 2) {
        picture = mingl::resized(picture, size / grain);
        std::vector<glm::vec4> values;
        for (int y = 0; y < picture.size().y; ++y) {
            for (int x = 0; x < picture.size().x; ++x) {
                const glm::vec3 hue{noise(), noise(), noise()};
                values.push_back(picture.pixel({x, y}) +
                                 glm::vec4(noise() + 0.3F * hue, 0.0F) * strength);
            }
        }
        picture = image_of(picture.size(), values);
        strength *= roughness;
    }
    return mingl::convert(picture, PixelFormat::srgba8);
}

}  // namespace

std::vector<Image> dxt_pictures() {
    const char* stated = std::getenv("XENGINE_TEST_ASSETS");
    const auto folder =
        std::filesystem::path(stated != nullptr ? stated : "../shared/assets") / "textures";
    std::vector<Image> pictures;
    if (std::filesystem::is_directory(folder)) {
        for (const std::filesystem::path& file : xcore::list_folder(folder)) {
            if (file.extension() == ".png" || file.extension() == ".jpg") {
                pictures.push_back(opaque(mingl::load_image(file)));
            }
        }
    }
    if (pictures.empty()) {
        std::mt19937 random(1);
        for (const float roughness : {0.4F, 0.65F, 0.85F}) {
            pictures.push_back(cloudy_picture({512, 512}, roughness, random));
        }
    }
    return pictures;
}

}  // namespace bench

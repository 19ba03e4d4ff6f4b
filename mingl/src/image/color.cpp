#include <mingl/color.hpp>

namespace mingl {

glm::vec4 srgb(std::uint32_t rgb, float alpha) {
    const auto channel = [rgb](unsigned shift) {
        return srgb_to_linear(static_cast<float>(rgb >> shift & 0xFFU) / 255.0F);
    };
    return {channel(16), channel(8), channel(0), alpha};
}

float srgb_to_linear(float encoded) {
    return encoded <= 0.04045F ? encoded / 12.92F : std::pow((encoded + 0.055F) / 1.055F, 2.4F);
}

float linear_to_srgb(float linear) {
    return linear <= 0.0031308F ? linear * 12.92F : 1.055F * std::pow(linear, 1.0F / 2.4F) - 0.055F;
}

}  // namespace mingl

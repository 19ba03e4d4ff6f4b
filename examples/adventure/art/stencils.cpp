#include "adventure/art/art.hpp"

namespace adventure {
namespace {

// Each shape gives the opacity at a point from -1 to 1, with Y down.

float ring_shape(glm::vec2 point) {
    const float radius = glm::length(point);
    return std::pow(radius, 7.0F) * (1.0F - glm::smoothstep(0.92F, 1.0F, radius)) * 1.5F;
}

float slash_shape(glm::vec2 point) {
    const float angle = heading_of(point);
    const float body =
        glm::smoothstep(-1.7F, 0.9F, angle) * (1.0F - glm::smoothstep(0.9F, 1.3F, angle));
    const float radius = glm::length(point);
    return body * std::pow(glm::smoothstep(0.95F - 0.45F * body, 0.95F, radius), 2.0F) *
           (1.0F - glm::smoothstep(0.93F, 0.98F, radius));
}

float blot_shape(glm::vec2 point) {
    const float ragged = 0.2F * noise(3.0F * point, 1) + 0.1F * noise(8.0F * point, 2);
    return 1.0F - glm::smoothstep(0.4F, 0.72F, glm::length(point) + ragged);
}

float crack_shape(glm::vec2 point) {
    const float radius = glm::length(point);
    const float rays = 7.0F * heading_of(point) / turn + 0.25F * noise(5.0F * point, 3);
    const float to_ray = std::abs(glm::fract(rays) - 0.5F) * radius;
    return 1.0F - glm::smoothstep(0.0F, 0.04F, to_ray - 0.12F * (0.65F - radius));
}

}  // namespace

void add_stencils(xworld::View& view) {
    for (const auto& each : {std::pair{"art/ring", &ring_shape},
                             {"art/slash", slash_shape},
                             {"art/blot", blot_shape},
                             {"art/crack", crack_shape}}) {
        view.add_image(each.first, paint(64, [&](glm::vec2 uv) {
                           return glm::vec4(1, 1, 1, each.second(2.0F * uv - 1.0F));
                       }));
    }
}

}  // namespace adventure

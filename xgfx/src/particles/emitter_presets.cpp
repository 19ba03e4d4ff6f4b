#include <xgfx/emitter.hpp>

namespace xgfx {

// Flames that only added their light would be pink against the sky.
EmitterDesc fire_emitter() {
    return {.rate = 100.0F,
            .shape = EmitterShape::disc,
            .shape_size = glm::vec3(0.5F),
            .lifetime = {0.6F, 0.95F},
            .speed = {0.9F, 1.5F},
            .spread = 0.05F,
            .outward_speed = -0.2F,
            .turbulence = 0.45F,
            .turbulence_size = 0.4F,
            .size = {0.2F, 0.36F},
            .size_over_life = {{0.0F, 0.7F}, {0.2F, 1.0F}, {1.0F, 0.15F}},
            .other_color = glm::vec4(0.6F, 0.35F, 0.1F, 1.0F),
            .color_over_life = {{0.0F, {3.0F, 2.6F, 0.8F, 0.0F}},
                                {0.15F, {3.0F, 2.2F, 0.3F, 0.55F}},
                                {0.45F, {2.1F, 0.9F, 0.02F, 0.5F}},
                                {0.75F, {1.4F, 0.28F, 0.0F, 0.5F}},
                                {1.0F, {0.6F, 0.04F, 0.0F, 0.0F}}},
            .sprite = Sprite::puff,
            .stretch = 0.2F};
}

EmitterDesc smoke_emitter() {
    return {.rate = 12.0F,
            .shape_size = glm::vec3(0.25F),
            .lifetime = {3.5F, 5.0F},
            .speed = {0.8F, 1.2F},
            .spread = 0.2F,
            .gravity = {0.0F, 0.4F, 0.0F},
            .drag = 0.5F,
            .turbulence = 0.35F,
            .turbulence_size = 1.5F,
            .size = {1.6F, 2.2F},
            .size_over_life = {{0.0F, 0.2F}, {1.0F, 1.0F}},
            .color = {0.3F, 0.3F, 0.3F, 0.6F},
            .other_color = glm::vec4(0.5F, 0.5F, 0.5F, 0.6F),
            .angle = {0.0F, 6.3F},
            .spin = {-0.5F, 0.5F},
            .sprite = Sprite::puff,
            .lit = true};
}

EmitterDesc spark_emitter() {
    return {.rate = 120.0F,
            .lifetime = {0.5F, 1.2F},
            .speed = {2.5F, 6.0F},
            .spread = 0.6F,
            .gravity = {0.0F, -9.8F, 0.0F},
            .drag = 0.8F,
            .size = {0.02F, 0.04F},
            .color_over_life = {{0.0F, {8.0F, 5.0F, 2.0F, 1.0F}},
                                {0.5F, {6.0F, 1.6F, 0.2F, 1.0F}},
                                {1.0F, {2.0F, 0.1F, 0.0F, 0.0F}}},
            .stretch = 0.05F,
            .additive = true};
}

}  // namespace xgfx

#pragma once

#include <xgfx/camera.hpp>

#include "particles/particle_system.hpp"

namespace xgfx::detail {

/// Whether the emitter's particles fade where they come near to something.
[[nodiscard]] inline bool has_soft_edges(const EmitterDesc& emitter) {
    return emitter.softness > 0.0F && !emitter.flat;
}

struct QuadRequest {
    const ParticleSystem& system;  ///< It has been traced.
    const Camera& camera;
    glm::mat3 camera_axes;
    xcore::Affine world;  ///< The node's matrix, which scales no axis to nothing.
    bool with_softness;   ///< If so, the first of `Tile::uv1` is one over the metres of the fade.
    float brightest;  ///< Where the picture clips. A brighter colour is dimmed, to keep its hue.
};

/// What all quads of an emitter share in one view. They are laid out in the camera's space, where
/// the eye is at the origin and looks down -Z.
struct QuadLayout {
    explicit QuadLayout(const QuadRequest& request);

    /// Takes one of the system's points to the camera's space.
    [[nodiscard]] glm::vec3 in_view(const glm::vec4& point) const {
        return to_view * (glm::vec3(point) - origin) + offset;
    }

    /// Gives the number of the sheet's frame that a particle shows.
    [[nodiscard]] int frame_of(const ParticleLooks& looks, float age, float life) const {
        if (frames == 1) {
            return 0;
        }
        const auto count = static_cast<float>(frames);
        const float played = sheet.frames_per_second ? age * *sheet.frames_per_second
                                                     : std::min(life * count, count - 1.0F);
        const float first = sheet.random_start ? looks.frame_share * count : 0.0F;
        return static_cast<int>(
            (static_cast<std::int64_t>(first) + static_cast<std::int64_t>(played)) % frames);
    }

    SpriteSheet sheet;
    int frames;
    glm::vec2 cell;  ///< The UVs from one frame to the next.
    /// A frame runs between the centres of its outermost texels, or its neighbours would show.
    glm::vec2 inset;
    glm::vec2 extent;  ///< The UVs across a frame.
    glm::mat3 to_view;
    glm::vec3 origin;
    glm::vec3 offset{0.0F};
    glm::vec3 node;  ///< Where it is in the camera's space.
    glm::vec3 node_scale;
    float size_scale = 1.0F;
    glm::vec3 level_right{};  ///< Of a flat particle.
    glm::vec3 level_normal{};
};

/// Normalises `vector`, or gives `otherwise` if it has no direction.
[[nodiscard]] inline glm::vec3 unit_or(const glm::vec3& vector, const glm::vec3& otherwise) {
    const float square = glm::dot(vector, vector);
    return square > 1e-14F ? vector / std::sqrt(square) : otherwise;
}

}  // namespace xgfx::detail

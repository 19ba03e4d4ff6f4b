#include "render/shading/prefilter.hpp"

#include "render/shading/shader_sources.hpp"

namespace xgfx::detail {
namespace {

constexpr std::array samples_by_level{1, 96, 256, 512, 512, 512, 512};

// As in surroundings.glsl.
mingl::Rect area_of_level(const EnvironmentSlot& slot, int level) {
    if (level == 0) {
        return {slot.corner, glm::ivec2(slot.size)};
    }
    const glm::ivec2 corner(slot.size + std::max(level - 3, 0) * slot.size / 8,
                            slot.size - (2 * slot.size >> std::min(level, 3)));
    return {slot.corner + corner,
            glm::ivec2(level < 3 ? slot.size >> level : std::min(slot.size / 8, 32))};
}

}  // namespace

glm::mat3 cube_face_axes(int face) {
    glm::vec3 forward(0.0F);
    forward[face / 2] = face % 2 == 0 ? 1.0F : -1.0F;
    const glm::vec3 down = face / 2 == 1 ? glm::vec3(0, 0, forward.y) : glm::vec3(0, -1, 0);
    return {glm::cross(forward, down), down, forward};
}

Prefilter::Prefilter(mingl::Device& device, GpuTextures& textures)
    : device_(&device),
      textures_(&textures),
      no_cube_({glm::ivec2(1), mingl::PixelFormat::rgba8, 1, true}, xcore::Bytes(24)),
      resample_(shader_source("environment_cube.frag.glsl")),
      convolve_(shader_source("prefilter.frag.glsl")) {}

const mingl::RenderTarget& Prefilter::cube_for(const EnvironmentSlot& slot) {
    const glm::ivec2 size(slot.size / 2);
    return cubes_
        .try_emplace(size.x, *device_,
                     mingl::RenderTargetDesc{.size = size,
                                             .color = mingl::PixelFormat::rgba16f,
                                             .levels = mingl::full_level_count(size),
                                             .cube = true})
        .first->second;
}

void Prefilter::fill(const mingl::RenderTarget& cube, const mingl::Image& image) {
    const float ratio =
        image ? static_cast<float>(image.size().x) / static_cast<float>(cube.size().x) : 0.0F;
    draw_level(cube, 0, {&textures_->texture(image ? image : no_cube_)},
               image ? std::max(std::log2(ratio) - 1.0F, 0.0F) : -1.0F);
}

void Prefilter::store(const mingl::RenderTarget& cube, const mingl::RenderTarget& atlas,
                      const EnvironmentSlot& slot) {
    for (int level = 1; level < mingl::full_level_count(cube.size()); ++level) {
        draw_level(cube, level, {.texture = &cube.color(), .level = level - 1}, 0.0F);
    }
    for (int level = 0; level < std::ssize(samples_by_level); ++level) {
        const mingl::Rect area = area_of_level(slot, level);
        mingl::Pass pass(*device_, {std::nullopt, false, area, &atlas});
        convolve_.draw(*device_, pass,
                       {{"u_source", mingl::Sampled{&cube.color()}},
                        {"u_source_size", static_cast<float>(cube.size().x)},
                        {"u_size", static_cast<float>(area.size.x)},
                        {"u_roughness", static_cast<float>(level) / 6.0F},
                        {"u_samples", samples_by_level.at(level)}});
    }
}

// Below the first level the filter is a tent, which leaves a small sun where it was.
void Prefilter::draw_level(const mingl::RenderTarget& cube, int level, const mingl::Sampled& source,
                           float source_level) {
    const float spread = (level == 0 ? 0.5F : 0.75F) / static_cast<float>(cube.size(level).x);
    for (int face = 0; face < 6; ++face) {
        mingl::Pass pass(*device_, {std::nullopt, false, std::nullopt, &cube, face, level});
        resample_.draw(*device_, pass,
                       {{"u_face", cube_face_axes(face)},
                        {"u_spread", spread},
                        {"u_source", source},
                        {"u_level", source_level},
                        {"u_zenith", glm::vec3(1, 0, 0)},
                        {"u_horizon", glm::vec3(0, 1, 0)},
                        {"u_nadir", glm::vec3(0, 0, 1)},
                        {"u_sky_intensity", 1.0F}});
    }
}

}  // namespace xgfx::detail

#pragma once

// What the passes share that work on a finished picture. It is the C++ side of post_effect.glsl.

#include "render/passes/render_pass.hpp"
#include "render/shading/fullscreen_shader.hpp"
#include "render/shading/shader_sources.hpp"

namespace xgfx::detail::post {

/// Describes a target for linear light, without depth.
[[nodiscard]] inline mingl::RenderTargetDesc light_target(glm::ivec2 size) {
    return {size, mingl::PixelFormat::rgba16f, mingl::DepthStorage::none};
}

/// Returns how many blocks of `side` x `side` pixels it takes to cover `size`.
[[nodiscard]] inline glm::ivec2 blocks(glm::ivec2 size, int side) {
    return (size + side - 1) / side;
}

/// Reads between a texture's texels. Past an edge it sees a mirror image, so a blur loses no light.
[[nodiscard]] inline mingl::Sampled bilinear(const mingl::Texture& texture) {
    return {&texture,
            {.mipmaps = false, .wrap_u = mingl::Wrap::mirror, .wrap_v = mingl::Wrap::mirror}};
}

/// Returns what `xe_metres` needs to know of a camera.
[[nodiscard]] inline glm::vec3 planes(const Camera& camera) {
    return {camera.near_plane, camera.far_plane,
            camera.projection == Projection::perspective ? 1.0F : 0.0F};
}

/// Returns the state for the draw that takes a view's colour and depth to its destination.
[[nodiscard]] inline mingl::RenderState output_state(const View& view) {
    return {.depth_test = mingl::DepthTest::off,
            .blend = view.options.clear ? mingl::Blend::off : mingl::Blend::premultiplied};
}

}  // namespace xgfx::detail::post

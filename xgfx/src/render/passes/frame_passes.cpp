// The order of a frame. docs/architecture.md shows how to add a pass.

#include "render/passes/render_pass.hpp"

// Declares the function that ends the file NAME_pass.cpp, and calls it.
#define XGFX_ADD_PASS(name)                                  \
    extern std::unique_ptr<RenderPass> make_##name##_pass(); \
    passes.push_back(make_##name##_pass())

namespace xgfx::detail {

RenderPasses make_frame_passes() {
    RenderPasses passes;
    XGFX_ADD_PASS(shadow_map);
    XGFX_ADD_PASS(lamp_shadow);
    XGFX_ADD_PASS(light_grid);
    XGFX_ADD_PASS(clear);
    XGFX_ADD_PASS(sky);
    XGFX_ADD_PASS(opaque);
    XGFX_ADD_PASS(ghost);
    XGFX_ADD_PASS(ambient_occlusion);
    XGFX_ADD_PASS(reflections);
    XGFX_ADD_PASS(scene_depth);
    XGFX_ADD_PASS(weighted_blending);
    XGFX_ADD_PASS(transparent);
    XGFX_ADD_PASS(auto_exposure);
    XGFX_ADD_PASS(depth_of_field);
    XGFX_ADD_PASS(motion_blur);
    XGFX_ADD_PASS(bloom);
    XGFX_ADD_PASS(custom);
    XGFX_ADD_PASS(tone_map);
    XGFX_ADD_PASS(antialiasing);
    return passes;
}

}  // namespace xgfx::detail

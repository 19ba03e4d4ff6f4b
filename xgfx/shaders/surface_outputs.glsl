// What solid surfaces leave for ambient occlusion and reflections: the parts of their colour that
// came from their surroundings, and what is needed to work those out anew.

#include "packed_normal.glsl"

uniform mat3 u_world_to_view;
uniform float u_inverse_exposure;

layout(location = 0) out vec4 o_color;
layout(location = 1) out vec4 o_diffuse;      // Alpha has the first number of the packed normal.
layout(location = 2) out vec4 o_mirrored;     // Alpha has the second.
layout(location = 3) out vec4 o_reflectance;  // Of light that is exposed already. Alpha has the roughness.

void xe_write_extra_outputs() {
#ifdef XE_FOR_GHOST
    // Blending dims the ambient light as it dims the colour. It spoils the normal, so what is under
    // a silhouette is made matt.
    o_diffuse = vec4(0.0, 0.0, 0.0, o_color.a);
    o_mirrored = o_diffuse;
    o_reflectance = vec4(0.0, 0.0, 0.0, 1.0);
#else
    vec3 reflectance = xe_indirect.reflectance * xe_indirect.shown * u_inverse_exposure;
    float weight = xe_finish_weight(reflectance);
    vec2 normal = xe_pack_view_normal(u_world_to_view * xe_indirect.normal) * weight;
    o_diffuse = vec4(xe_indirect.diffuse * xe_indirect.shown, normal.x);
    o_mirrored = vec4(xe_indirect.mirrored * xe_indirect.shown, normal.y);
    o_reflectance = vec4(reflectance, xe_indirect.roughness * weight);
#endif
}

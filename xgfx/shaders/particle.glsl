// Soft particles (Lorach, 2007): a particle fades as it nears the solid surface behind it, so no
// line shows where the two cross. Only such particles have a second UV set, whose U is one over the
// metres of the fade.

#ifdef XE_UV1
uniform sampler2D u_scene_depth;
// What the projection makes of Z and of 1 for the clip Z, and then for the clip W.
uniform vec4 u_depth_projection;

void xe_edit_particle(Fragment fragment, inout Surface surface) {
    float stored = texelFetch(u_scene_depth, ivec2(gl_FragCoord.xy), 0).r * 2.0 - 1.0;
    vec4 terms = u_depth_projection;
    float solid = (terms.y - stored * terms.w) / (terms.x - stored * terms.z);
    surface.color.a *= smoothstep(0.0, 1.0, (solid - xe_depth()) * fragment.uv1.x);
}
#else
void xe_edit_particle(Fragment fragment, inout Surface surface) {}
#endif

// The lights that reach the pixel's cell of the view. LightGrid describes the texels.

#ifdef XE_LIGHTS
uniform mat4 u_to_clip;
uniform sampler2D u_lights;
uniform vec2 u_light_depths;

vec4 xe_light_texel(uint texel) {
    return texelFetch(u_lights, ivec2(texel % XE_TEXELS_PER_LINE, texel / XE_TEXELS_PER_LINE), 0);
}

vec3 xe_reflected_lamps(xe_Shading shading) {
    vec4 clip = u_to_clip * vec4(v_position.xyz, 1.0);
    float deep = sqrt(max((xe_depth() - u_light_depths.x) * u_light_depths.y, 0.0));
    vec3 cells = XE_LIGHT_CELLS;
    vec3 cell = floor(clamp(vec3(clip.xy / clip.w * 0.5 + 0.5, deep) * cells, vec3(0.0), cells - 1.0));
    uvec2 list = uvec2(xe_light_texel(uint((cell.z * cells.y + cell.y) * cells.x + cell.x)).xy);

    vec3 sum = vec3(0.0);
    for (uint entry = list.x; entry < list.x + list.y; ++entry) {
        uint first = uint(xe_light_texel(entry / 4u)[entry % 4u]);
        sum += xe_reflected_lamp(shading, xe_light_texel(first), xe_light_texel(first + 1u).rgb,
                                 xe_light_texel(first + 2u));
    }
    return sum;
}
#endif

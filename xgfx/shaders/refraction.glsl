// What is seen through glass: the picture so far, at the place where the bent ray leaves the glass.

uniform sampler2D u_backdrop;

in float v_scale;

// Adds that to the exposed light of the surface itself. `fog` is the light of the fog in front of the
// glass, which both of them have.
vec4 xe_with_backdrop(vec4 color, Fragment fragment, Surface surface, vec3 fog) {
    float thickness = u_thickness * v_scale;
#ifdef XE_THICKNESS_MAP
    thickness *= XE_THICKNESS_MAP.g;
#endif
    float ratio = u_ior == 0.0 ? 0.0 : 1.0 / max(u_ior, 1.0);
    vec4 clip = u_to_clip * vec4(v_position.xyz + refract(-fragment.to_eye, surface.normal, ratio) * thickness, 1.0);
    vec2 uv = clip.xy / max(clip.w, 1e-6) * vec2(0.5, -0.5) + 0.5;

    // Each facet bends the ray by its tilt times what the index is above 1.
    vec2 size = vec2(textureSize(u_backdrop, 0));
    float blur = surface.roughness * surface.roughness * (1.0 - ratio) * size.y * 0.5;
    float level = log2(max(blur, 1.0));
    vec3 apart = vec3(0.5, -0.5, 0.0) * (exp2(level) - 1.0);
    vec4 behind = 0.25 * (textureLod(u_backdrop, uv + apart.xx / size, level) + textureLod(u_backdrop, uv + apart.xy / size, level) +
                          textureLod(u_backdrop, uv + apart.yx / size, level) + textureLod(u_backdrop, uv + apart.yy / size, level));

    vec3 passing = xe_transmittance * pow(clamp(u_attenuation_color, 1e-6, 1.0), vec3(thickness / u_attenuation_distance));
    color.rgb = min(color.rgb + passing * max(behind.rgb - fog, 0.0), xe_brightest);
#ifdef XE_SOLID
    color.a -= u_fading > 0.0 ? 0.0 : min(dot(passing, vec3(1.0 / 3.0)), 1.0) * (1.0 - behind.a);
#endif
    return color;
}

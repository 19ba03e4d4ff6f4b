// The change that occlusion makes to a pixel's colour. Alpha has the share of the mirrored light that
// is left.

#include "screen_space.glsl"
#include "indirect_light.glsl"

uniform sampler2D u_visibility;
uniform sampler2D u_guides;
uniform float u_strength;

out vec4 o_correction;

// Interpolates between those of the four nearest texels in whose plane the pixel lies.
float visibility_at(ivec2 pixel, vec3 position) {
    vec2 between = 0.5 * vec2(pixel & 1);
    vec2 sum = vec2(1e-12);
    for (int corner = 0; corner < 4; ++corner) {
        ivec2 offset = ivec2(corner & 1, corner >> 1);
        ivec2 texel = min(pixel / 2 + offset, textureSize(u_guides, 0) - 1);
        vec4 guide = texelFetch(u_guides, texel, 0);
        vec3 apart = (position - xe_position_at(2 * texel)) / xe_pixel_size(-position.z);
        // Depth counts too, since the plane at a silhouette goes through all that is behind it.
        float off_plane = abs(dot(apart, xe_unpack_view_normal(guide.xy))) + 0.05 * abs(apart.z);
        vec2 shares = mix(1.0 - between, between, vec2(offset));
        float weight = guide.z * shares.x * shares.y / (0.01 + off_plane * off_plane);
        sum += vec2(texelFetch(u_visibility, texel, 0).r, 1.0) * weight;
    }
    return sum.x / sum.y;
}

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    vec3 position = xe_position_at(pixel);
    float visibility = pow(clamp(visibility_at(pixel, position), 1e-3, 1.0), u_strength);

    // A narrow reflection is hidden less than a wide one (Lagarde and de Rousiers, "Moving Frostbite
    // to Physically Based Rendering", 2014).
    xe_Finish finish = xe_finish_at(pixel);
    float facing = max(dot(finish.normal, xe_way_to_eye(position)), 0.0);
    float lobe = pow(facing + visibility, exp2(-16.0 * finish.roughness * finish.roughness - 1.0));
    float mirrored = clamp(lobe - 1.0 + visibility, 0.0, 1.0);

    vec3 lost = xe_light_at(u_diffuse, pixel).rgb * (1.0 - visibility) +
                xe_light_at(u_mirrored, pixel).rgb * (1.0 - mirrored);
    o_correction = vec4(-min(lost, xe_light_at(u_color, pixel).rgb), mirrored);
}

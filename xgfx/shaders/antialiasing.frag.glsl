// Finds a step in brightness beside a pixel and follows it both ways to its ends. They tell where
// the true edge crosses the pixel, and so how much of the neighbour belongs in it (Lottes, "FXAA",
// 2009).

#include "post_effect.glsl"

uniform sampler2D u_color;
uniform sampler2D u_depth;

in vec2 v_uv;

out vec4 o_color;

// The picture, some pixels away from this one.
vec4 color_at(vec2 offset) {
    return textureLod(u_color, v_uv + offset / vec2(textureSize(u_color, 0)), 0.0);
}

// Alpha counts too, so that what is black has an edge against what is clear.
float light_at(vec2 offset) {
    vec4 color = color_at(offset);
    return mix(color.a, xe_luminance(color.rgb), 0.99);
}

// The eye's scale, roughly.
float luma_at(vec2 offset) {
    return sqrt(light_at(offset));
}

// Walks along a step that has the light `middle` and the height `rise`. Gives the distance to its
// end, and 1 if the far side's light takes over there, or else 0.
vec2 step_end(vec2 start, vec2 along, float middle, float rise) {
    // Longer strides would skip a thin line from only some pixels, which leaves dots.
    float farthest = max(float(textureSize(u_color, 0).y / 64), 16.0);
    for (float walked = 1.0; walked <= farthest; ++walked) {
        float change = (light_at(start + walked * along) - middle) / rise;
        if (abs(change) > 0.25) {
            return vec2(walked - 0.5, step(0.0, change));
        }
    }
    return vec2(farthest + 0.5, 0.0);
}

// The true edge runs from half a pixel deep at a step's end to nothing at its middle. Gives the
// area that it cuts off this pixel.
float area_cut(vec2 end, float step_length) {
    vec2 from_middle = max(0.5 * step_length - end.x + vec2(0.5, -0.5), 0.0);
    return end.y * dot(from_middle * from_middle, vec2(0.5, -0.5)) / step_length;
}

// How far from the pixel's centre the picture is to be read.
vec2 smoothing_offset() {
    float centre = luma_at(vec2(0.0));
    vec4 sides = vec4(luma_at(vec2(-1, 0)), luma_at(vec2(1, 0)),
                      luma_at(vec2(0, -1)), luma_at(vec2(0, 1)));
    float highest = max(xe_peak(sides.xyz), max(sides.w, centre));
    float range = highest + max(xe_peak(-sides.xyz), max(-sides.w, -centre));
    if (range < max(0.03, 0.1 * highest)) {
        return vec2(0.0);
    }

    // The picture bends most across the edge. The corners come row by row.
    vec4 corners = vec4(luma_at(vec2(-1, -1)), luma_at(vec2(1, -1)),
                        luma_at(vec2(-1, 1)), luma_at(vec2(1, 1)));
    vec2 bend = 2.0 * abs(sides.xz + sides.yw - 2.0 * centre) +
                abs(corners.xx + corners.yz - 2.0 * sides.zx) +
                abs(corners.zy + corners.ww - 2.0 * sides.wy);
    bool is_upright = bend.x > bend.y;
    vec2 pair = is_upright ? sides.xy : sides.zw;
    bool is_first = abs(pair.x - centre) > abs(pair.y - centre);
    vec2 across = (is_upright ? vec2(1, 0) : vec2(0, 1)) * (is_first ? -1.0 : 1.0);
    float other = is_first ? pair.x : pair.y;
    float rise = other * other - centre * centre;
    if (abs(rise) < 1e-6) {
        return vec2(0.0);
    }

    float middle = centre * centre + 0.5 * rise;
    vec2 one = step_end(0.5 * across, across.yx, middle, rise);
    vec2 two = step_end(0.5 * across, -across.yx, middle, rise);
    float covered = area_cut(one, one.x + two.x) + area_cut(two, one.x + two.x);

    // A speck has no step to follow, and is softened by how far it stands out from all round it.
    float around = dot(2.0 * sides + corners, vec4(1.0 / 12.0));
    float speck = smoothstep(0.5, 1.0, abs(around - centre) / range);
    return across * max(covered, 0.5 * speck);
}

void main() {
    o_color = color_at(smoothing_offset());
#ifdef XE_DITHER
    o_color.rgb = xe_dithered(o_color.rgb);
#endif
    gl_FragDepth = texture(u_depth, v_uv).r;
}

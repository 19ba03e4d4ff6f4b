// The light along one mirrored ray for each glossy pixel, with the share of the surroundings that it
// replaces as its alpha. On a rough surface the pixels of a block send 16 rays that are spread as the
// GGX lobe is, and a blur then takes their mean.

#include "screen_space.glsl"
#include "indirect_light.glsl"

uniform float u_max_roughness;

layout(location = 0) out vec4 o_light;
layout(location = 1) out vec4 o_guide;  // For bilateral_blur.frag.glsl.

struct Ray {
    vec3 origin;
    vec3 way;
    float width;   // In metres, at the origin.
    float spread;  // What the width grows by in a metre.
    bool is_one_of_many;
};

struct Hit {
    vec4 light;  // Multiplied by its alpha.
    float travelled;
};

const Hit no_hit = Hit(vec4(0.0), 0.0);

// Puts a layer in front of what has been hit so far, or behind it.
void merge(inout Hit sum, Hit layer) {
    vec2 shown = layer.travelled < sum.travelled ? vec2(1.0 - layer.light.a, 1.0) : vec2(1.0, 1.0 - sum.light.a);
    float travelled = dot(shown, vec2(sum.travelled * sum.light.a, layer.travelled * layer.light.a));
    sum.light = sum.light * shown.x + layer.light * shown.y;
    sum.travelled = travelled / max(sum.light.a, 1e-9);
}

#include "reflection_billboards.glsl"
#include "reflection_march.glsl"

// The normal of one of 16 facets that the eye sees (Dupuy and Benyoub, "Sampling Visible GGX Normals
// with Spherical Caps", 2023). The lobe's far tail is left out, as so few rays cannot show it.
vec3 facet_normal(vec3 normal, vec3 to_eye, float alpha, float index) {
    vec2 lean = xe_pack_view_normal(normal);
    mat3 frame = mat3(vec3(1.0, 0.0, 0.0) - lean.x * (normal + vec3(0.0, 0.0, 1.0)),
                      vec3(0.0, 1.0, 0.0) - lean.y * (normal + vec3(0.0, 0.0, 1.0)), normal);
    vec3 stretch = vec3(alpha, alpha, 1.0);
    vec3 eye = normalize(to_eye * frame * stretch);
    float height = 1.0 - 0.85 * (index + 0.5) / 16.0 * (1.0 + eye.z);
    float angle = index * 2.399963;
    vec3 on_cap = vec3(sqrt(max(1.0 - height * height, 0.0)) * vec2(cos(angle), sin(angle)), height);
    return normalize(frame * ((on_cap + eye) * stretch));
}

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    xe_Finish finish = xe_finish_at(pixel);
    vec3 position = xe_position_at(pixel);
    vec3 to_eye = xe_way_to_eye(position);
    vec3 normal = finish.normal;
    vec3 way = reflect(-to_eye, normal);
    // A curved mirror fans its rays out. The limit is for the edges of things.
    float fan = min(max(length(dFdx(way)), length(dFdy(way))), 0.03);
    o_light = vec4(0.0);
    o_guide = vec4(0.0);
    if (!(finish.roughness < u_max_roughness && finish.reflectance != vec3(0.0) && dot(way, way) < 2.0)) {
        return;
    }

    float alpha = finish.roughness * finish.roughness;
    bool is_rough = alpha * u_projection[1].y * xe_screen_size().y > 2.0 || alpha > 0.01;
    if (is_rough) {
        way = reflect(-to_eye, facet_normal(normal, to_eye, alpha, xe_interleaved_index(pixel)));
        way -= 2.0 * normal * min(dot(way, normal), 0.0);
    }
    Ray ray = Ray(position, way, xe_pixel_size(-position.z), fan + 0.8 * alpha, is_rough);
    Hit hit = no_hit;
    if (u_max_distance > 0.0) {
        hit = march(ray);
        hit.travelled *= 1.02;  // A billboard that lies on a wall is in front of it.
    }
    add_billboards(hit, ray);
    o_light = hit.light;

    // The 16 rays show 16 copies of a thing, and a wide blur fills the gaps between those.
    float gap = alpha * hit.travelled / xe_pixel_size(hit.travelled - position.z);
    float stride = min(0.35 * gap, 0.01 * xe_screen_size().y);
    o_guide = vec4(xe_pack_view_normal(normal), is_rough ? finish.roughness : 0.0, stride * hit.light.a);
}

// The light that a GGX lobe gathers when it is seen head on (Karis, 2013), for each direction of an
// octahedral map. Each sample reads the level of the cube whose texels are as large as its share of
// the lobe (Krivanek and Colbert, 2008), so a small sun is neither missed nor counted twice.

#include "octahedral.glsl"

uniform samplerCube u_source;
uniform float u_source_size;
uniform float u_size;
uniform float u_roughness;
uniform int u_samples;

in vec2 v_uv;

out vec4 o_color;

void main() {
    // The outer texels are on the map's seam, so that both of its sides agree.
    vec3 normal = xe_from_octahedral((v_uv * 2.0 - 1.0) * u_size / (u_size - 1.0));
    vec3 right = normalize(cross(normal, abs(normal.y) < 0.9 ? vec3(0.0, 1.0, 0.0) : vec3(1.0, 0.0, 0.0)));
    vec3 up = cross(normal, right);
    float square = max(pow(u_roughness + 1e-3, 4.0), 1e-10);
    // Facets that are tilted by over 45 degrees mirror what is below the horizon.
    float used = 1.0 / (1.0 + square);
    vec4 sum = vec4(0.0);
    for (int index = 0; index < u_samples; ++index) {
        float share = used * (float(index) + 0.5) / float(u_samples);
        float slope = square * share / (1.0 - share);  // The facet's, squared.
        float cosine = (1.0 - slope) / (1.0 + slope);
        float turn = 2.39996323 * float(index);
        vec3 way = normal * cosine + (right * cos(turn) + up * sin(turn)) * (2.0 * sqrt(slope) / (1.0 + slope));

        float width = (square + slope) / (1.0 + slope);
        float solid_angle = 4.0 * 3.14159265 * width * width / square * used / float(u_samples);
        float longest = max(abs(way.x), max(abs(way.y), abs(way.z)));
        float texel = 4.0 * longest * longest * longest / (u_source_size * u_source_size);
        sum += vec4(textureLod(u_source, way, 0.5 * log2(solid_angle / texel) + 0.25).rgb, 1.0) * cosine;
    }
    o_color = sum / sum.a;
}

// What a terrain's surface function is made of. u_map0 is the blend map and u_map1 has the normals.
// u_parameters has the places of those two, the height blend, and for each layer its colour and
// one over its repeat.

#include "terrain_cover.glsl"

struct Site {
    vec3 position;
    vec3 normal;
    vec3 sides;  // How much of a triplanar map comes from along X, Y and Z.
    vec4 weights;
};

struct Ground {
    vec4 color;  // With its height.
    vec3 bump;   // To add to the normal.
};

Site site_of(Fragment fragment) {
    vec2 point = fragment.position.xz;
    vec2 tilt = (texture(u_map1, point * u_parameters[1].xy + u_parameters[1].zw).rg * 255.0 - 128.0) / 127.0;
    vec3 normal = vec3(tilt.x, sqrt(max(1.0 - dot(tilt, tilt), 0.0)), tilt.y);
    return Site(fragment.position, normal, triplanar_shares(normal),
                texture(u_map0, point * u_parameters[0].xy + u_parameters[0].zw));
}

vec4 planar_color(Site site, float scale, sampler2D map) {
    return texture(map, site.position.xz * scale);
}

vec4 triplanar_color(Site site, float scale, sampler2D map) {
    vec3 place = site.position * vec3(scale, -scale, scale);
    return texture(map, place.zy) * site.sides.x + texture(map, place.xz) * site.sides.y +
           texture(map, place.xy) * site.sides.z;
}

// `x_channel` picks where the map has X.
vec2 lean(vec4 texel, vec4 x_channel) {
    vec2 across = vec2(dot(texel, x_channel), texel.g) * 2.0 - 1.0;
    return across * inversesqrt(max(1.0 - dot(across, across), 0.05));
}

vec3 planar_bump(Site site, float scale, sampler2D map, vec4 x_channel) {
    vec2 top = lean(texture(map, site.position.xz * scale), x_channel);
    return vec3(top.x, 0.0, -top.y);
}

vec3 triplanar_bump(Site site, float scale, sampler2D map, vec4 x_channel) {
    vec3 place = site.position * vec3(scale, -scale, scale);
    vec2 side = lean(texture(map, place.zy), x_channel);
    vec2 front = lean(texture(map, place.xy), x_channel);
    return vec3(0.0, side.y, side.x) * site.sides.x + vec3(front, 0.0) * site.sides.z +
           planar_bump(site, scale, map, x_channel) * site.sides.y;
}

Ground covered(Ground below, Ground layer, float weight) {
    float share = cover_share(below.color.a, layer.color.a, weight, u_parameters[2].x);
    return Ground(mix(below.color, layer.color, share), mix(below.bump, layer.bump, share));
}

void lay(Site site, Ground ground, inout vec4 color, out vec3 normal) {
    color.rgb *= ground.color.rgb;
    normal = site.normal + ground.bump - site.normal * dot(ground.bump, site.normal);
}

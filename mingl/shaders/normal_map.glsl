// A normal map that stores only X and Y leaves Z to be worked out: the normal has unit length and
// points out of the surface.

vec3 normal_from_xy(vec2 stored) {
    vec2 xy = stored * 2.0 - 1.0;
    return vec3(xy, sqrt(max(1.0 - dot(xy, xy), 0.0)));
}

vec3 normal_from_dxt5nm(vec4 texel) {
    return normal_from_xy(texel.ag);
}

vec3 normal_from_bc5(vec4 texel) {
    return normal_from_xy(texel.rg);
}

// A normal in view space as two numbers, by stereographic projection. It has no seam among the
// normals that a camera can see, so the mean of a pixel's samples is still a sensible normal.

vec2 xe_pack_view_normal(vec3 normal) {
    return normal.xy / max(1.0 + normal.z, 0.01);
}

vec3 xe_unpack_view_normal(vec2 stored) {
    float scale = 2.0 / (1.0 + dot(stored, stored));
    return vec3(stored * scale, scale - 1.0);
}

// A pixel's normal and roughness are stored times this. Where MSAA mixes two surfaces, they are then
// those of the one that mirrors more.
float xe_finish_weight(vec3 reflectance) {
    return 0.004 + reflectance.r + reflectance.g + reflectance.b;
}

// An affine matrix as its three rows. GLSL 110 has no mat3x4.
struct xe_Affine {
    vec4 x;
    vec4 y;
    vec4 z;
};

vec3 xe_transform(xe_Affine matrix, vec4 vector) {
    return vec3(dot(matrix.x, vector), dot(matrix.y, vector), dot(matrix.z, vector));
}

// The cofactor matrix keeps a normal upright under uneven scale, and needs no inverse.
vec3 xe_transform_normal(xe_Affine matrix, vec3 normal) {
    vec3 x = matrix.x.xyz;
    vec3 y = matrix.y.xyz;
    vec3 z = matrix.z.xyz;
    vec3 turned = normal * mat3(cross(y, z), cross(z, x), cross(x, y));
    float size = max(length(turned), 1e-30);
    return turned / (dot(x, cross(y, z)) < 0.0 ? -size : size);
}

xe_Affine xe_add_scaled(xe_Affine sum, xe_Affine matrix, float weight) {
    return xe_Affine(sum.x + matrix.x * weight, sum.y + matrix.y * weight, sum.z + matrix.z * weight);
}

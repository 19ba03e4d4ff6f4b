// How finely displaced ground is subdivided. That depends on nothing but a point's distance from
// the camera, so two patches agree along the edge that they share, and shadows agree with the picture.

uniform mat4 u_to_clip;
uniform vec4 u_subdivision;
#define xe_range u_subdivision.x        // The distance at which displacement ends.
#define xe_near_density u_subdivision.y  // Vertices per metre at a distance of 1.
#define xe_cell u_subdivision.z         // Metres along a cell of the height field.

// Without perspective, all is at a distance of 1.
float xe_distance(vec3 from_eye) {
    return u_subdivision.w > 0.5 ? max(length(from_eye), 1e-6) : 1.0;
}

// Vertices per metre. There are none but the tile's own at the end of the range, where it meets
// tiles that are not subdivided. Every driver can cut an edge into 63 parts.
float xe_density(float away) {
    return min(xe_near_density / away, 63.0 / xe_cell) * clamp(5.0 - 5.0 * away / xe_range, 0.0, 1.0);
}

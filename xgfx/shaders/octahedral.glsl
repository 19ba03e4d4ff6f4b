// The sphere of directions unfolded into a square from -1 to 1, with +Y in its middle (Engelhardt and
// Dachsbacher, 2008). EnvironmentSlot says where the squares are.

vec2 xe_folded(vec2 place) {
    return (1.0 - abs(place.yx)) * (step(0.0, place) * 2.0 - 1.0);
}

vec2 xe_to_octahedral(vec3 way) {
    vec2 place = way.xz / (abs(way.x) + abs(way.y) + abs(way.z));
    return way.y < 0.0 ? xe_folded(place) : place;
}

vec3 xe_from_octahedral(vec2 place) {
    float height = 1.0 - abs(place.x) - abs(place.y);
    return normalize(vec3(height < 0.0 ? xe_folded(place) : place, height).xzy);
}

// How a terrain's maps are blended, for its colours and its displacement alike.

// How much of a triplanar map comes from along X, Y and Z.
vec3 triplanar_shares(vec3 normal) {
    vec3 sides = normal * normal;
    sides *= sides * sides;
    return sides / (sides.x + sides.y + sides.z);
}

// How much of a layer shows, given its height and that of the ground below. Whatever those are, a
// weight of 0 shows none of the layer and one of 1 shows nothing else.
float cover_share(float below, float layer, float weight, float height_blend) {
    float lead = (layer - below) * 2.0 * weight * (1.0 - weight);
    return mix(weight, smoothstep(0.42, 0.58, weight + lead), height_blend);
}

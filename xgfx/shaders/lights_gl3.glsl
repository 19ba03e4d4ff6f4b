// The lamps of the pixel's cell. PlacedLight and LampShadows write their texels.

#ifdef XE_LAMP_SHADOWS
uniform sampler2DShadow u_lamp_atlas;
uniform float u_lamp_texel;

// The share of a lamp's light that is not in shadow. The point is lifted off its surface until that
// cannot shadow it within the filter. It also slides towards the eye, which takes it out of a corner
// and into the room that is seen, so no light gets through the foot of a thin wall.
float xe_lamplight(uint first, vec3 way, vec3 normal, vec3 to_eye) {
    vec4 lens = xe_grid_texel(first);  // The zoom, which is negative for one face; a face's size; depth.
    float texels = 0.5 * lens.y / u_lamp_texel;
    float texel = length(way) / (abs(lens.x) * texels);
    float lift = texel * (0.3 + 2.0 * length(cross(normal, xe_unit(way))));
    way += normal * lift + (to_eye - normal * dot(to_eye, normal)) * min(3.5 * texel, length(v_position.xyz));

    vec3 sizes = abs(way);
    int axis = sizes.x >= max(sizes.y, sizes.z) ? 0 : sizes.y >= sizes.z ? 1 : 2;
    uint face = lens.x < 0.0 ? 0u : uint(2 * axis) + (way[axis] < 0.0 ? 1u : 0u);
    vec4 right = xe_grid_texel(first + 1u + 2u * face);  // With the middle of the face in the atlas.
    vec4 up = xe_grid_texel(first + 2u + 2u * face);
    float depth = max(dot(way, cross(up.xyz, right.xyz)), 1e-6);
    vec2 across = vec2(dot(way, right.xyz), -dot(way, up.xyz)) * (abs(lens.x) / depth);
    across = clamp(across, 1.5 / texels - 1.0, 1.0 - 1.5 / texels);
    vec3 place = vec3(vec2(right.w, up.w) + across * (0.5 * lens.y), lens.z + lens.w / depth);

    vec3 apart = vec3(0.5, -0.5, 0.0) * u_lamp_texel;
    return 0.25 * (textureLod(u_lamp_atlas, place + apart.xxz, 0.0) + textureLod(u_lamp_atlas, place + apart.xyz, 0.0) +
                   textureLod(u_lamp_atlas, place + apart.yxz, 0.0) + textureLod(u_lamp_atlas, place + apart.yyz, 0.0));
}
#endif

#ifdef XE_LIGHTS
struct xe_Lamp {
    uint first;
    vec4 place;
    vec4 color;  // With the strength of its shadows.
    float falloff;
};

xe_Lamp xe_lamp_at(uint entry) {
    uint first = xe_listed(min(entry, xe_cell.y - 1u));
    vec4 place = xe_grid_texel(first);
    return xe_Lamp(first, place, xe_grid_texel(first + 1u), xe_lamp_falloff(place, xe_grid_texel(first + 2u)));
}

// Some drivers run both sides of every branch. So the inner loop, which goes on until the next lamp
// that needs a shadow, has no code for shadows in it.
vec3 xe_reflected_lamps(xe_Shading shading, vec3 normal) {
    vec3 sum = vec3(0.0);
    uint entry = xe_cell.x;
    if (entry == xe_cell.y) {
        return sum;
    }
    xe_Lamp lamp = xe_lamp_at(entry);
    do {
        float reaching = 1.0;
#ifdef XE_LAMP_SHADOWS
        if (lamp.falloff * lamp.color.a > 0.0) {
            reaching = mix(1.0, xe_lamplight(lamp.first + 3u, -xe_to_lamp(lamp.place), normal, shading.to_eye), lamp.color.a);
        }
#endif
        do {
            if (lamp.falloff > 0.0) {
                sum += lamp.color.rgb * xe_reflected(shading, xe_unit(xe_to_lamp(lamp.place)), reaching) * lamp.falloff;
            }
            reaching = 1.0;
            lamp = xe_lamp_at(++entry);
        } while (entry < xe_cell.y && !(lamp.falloff * lamp.color.a > 0.0));
    } while (entry < xe_cell.y);
    return sum;
}
#endif

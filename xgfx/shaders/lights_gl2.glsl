// The few lights that are nearest to the node.

#ifdef XE_LIGHTS
uniform vec4 u_lights[3 * XE_NEAR_LIGHTS];

vec3 xe_reflected_lamps(xe_Shading shading, vec3 normal) {
    vec3 sum = vec3(0.0);
    for (int first = 0; first < 3 * XE_NEAR_LIGHTS; first += 3) {
        if (u_lights[first + 2] == vec4(0.0)) {
            continue;  // There is no lamp in this place.
        }
        sum += u_lights[first + 1].rgb * xe_reflected(shading, xe_unit(xe_to_lamp(u_lights[first])), 1.0) *
               xe_lamp_falloff(u_lights[first], u_lights[first + 2]);
    }
    return sum;
}
#endif

// The few lights that are nearest to the node.

#ifdef XE_LIGHTS
uniform vec4 u_lights[3 * XE_NEAR_LIGHTS];

vec3 xe_reflected_lamps(xe_Shading shading) {
    vec3 sum = vec3(0.0);
    for (int first = 0; first < 3 * XE_NEAR_LIGHTS; first += 3) {
        sum += xe_reflected_lamp(shading, u_lights[first], u_lights[first + 1].rgb, u_lights[first + 2]);
    }
    return sum;
}
#endif

// The material of glTF: Lambert's diffuse light under a GGX lobe with height-correlated masking
// (Heitz, 2014), and perhaps a clear coat over both. What one bounce between facets would lose is
// given back by scaling the lobe (Turquin, 2019), and each layer gets just the light that those
// above it do not reflect. So a white surface reflects all the light that it gets.

struct xe_Lobe {
    vec3 normal;
    float roughness;
    float facing;   // The cosine between the normal and the eye.
    float single;   // The share of light that leaves a white metal after one bounce.
    float edge;     // The share of that which is reflected as at a grazing angle.
    vec3 head_on;   // Reflectance.
    vec3 grazing;
};

struct xe_Shading {
    vec3 to_eye;
    vec3 diffuse;
    xe_Lobe base;
#ifdef XE_CLEAR_COAT
    xe_Lobe coat;
#endif
};

vec4 xe_powers(float x) {
    return vec4(1.0, x, x * x, x * x * x);
}

// A lobe that reflects nothing yet. `blur` is the variance of the normal within the pixel, which
// widens it (Kaplanyan and others, 2016). The polynomials are minimax fits to the integrals of the
// lobe: `single` is within 1.6% of its value, and `edge` within 0.002.
xe_Lobe xe_lobe(vec3 normal, vec3 to_eye, float roughness, float blur) {
    float alpha = clamp(roughness, 0.045, 1.0);
    alpha *= alpha;
    alpha = sqrt(min(alpha * alpha + blur, 1.0));
    roughness = sqrt(alpha);
    float facing = clamp(abs(dot(normal, to_eye)), 1e-3, 1.0);
    vec4 steepness = xe_powers(facing / (facing + alpha));
    const mat4 gain = mat4(0.838, 0.82, -1.121, 0.515, 1.365, -5.176, 9.048, -2.844,
                           -2.11, 12.863, -20.468, 12.822, 0.895, -8.765, 8.23, 1.13);
    const mat4 tilt = mat4(0.363, 0.931, -1.298, 0.466, -0.627, 1.866, -4.118, 2.209,
                           -0.009, -0.992, 3.851, -2.955, 0.27, -1.384, -2.52, 1.205);
    float single = 1.0 / max(dot(xe_powers(alpha), gain * steepness), 1.0);
    float edge = xe_fresnel(facing + roughness * dot(xe_powers(roughness), tilt * steepness));
    return xe_Lobe(normal, roughness, facing, single, edge, vec3(0.0), vec3(0.0));
}

// Adds `share` of a material to the lobe. The darker it is, the less its further bounces give back.
void xe_add_reflectance(inout xe_Lobe lobe, vec3 head_on, vec3 share) {
    vec3 scale = share * (1.0 + head_on * (1.0 / lobe.single - 1.0));
    lobe.head_on += head_on * scale;
    lobe.grazing += scale;
}

// The share of even light from all round that the lobe sends to the eye.
vec3 xe_albedo(xe_Lobe lobe) {
    return mix(lobe.head_on, lobe.grazing, lobe.edge) * lobe.single;
}

float xe_largest(vec3 color) {
    return max(color.r, max(color.g, color.b));
}

xe_Shading xe_shading_of(Fragment fragment, Surface surface) {
    vec3 change_x = dFdx(fragment.normal);
    vec3 change_y = dFdy(fragment.normal);
    float blur = min(0.15 * (dot(change_x, change_x) + dot(change_y, change_y)), 0.1);
    xe_Shading shading;
    shading.to_eye = fragment.to_eye;

    float under = 1.0;  // The share of light that gets under the coat.
#ifdef XE_CLEAR_COAT
    shading.coat = xe_lobe(xe_coat_normal(fragment), fragment.to_eye, xe_coat_roughness(), blur);
    xe_add_reflectance(shading.coat, vec3(0.04), vec3(xe_coat()));
    under -= xe_albedo(shading.coat).g;
#endif

    float metal = under * clamp(surface.metallic, 0.0, 1.0);
    float contrast = u_ior == 0.0 ? 1.0 : (u_ior - 1.0) / (u_ior + 1.0);
    vec4 specular = xe_specular();
    shading.base = xe_lobe(surface.normal, fragment.to_eye, surface.roughness, blur);
    xe_add_reflectance(shading.base, clamp(specular.rgb * (contrast * contrast), 0.0, 1.0),
                       vec3(specular.a * (under - metal)));
    shading.diffuse = surface.color.rgb * max(under - metal - xe_largest(xe_albedo(shading.base)), 0.0);
    xe_add_reflectance(shading.base, clamp(surface.color.rgb, 0.0, 1.0), vec3(metal));
#ifdef XE_REFRACTION
    xe_transmittance = shading.diffuse * xe_transmission();
    shading.diffuse -= xe_transmittance;
#endif
    return shading;
}

vec3 xe_highlight(xe_Lobe lobe, vec3 to_light, vec3 halfway) {
    float cosine = max(dot(lobe.normal, to_light), 0.0);
    float square = lobe.roughness * lobe.roughness;
    square *= square;
    // The sine from a cross product, since one less the cosine is too coarse for a mirror.
    vec3 aside = cross(lobe.normal, halfway);
    float spread = mix(square, 1.0, min(dot(aside, aside), 1.0));
    float hidden = cosine * sqrt(mix(lobe.facing * lobe.facing, 1.0, square)) +
                   lobe.facing * sqrt(mix(cosine * cosine, 1.0, square));
    return mix(lobe.head_on, lobe.grazing, xe_fresnel(dot(halfway, to_light))) *
           (0.5 * square * cosine / (spread * spread * hidden));
}

// `reaching` is the share of the light that is not in shadow.
vec3 xe_reflected(xe_Shading shading, vec3 to_light, float reaching) {
    vec3 halfway = xe_unit(to_light + shading.to_eye);
    vec3 color = shading.diffuse * max(dot(shading.base.normal, to_light), 0.0) +
                 xe_highlight(shading.base, to_light, halfway);
#ifdef XE_CLEAR_COAT
    color += xe_highlight(shading.coat, to_light, halfway);
#endif
    return color * reaching;
}

void xe_reflect_surroundings(xe_Shading shading, Surface surface) {
    xe_Lobe top = shading.base;
    xe_indirect.diffuse = shading.diffuse * xe_ambient(top.normal);
#ifdef XE_CLEAR_COAT
    // Only the sharper of the two reflections can be corrected on the screen.
    xe_Lobe other = shading.coat;
    if (other.roughness < top.roughness && other.grazing.g > 0.0) {
        top = shading.coat;
        other = shading.base;
    }
    xe_indirect.diffuse += xe_albedo(other) * xe_mirrored(other.normal, shading.to_eye, other.roughness);
#endif
    xe_indirect.diffuse *= surface.occlusion;
    xe_indirect.normal = top.normal;
    xe_indirect.roughness = top.roughness;
    xe_indirect.reflectance = xe_albedo(top) * surface.occlusion;
    xe_indirect.mirrored = xe_indirect.reflectance * xe_mirrored(top.normal, shading.to_eye, top.roughness);
}

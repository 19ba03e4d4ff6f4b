// The material of glTF: Lambert's diffuse light under a GGX lobe with height-correlated masking
// (Heitz, 2014), and perhaps a clear coat over both. The light that one bounce between facets does
// not send back comes out as the diffuse light of a non-metal, and as a broad second lobe of a metal
// (Kulla and Conty, 2017). So a white surface reflects all the light that it gets, from any side.

struct xe_Lobe {
    vec3 normal;
    float roughness;
    vec3 head_on;  // Reflectance.
    float grazing;
    vec4 gain;     // The polynomials for xe_bounce.
    vec4 tilt;
    float facing;  // The cosine between the normal and the eye.
    vec2 bounce;   // Towards the eye.
};

struct xe_Shading {
    vec3 to_eye;
    xe_Lobe base;
    // Each is what even light from all round gives, and how that is shared out among directions.
    vec3 diffuse;
    vec3 diffuse_terms;
    vec3 scattered;
    float scattered_scale;
#ifdef XE_CLEAR_COAT
    xe_Lobe coat;
#endif
};

vec4 xe_powers(float x) {
    return vec4(1.0, x, x * x, x * x * x);
}

// The share of light at that cosine which leaves a white metal after one bounce, and the part of it
// that Schlick's term counts as grazing. These are fits to the integrals of the lobe, within 0.01.
vec2 xe_bounce(xe_Lobe lobe, float cosine) {
    vec4 steepness = xe_powers(cosine / (cosine + lobe.roughness * lobe.roughness));
    return vec2(1.0, xe_fresnel(cosine + dot(lobe.tilt, steepness))) * min(dot(lobe.gain, steepness), 1.0);
}

// The same, averaged over the light from all round.
vec2 xe_mean_bounce(xe_Lobe lobe) {
    vec4 powers = xe_powers(lobe.roughness * lobe.roughness);
    return vec2(1.0 - max(powers.y * dot(powers, vec4(0.1768, 1.5907, -1.8342, 0.6584)), 0.003),
                dot(powers, vec4(0.0483, -0.1651, 0.2164, -0.0979)));
}

// `blur` is the variance of the normal within the pixel, which widens the lobe (Kaplanyan and
// others, 2016).
xe_Lobe xe_lobe(vec3 normal, vec3 to_eye, float roughness, float blur, vec3 head_on, float grazing) {
    const mat4 gain = mat4(1.14, -0.828, 1.37, -0.719, -1.236, 5.325, -11.26, 4.463,
                           1.88, -10.19, 15.357, -1.903, -0.775, 5.962, -5.092, -4.871);
    const mat4 tilt = mat4(0.363, 0.931, -1.298, 0.466, -0.627, 1.866, -4.118, 2.209,
                           -0.009, -0.992, 3.851, -2.955, 0.27, -1.384, -2.52, 1.205);
    float alpha = clamp(roughness, 0.045, 1.0);
    alpha *= alpha;
    alpha = sqrt(min(alpha * alpha + blur, 1.0));
    roughness = sqrt(alpha);
    xe_Lobe lobe = xe_Lobe(normal, roughness, head_on, grazing, xe_powers(alpha) * gain,
                           roughness * xe_powers(roughness) * tilt, clamp(abs(dot(normal, to_eye)), 1e-3, 1.0), vec2(0.0));
    lobe.bounce = xe_bounce(lobe, lobe.facing);
    return lobe;
}

// The share of even light from all round that the lobe sends to the eye.
vec3 xe_albedo(xe_Lobe lobe) {
    return lobe.head_on * (lobe.bounce.x - lobe.bounce.y) + lobe.grazing * lobe.bounce.y;
}

xe_Shading xe_shading_of(Fragment fragment, Surface surface) {
    vec3 change_x = dFdx(fragment.normal);
    vec3 change_y = dFdy(fragment.normal);
    float blur = min(0.05 * (dot(change_x, change_x) + dot(change_y, change_y)), 0.1);
    xe_Shading shading;
    shading.to_eye = fragment.to_eye;

    float under = 1.0;  // The share of light that gets under the coat.
#ifdef XE_CLEAR_COAT
    float coat = xe_coat();
    shading.coat = xe_lobe(xe_coat_normal(fragment), fragment.to_eye, xe_coat_roughness(), blur, vec3(0.04 * coat), coat);
    under -= xe_albedo(shading.coat).g;
#endif

    float metal = under * clamp(surface.metallic, 0.0, 1.0);
    float plain = under - metal;
    vec3 color = clamp(surface.color.rgb, 0.0, 1.0);
    float contrast = u_ior == 0.0 ? 1.0 : (u_ior - 1.0) / (u_ior + 1.0);
    vec4 specular = xe_specular();
    specular.rgb = clamp(specular.rgb * (contrast * contrast), 0.0, 1.0) * specular.a;
    shading.base = xe_lobe(surface.normal, fragment.to_eye, surface.roughness, blur,
                           specular.rgb * plain + color * metal, specular.a * plain + metal);
    vec2 mean = xe_mean_bounce(shading.base);

    // What a non-metal's surface mirrors is these two times a bounce.
    float strongest = max(specular.r, max(specular.g, specular.b));
    vec2 mirrors = vec2(strongest, specular.a - strongest);
    shading.diffuse = surface.color.rgb * (plain * (1.0 - dot(mirrors, shading.base.bounce)));
    shading.diffuse_terms = vec3(-mirrors, 1.0) / (1.0 - dot(mirrors, mean));

    vec3 mean_color = mix(color, vec3(1.0), 1.0 / 21.0);
    shading.scattered = mean_color * mean_color * (mean.x * metal * (1.0 - shading.base.bounce.x)) /
                        (1.0 - mean_color * (1.0 - mean.x));
    shading.scattered_scale = 1.0 / (1.0 - mean.x);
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
    return mix(lobe.head_on, vec3(lobe.grazing), xe_fresnel(dot(halfway, to_light))) *
           (0.5 * square * cosine / (spread * spread * hidden));
}

// `reaching` is the share of the light that is not in shadow.
vec3 xe_reflected(xe_Shading shading, vec3 to_light, float reaching) {
    vec3 halfway = xe_unit(to_light + shading.to_eye);
    float cosine = max(dot(shading.base.normal, to_light), 0.0);
    vec2 bounce = xe_bounce(shading.base, cosine);
    vec3 color = shading.diffuse * (dot(shading.diffuse_terms, vec3(bounce, 1.0)) * cosine) +
                 shading.scattered * (shading.scattered_scale * (1.0 - bounce.x) * cosine) +
                 xe_highlight(shading.base, to_light, halfway);
#ifdef XE_CLEAR_COAT
    color += xe_highlight(shading.coat, to_light, halfway);
#endif
    return color * reaching;
}

void xe_reflect_surroundings(xe_Shading shading, Surface surface) {
    xe_Lobe top = shading.base;
    xe_indirect.diffuse = (shading.diffuse + shading.scattered) * xe_ambient(top.normal);
#ifdef XE_CLEAR_COAT
    // Only the sharper of the two reflections can be corrected on the screen.
    xe_Lobe other = shading.coat;
    if (other.roughness < top.roughness && other.grazing > 0.0) {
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

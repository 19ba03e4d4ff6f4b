// The shading of the old tiers, and of toon and matt surfaces on all of them: Lambert's diffuse light
// under a Blinn-Phong highlight that gives back no more light than it gets.

struct xe_Shading {
    vec3 normal;
    vec3 to_eye;
    vec3 diffuse;    // Less what the surface mirrors towards the eye.
    vec3 head_on;    // Reflectance.
    vec3 grazing;
    float gloss;     // At 0 a surface that is no metal is Lambert's.
    float exponent;
    float peak;
};

// The share of light at that angle that gets under the surface.
float xe_transmitted(float gloss, float cosine) {
    return 1.0 - gloss * mix(0.04, 1.0, xe_fresnel(cosine));
}

xe_Shading xe_shading_of(Fragment fragment, Surface surface) {
    vec3 to_eye = fragment.to_eye;
    vec3 color = surface.color.rgb;
#ifdef XE_MATT
    return xe_Shading(surface.normal, to_eye, color, vec3(0.0), vec3(0.0), 0.0, 0.0, 0.0);
#else
    float slope = clamp(surface.roughness * surface.roughness, 0.004, 1.0);
    float gloss = 1.0 - slope * slope;
    float exponent = 2.0 / (slope * slope) - 2.0;
    // With this, the lobe gives back all of a light that is straight above, and less of any other.
    float peak = (exponent + 2.0) * (exponent + 4.0) / (8.0 * (exp2(-0.5 * exponent) + exponent));
    float metallic = clamp(surface.metallic, 0.0, 1.0);
    return xe_Shading(surface.normal, to_eye,
                      color * (1.0 - metallic) * xe_transmitted(gloss, dot(surface.normal, to_eye)),
                      mix(vec3(0.04 * gloss), color, metallic),
                      mix(color * metallic, vec3(1.0), gloss), gloss, exponent, peak);
#endif
}

// `reaching` is the share of the light that is not in shadow.
vec3 xe_reflected(xe_Shading shading, vec3 to_light, float reaching) {
    float cosine = max(dot(shading.normal, to_light), 0.0);
#if defined(XE_TOON)
    float steps = u_toon_bands - 1.0;
    float level = cosine * reaching * steps + 0.85;
    return shading.diffuse * (floor(level) + smoothstep(0.97, 1.0, fract(level))) / steps;
#elif defined(XE_MATT)
    return shading.diffuse * (cosine * reaching);
#else
    vec3 halfway = xe_unit(to_light + shading.to_eye);
    float lobe = shading.peak * pow(clamp(dot(shading.normal, halfway), 1e-6, 1.0), shading.exponent);
    vec3 mirrored = mix(shading.head_on, shading.grazing, xe_fresnel(dot(halfway, to_light)));
    return (shading.diffuse * xe_transmitted(shading.gloss, cosine) + mirrored * lobe) * (cosine * reaching);
#endif
}

void xe_reflect_surroundings(xe_Shading shading, Surface surface) {
    xe_indirect.diffuse = shading.diffuse * xe_ambient(shading.normal) * surface.occlusion;
#ifndef XE_MATT
    float roughness = clamp(surface.roughness, 0.0, 1.0);
    // A rough surface has few facets that are seen edge on.
    float edge = xe_fresnel(dot(shading.normal, shading.to_eye)) * (1.0 - roughness);
    xe_indirect.roughness = roughness;
    xe_indirect.reflectance = mix(shading.head_on, shading.grazing, edge) * surface.occlusion;
    xe_indirect.mirrored = xe_indirect.reflectance * xe_mirrored(shading.normal, shading.to_eye, roughness);
#endif
}

// Lays the decals of the pixel's cell over its surface. DecalAtlas writes their texels.

uniform sampler2D u_decals;
uniform vec2 u_node_layers;  // Those of the node, in two halves of 16 bits.

// `tile` is a corner in the atlas and a size, or has no size. `span` is the pixel's size in UVs.
vec4 xe_decal_texel(vec4 tile, vec2 uv, float span, vec4 plain) {
    if (tile.z == 0.0) {
        return plain;
    }
    float level = clamp(log2(span * tile.z), 0.0, 5.0);
    float rim = 0.5 * exp2(ceil(level));
    vec2 texel = tile.xy + clamp(uv * tile.z, rim, tile.z - rim);
    return textureLod(u_decals, texel / vec2(textureSize(u_decals, 0)), level);
}

void xe_lay_decals(Fragment fragment, inout Surface surface) {
    vec4 step_x = vec4(dFdx(v_position.xyz), 0.0);
    vec4 step_y = vec4(dFdy(v_position.xyz), 0.0);
    for (uint entry = xe_cell.y; entry < xe_cell.z; ++entry) {
        uint first = xe_listed(entry);
        mat3x4 to_box = xe_grid_matrix(first);
        vec3 place = vec4(v_position.xyz, 1.0) * to_box;
        vec4 rules = xe_grid_texel(first + 3u);  // Its layers, and two cosines between which it fades.
        if (any(greaterThan(abs(place), vec3(1.0))) || (uvec2(rules.xy) & uvec2(u_node_layers)) == uvec2(0u)) {
            continue;
        }
        float share = smoothstep(rules.z, rules.w, dot(fragment.normal, xe_unit(to_box[1].xyz))) *
                      (1.0 - smoothstep(0.8, 1.0, abs(place.y)));
        vec2 uv = place.xz * 0.5 + 0.5;
        vec2 spans = 0.5 * vec2(length((step_x * to_box).xz), length((step_y * to_box).xz));
        // Between the pixel's two sides, which stands in for anisotropic filtering.
        float span = max(sqrt(spans.x * spans.y), 1e-9);

        vec4 texel = xe_decal_texel(xe_grid_texel(first + 6u), uv, span, vec4(1.0));  // Premultiplied.
        vec4 color = xe_grid_texel(first + 4u);
        vec4 glow = xe_grid_texel(first + 5u);  // With the roughness, which is negative if it has none.
        texel *= share * color.a;
        surface.color.rgb = surface.color.rgb * (1.0 - texel.a) + color.rgb * texel.rgb;
        surface.emissive = surface.emissive * (1.0 - texel.a) + glow.rgb * texel.rgb;
        surface.metallic *= 1.0 - texel.a;
        surface.roughness = mix(surface.roughness, glow.a, glow.a < 0.0 ? 0.0 : texel.a);

        vec2 across = xe_decal_texel(xe_grid_texel(first + 7u), uv, span, vec4(0.5)).rg * 2.0 - 1.0;
        vec3 lean = xe_unit(to_box[0].xyz) * across.x - xe_unit(to_box[2].xyz) * across.y;
        surface.normal = xe_unit(surface.normal + lean * (texel.a * inversesqrt(max(1.0 - dot(across, across), 0.05))));
    }
}

// What an instance is, read from textures: only its number is sent each frame.

uniform mat3 u_billboard;
uniform sampler2D u_worlds;  // Three texels a node, and 256 nodes a line.
uniform sampler2D u_tints;   // One texel a node.
uniform int u_tint_count;    // The nodes from this one on have no tint, and no texel.

uniform sampler2D u_materials;
uniform int u_first_material;

// The node, its material, and where its palette and its morph weights are in u_poses. Most draws
// send only the node, and the material is then 0.
in uvec4 a_custom0;

vec4 xe_material_texel(uint texel, uint per_material) {
    uint material = uint(u_first_material) + a_custom0.y;
    return texelFetch(u_materials, ivec2(material % 128u * per_material + texel, material / 128u), 0);
}

xe_Affine xe_fetch_affine(sampler2D texels, ivec2 first) {
    return xe_Affine(texelFetch(texels, first, 0),
                  texelFetch(texels, first + ivec2(1, 0), 0),
                  texelFetch(texels, first + ivec2(2, 0), 0));
}

ivec2 xe_node_place() {
    return ivec2(a_custom0.x % 256u, a_custom0.x / 256u);
}

ivec2 xe_place_of(uint texel) {
    return ivec2(texel % XE_TEXELS_PER_LINE, texel / XE_TEXELS_PER_LINE);
}

#ifdef XE_FOR_MOTION
uniform sampler2D u_history;  // MotionHistory describes the texels.
uniform int u_first_record;

ivec2 xe_record_place() {
    return xe_place_of(uint(u_first_record + 4 * gl_InstanceID));
}

// Where the palette and the morph weights are in u_history, or -1 if those in u_poses are to be read.
vec2 xe_previous_pose() {
    return xe_previous ? texelFetch(u_history, xe_record_place() + ivec2(3, 0), 0).xy : vec2(-1.0);
}
#endif

xe_Affine xe_world_matrix() {
#ifdef XE_FOR_MOTION
    if (xe_previous) {
        return xe_fetch_affine(u_history, xe_record_place());
    }
#endif
    return xe_fetch_affine(u_worlds, xe_node_place() * ivec2(3, 1));
}

xe_Affine xe_instance_matrix() {
    xe_Affine world = xe_world_matrix();
#ifdef XE_BILLBOARD
    vec3 scale = sqrt((world.x * world.x + world.y * world.y + world.z * world.z).xyz);
    mat3 rows = transpose(u_billboard);
    world.x.xyz = rows[0] * scale;
    world.y.xyz = rows[1] * scale;
    world.z.xyz = rows[2] * scale;
#endif
    world.x.w -= u_eye.x;
    world.y.w -= u_eye.y;
    world.z.w -= u_eye.z;
    return world;
}

vec4 xe_instance_tint() {
    return int(a_custom0.x) < u_tint_count ? texelFetch(u_tints, xe_node_place(), 0) : vec4(1.0);
}

#if defined(XE_SKINNED) || defined(XE_MORPHED)
uniform sampler2D u_poses;

xe_Affine xe_bone(uint index) {
#ifdef XE_FOR_MOTION
    float palette = xe_previous_pose().x;
    if (palette >= 0.0) {
        return xe_fetch_affine(u_history, xe_place_of(uint(palette) + 3u * index));
    }
#endif
    return xe_fetch_affine(u_poses, xe_place_of(a_custom0.z + 3u * index));
}
#endif

#ifdef XE_MORPHED
// By target and vertex: a texel for the position, one for the normal, and perhaps one for the tangent.
uniform sampler2D u_morphs;
uniform int u_morph_texels;
uniform int u_morph_count;
uniform int u_vertex_count;

// A pose lists the targets that have a weight, in rising order, and ends with a huge number.
vec2 xe_target_and_weight(uint entry) {
#ifdef XE_FOR_MOTION
    float first = xe_previous_pose().y;
    if (first >= 0.0) {
        return texelFetch(u_history, xe_place_of(uint(first) + entry), 0).xy;
    }
#endif
    return texelFetch(u_poses, xe_place_of(a_custom0.w + entry), 0).xy;
}

void xe_morph(inout vec3 position, inout vec3 normal, inout vec4 tangent) {
    for (uint entry = 0u;; ++entry) {
        vec2 target = xe_target_and_weight(entry);
        if (target.x >= float(u_morph_count)) {
            break;
        }
        ivec2 place = xe_place_of(uint(u_morph_texels * (int(target.x) * u_vertex_count + gl_VertexID)));
        position += texelFetch(u_morphs, place, 0).xyz * target.y;
        normal += texelFetch(u_morphs, place + ivec2(1, 0), 0).xyz * target.y;
#ifdef XE_TANGENTS
        if (u_morph_texels > 2) {
            tangent.xyz += texelFetch(u_morphs, place + ivec2(2, 0), 0).xyz * target.y;
        }
#endif
    }
}
#endif

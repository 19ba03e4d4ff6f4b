// Places one vertex of one instance. Positions are relative to the eye, which keeps them precise
// far from the origin.

uniform mat4 u_view_projection;
uniform vec3 u_eye;
uniform sampler2D u_worlds;  // Three texels a node, and 256 nodes a line.
uniform sampler2D u_tints;   // One texel a node.
uniform vec4 u_color;

in vec3 a_position;
in vec3 a_normal;
in uvec3 a_custom0;  // The node, and where its palette and its morph weights are in u_poses.

out vec3 v_normal;
out vec4 v_color;

#ifdef VERTEX_COLOR
in vec4 a_color;
#endif
#ifdef UV0
in vec2 a_uv0;
#endif
#ifdef UV1
in vec2 a_uv1;
#endif
#ifdef COLOR_UV
uniform mat3 u_color_uv;
out vec2 v_color_uv;
#endif
#ifdef EMISSIVE_UV
uniform mat3 u_emissive_uv;
out vec2 v_emissive_uv;
#endif

// The columns of a mat3x4 hold the rows of an affine matrix, so a vector goes on its left.
mat3x4 fetch_affine(sampler2D texels, ivec2 first) {
    return mat3x4(texelFetch(texels, first, 0),
                  texelFetch(texels, first + ivec2(1, 0), 0),
                  texelFetch(texels, first + ivec2(2, 0), 0));
}

// The cofactor matrix keeps a normal upright under uneven scale, and needs no inverse.
vec3 transform_normal(mat3x4 matrix, vec3 normal) {
    vec3 x = matrix[0].xyz;
    vec3 y = matrix[1].xyz;
    vec3 z = matrix[2].xyz;
    vec3 turned = normal * mat3(cross(y, z), cross(z, x), cross(x, y));
    float size = max(length(turned), 1e-30);
    return turned / (dot(x, cross(y, z)) < 0.0 ? -size : size);
}

#if defined(SKINNED) || defined(MORPHED)
uniform sampler2D u_poses;

ivec2 place_of(uint texel) {
    return ivec2(texel % TEXELS_PER_LINE, texel / TEXELS_PER_LINE);
}
#endif

#ifdef MORPHED
uniform sampler2D u_morphs;  // By target and vertex: a texel for the position and one for the normal.
uniform int u_morph_count;
uniform int u_vertex_count;

// u_poses lists the targets that have a weight, in rising order, and ends with a huge number.
void morph(inout vec3 position, inout vec3 normal) {
    for (uint entry = a_custom0.z;; ++entry) {
        vec2 target = texelFetch(u_poses, place_of(entry), 0).xy;
        if (target.x >= float(u_morph_count)) {
            break;
        }
        ivec2 place = place_of(uint(2 * (int(target.x) * u_vertex_count + gl_VertexID)));
        position += texelFetch(u_morphs, place, 0).xyz * target.y;
        normal += texelFetch(u_morphs, place + ivec2(1, 0), 0).xyz * target.y;
    }
}
#endif

#ifdef SKINNED
in uvec4 a_joints;
in vec4 a_weights;

mat3x4 bone(uint index) {
    return fetch_affine(u_poses, place_of(a_custom0.y + 3u * index));
}

void skin(inout vec3 position, inout vec3 normal) {
    mat3x4 blend = bone(a_joints.x) * a_weights.x + bone(a_joints.y) * a_weights.y +
                   bone(a_joints.z) * a_weights.z + bone(a_joints.w) * a_weights.w;
    position = vec4(position, 1.0) * blend;
    normal = transform_normal(blend, normal);
}
#endif

void main() {
    vec3 position = a_position;
    vec3 normal = a_normal;
#ifdef MORPHED
    morph(position, normal);
#endif
#ifdef SKINNED
    skin(position, normal);
#endif

    ivec2 node = ivec2(a_custom0.x % 256u, a_custom0.x / 256u);
    mat3x4 world = fetch_affine(u_worlds, node * ivec2(3, 1));
    vec3 origin = vec3(world[0].w, world[1].w, world[2].w) - u_eye;
    gl_Position = u_view_projection * vec4(vec4(position, 0.0) * world + origin, 1.0);
    v_normal = transform_normal(world, normal);

    v_color = u_color * texelFetch(u_tints, node, 0);
#ifdef VERTEX_COLOR
    v_color *= a_color;
#endif
#ifdef COLOR_UV
    v_color_uv = (u_color_uv * vec3(COLOR_UV, 1.0)).xy;
#endif
#ifdef EMISSIVE_UV
    v_emissive_uv = (u_emissive_uv * vec3(EMISSIVE_UV, 1.0)).xy;
#endif
}

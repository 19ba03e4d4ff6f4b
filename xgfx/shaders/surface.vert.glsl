// Places one vertex of one instance. Positions are relative to the eye, which keeps them precise
// far from the origin.

#include "affine.glsl"
#include "instance.glsl"
#include "material table"

uniform mat4 u_to_clip;

in vec3 a_position;
in vec3 a_normal;

out vec4 v_position;  // With the opacity.
out vec3 v_normal;
out vec4 v_color;
out vec4 v_uvs;

#ifdef XE_VERTEX_COLOR
in vec4 a_color;
#endif
#ifdef XE_UV0
in vec2 a_uv0;
#endif
#ifdef XE_UV1
in vec2 a_uv1;
#endif
#ifdef XE_TANGENTS
in vec4 a_tangent;
out vec4 v_tangent;
#endif
#ifdef XE_SKINNED
in uvec4 a_joints;
in vec4 a_weights;
#endif

struct Vertex {
    vec3 position;
    vec3 normal;
    vec4 tangent;
};

Vertex moved(Vertex vertex, Affine matrix) {
    float handedness = sign(dot(matrix.x.xyz, cross(matrix.y.xyz, matrix.z.xyz)));
    return Vertex(transform(matrix, vec4(vertex.position, 1.0)),
                  transform_normal(matrix, vertex.normal),
                  vec4(transform(matrix, vec4(vertex.tangent.xyz, 0.0)), vertex.tangent.w * handedness));
}

Vertex posed_vertex() {
    Vertex vertex = Vertex(a_position, a_normal, vec4(0.0));
#ifdef XE_TANGENTS
    vertex.tangent = a_tangent;
#endif
#ifdef XE_MORPHED
    morph(vertex.position, vertex.normal, vertex.tangent);
#endif
#ifdef XE_SKINNED
    Affine blend = Affine(vec4(0.0), vec4(0.0), vec4(0.0));
    blend = add_scaled(blend, bone(a_joints.x), a_weights.x);
    blend = add_scaled(blend, bone(a_joints.y), a_weights.y);
    blend = add_scaled(blend, bone(a_joints.z), a_weights.z);
    blend = add_scaled(blend, bone(a_joints.w), a_weights.w);
    vertex = moved(vertex, blend);
#endif
    return vertex;
}

void main() {
    Vertex vertex = moved(posed_vertex(), instance_matrix());
#ifdef XE_FOR_OUTLINE
    vertex.position += vertex.normal * u_outline_width;
#endif
    gl_Position = u_to_clip * vec4(vertex.position, 1.0);
    v_normal = vertex.normal;
#ifdef XE_TANGENTS
    v_tangent = vertex.tangent;
#endif

    vec4 tint = instance_tint();
    v_position = vec4(vertex.position, 1.0);
#ifdef XE_FADED
    v_position.w = tint.a;
    tint.a = 1.0;
#endif
    v_color = u_color * tint;
#ifdef XE_VERTEX_COLOR
    v_color *= a_color;
#endif

    v_uvs = vec4(0.0);
#ifdef XE_UV0
    v_uvs.xy = a_uv0;
#endif
#ifdef XE_UV1
    v_uvs.zw = a_uv1;
#endif
}

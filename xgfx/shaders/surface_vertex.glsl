// The steps of placing one vertex of one instance. Positions are relative to the eye, which keeps
// them precise far from the origin.

uniform vec3 u_eye;
uniform float u_time;
uniform float u_fading;  // 1 if the tint's alpha is the opacity, and 2 if it is the share of pixels that show.

// While this is set, an instance is as it was in the last frame.
bool xe_previous = false;

#include "affine.glsl"
#include "instance.glsl"
#define XE_VARYING out
#include "material table"
#include "vertex_types.glsl"
#include "vertex function"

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
#ifdef XE_REFRACTION
out float v_scale;
#endif
#ifdef XE_SKINNED
in uvec4 a_joints;
in vec4 a_weights;
#endif

struct xe_Vertex {
    vec3 position;
    vec3 normal;
    vec4 tangent;
};

xe_Vertex xe_moved(xe_Vertex vertex, xe_Affine matrix) {
    float handedness = sign(dot(matrix.x.xyz, cross(matrix.y.xyz, matrix.z.xyz)));
    return xe_Vertex(xe_transform(matrix, vec4(vertex.position, 1.0)),
                  xe_transform_normal(matrix, vertex.normal),
                  vec4(xe_transform(matrix, vec4(vertex.tangent.xyz, 0.0)), vertex.tangent.w * handedness));
}

xe_Vertex xe_posed_vertex() {
    xe_Vertex vertex = xe_Vertex(a_position, a_normal, vec4(0.0));
#ifdef XE_TANGENTS
    vertex.tangent = a_tangent;
#endif
#ifdef XE_MORPHED
    xe_morph(vertex.position, vertex.normal, vertex.tangent);
#endif
#ifdef XE_SKINNED
    xe_Affine blend = xe_Affine(vec4(0.0), vec4(0.0), vec4(0.0));
    blend = xe_add_scaled(blend, xe_bone(a_joints.x), a_weights.x);
    blend = xe_add_scaled(blend, xe_bone(a_joints.y), a_weights.y);
    blend = xe_add_scaled(blend, xe_bone(a_joints.z), a_weights.z);
    blend = xe_add_scaled(blend, xe_bone(a_joints.w), a_weights.w);
    vertex = xe_moved(vertex, blend);
#endif
    return vertex;
}

// Sets all that the fragment shader reads but the vertex's place.
void xe_pass_on_attributes() {
    XE_READ_MATERIAL
    vec4 tint = xe_instance_tint();
    v_position.w = u_fading > 0.0 ? tint.a : 1.0;
    v_color = u_color * vec4(tint.rgb, u_fading > 0.0 ? 1.0 : tint.a);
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

// Takes a vertex of the node into the world, and lets the material's function move it there.
xe_Vertex xe_placed(xe_Vertex own, float time) {
    xe_Affine matrix = xe_instance_matrix();
    xe_Vertex vertex = xe_moved(own, matrix);
#ifdef XE_REFRACTION
    v_scale = length(vec3(length(matrix.x.xyz), length(matrix.y.xyz), length(matrix.z.xyz))) / sqrt(3.0);
#endif
#ifdef XE_VERTEX_FUNCTION
    vec3 start = vertex.position + u_eye;
    Vertex edited = Vertex(start, vertex.normal, own.position, vec3(matrix.x.w, matrix.y.w, matrix.z.w) + u_eye,
                           v_color, v_uvs.xy, v_uvs.zw, time);
    move_vertex(edited);
    vertex.position += edited.position - start;
    vertex.normal = edited.normal;
#endif
#ifdef XE_FOR_OUTLINE
    vertex.position += vertex.normal * u_outline_width;
#endif
    return vertex;
}

void xe_emit(xe_Vertex vertex) {
    gl_Position = u_to_clip * vec4(vertex.position, 1.0);
    v_position.xyz = vertex.position;
    v_normal = vertex.normal;
#ifdef XE_TANGENTS
    v_tangent = vertex.tangent;
#endif
}

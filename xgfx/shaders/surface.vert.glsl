// Places one vertex of one instance. Positions are relative to the eye, which keeps them precise
// far from the origin.

#include "affine.glsl"
#include "instance.glsl"

uniform mat4 u_view_projection;
uniform vec4 u_color;

in vec3 a_position;
in vec3 a_normal;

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

#ifdef SKINNED
in uvec4 a_joints;
in vec4 a_weights;

void skin(inout vec3 position, inout vec3 normal) {
    Affine blend = Affine(vec4(0.0), vec4(0.0), vec4(0.0));
    blend = add_scaled(blend, bone(a_joints.x), a_weights.x);
    blend = add_scaled(blend, bone(a_joints.y), a_weights.y);
    blend = add_scaled(blend, bone(a_joints.z), a_weights.z);
    blend = add_scaled(blend, bone(a_joints.w), a_weights.w);
    position = transform(blend, vec4(position, 1.0));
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

    Affine world = instance_matrix();
    gl_Position = u_view_projection * vec4(transform(world, vec4(position, 1.0)), 1.0);
    v_normal = transform_normal(world, normal);

    v_color = u_color * instance_tint();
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

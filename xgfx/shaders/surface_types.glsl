// What a surface function sees. This is public API: docs/materials.md describes it, and members
// are only ever appended. All other names in the fragment shader start with u_, v_, o_, xe_ or XE_.

struct Fragment {
    vec3 position;
    vec3 normal;
    vec3 to_eye;
    vec2 uv0;
    vec2 uv1;
    float time;
};

struct Surface {
    vec4 color;
    vec3 normal;
    vec3 emissive;
    float metallic;
    float roughness;
    float occlusion;
};

#ifdef XE_FUNCTION
uniform vec4 u_parameters[16];
#if XE_FUNCTION_MAPS > 0
uniform sampler2D u_map0;
#endif
#if XE_FUNCTION_MAPS > 1
uniform sampler2D u_map1;
#endif
#if XE_FUNCTION_MAPS > 2
uniform sampler2D u_map2;
#endif
#if XE_FUNCTION_MAPS > 3
uniform sampler2D u_map3;
#endif
#endif

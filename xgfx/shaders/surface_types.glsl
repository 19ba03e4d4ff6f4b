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

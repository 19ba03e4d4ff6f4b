// What a vertex function sees. This is public API: docs/materials.md describes it, and members are
// only ever appended. All other names in the vertex shader start with a_, u_, v_, xe_ or XE_.

struct Vertex {
    vec3 position;
    vec3 normal;
    vec3 local_position;
    vec3 origin;
    vec4 color;
    vec2 uv0;
    vec2 uv1;
    float time;
};

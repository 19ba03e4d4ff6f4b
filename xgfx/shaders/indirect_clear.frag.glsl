// Gives the background no indirect light in the textures of surface_outputs.glsl.

layout(location = 1) out vec4 o_diffuse;
layout(location = 2) out vec4 o_mirrored;
layout(location = 3) out vec4 o_reflectance;

void main() {
    o_diffuse = vec4(0.0);
    o_mirrored = vec4(0.0);
    o_reflectance = vec4(0.0);
}

// What an instance is, read from attributes and uniforms. Morphing has been done on the CPU.

in vec4 a_custom0;
in vec4 a_custom1;
in vec4 a_custom2;
in vec4 a_custom3;

xe_Affine xe_instance_matrix() {
    return xe_Affine(a_custom0, a_custom1, a_custom2);
}

vec4 xe_instance_tint() {
    return a_custom3;
}

#ifdef XE_SKINNED
uniform vec4 u_palette[3 * XE_PALETTE_BONES];

xe_Affine xe_bone(uint index) {
    int first = 3 * int(index);
    return xe_Affine(u_palette[first], u_palette[first + 1], u_palette[first + 2]);
}
#endif

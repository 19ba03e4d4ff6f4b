vec4 xe_output(Fragment fragment, Surface surface) {
    return vec4(0.0);
}

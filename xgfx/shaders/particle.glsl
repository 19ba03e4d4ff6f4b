void xe_edit_particle(Fragment fragment, inout Surface surface) {}

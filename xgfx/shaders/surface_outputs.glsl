layout(location = 0) out vec4 o_color;

void xe_write_extra_outputs() {}

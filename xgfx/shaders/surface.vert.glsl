#include "surface_vertex.glsl"
#ifdef XE_FOR_MOTION
#include "motion.vert.glsl"
#endif

void main() {
    xe_pass_on_attributes();
    xe_emit(xe_placed(xe_posed_vertex(), u_time));
#ifdef XE_FOR_MOTION
    xe_emit_motion();
#endif
}

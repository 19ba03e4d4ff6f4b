void xe_emit_motion() {}

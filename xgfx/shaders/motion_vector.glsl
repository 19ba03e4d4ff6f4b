// The way that a point goes over the screen from one frame to the next, as a share of the screen from
// its top left. It is the present speed, which holds even if the point was behind the camera before.
vec2 xe_motion_vector(vec4 clip, vec4 previous_clip) {
    vec4 change = clip - previous_clip;
    return (change.xy - clip.xy * (change.w / clip.w)) / clip.w * vec2(0.5, -0.5);
}

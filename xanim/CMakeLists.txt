find_package(hwy REQUIRED)

xengine_add_library(xanim
  src/animux/animux.cpp
  src/animux/flip_easing.cpp
  src/animux/layer.cpp
  src/animux/layer_state.cpp
  src/animux/playback.cpp
  src/blending/blend.cpp
  src/blending/blend_space.cpp
  src/blending/joint_mask.cpp
  src/clips/clip.cpp
  src/clips/clip_curves.cpp
  src/clips/clip_set.cpp
  src/clips/curve.cpp
  src/clips/mesh_keyframes.cpp
  src/clips/retarget.cpp
  src/clips/root_motion.cpp
  src/clips/root_path.cpp
  src/clips/track_builder.cpp
  src/cooked/cooked_clip.cpp
  src/ik/aim.cpp
  src/ik/chain.cpp
  src/ik/ik.cpp
  src/ik/two_bone.cpp
  src/poses/pose.cpp
  src/poses/precise.cpp
  src/poses/skeleton.cpp
  src/poses/skin.cpp
  src/simd/blend_kernel.cpp
  src/simd/matrix_kernels.cpp
  src/simd/sample_kernel.cpp
  src/simd/skin_kernel.cpp)
target_link_libraries(xengine_xanim PUBLIC xengine::xcore PRIVATE hwy::hwy $<BUILD_INTERFACE:xengine_simd>)

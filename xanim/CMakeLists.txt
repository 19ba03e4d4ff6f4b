find_package(hwy REQUIRED)

xengine_add_library(xanim
  src/animux.cpp
  src/clips/clip.cpp
  src/clips/clip_set.cpp
  src/clips/curve.cpp
  src/clips/track_builder.cpp
  src/poses/pose.cpp
  src/poses/skeleton.cpp
  src/poses/skin.cpp
  src/simd/matrix_kernels.cpp
  src/simd/sample_kernel.cpp)
target_link_libraries(xengine_xanim PUBLIC xengine::xcore PRIVATE hwy::hwy $<BUILD_INTERFACE:xengine_simd>)

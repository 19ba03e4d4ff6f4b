find_package(glm REQUIRED)
find_package(hwy REQUIRED)
find_package(Threads REQUIRED)

xengine_add_library(xcore
  src/base/bytes.cpp
  src/base/cpu.cpp
  src/base/half.cpp
  src/base/log.cpp
  src/base/text.cpp
  src/base/thread_pool.cpp
  src/containers/handle.cpp
  src/containers/name_index.cpp
  src/containers/radix_sort.cpp
  src/containers/string_table.cpp
  src/files/files.cpp
  src/files/mapped_file.cpp
  src/files/platform_posix.cpp
  src/files/search_paths.cpp
  src/geometry/box_array.cpp
  src/geometry/change_log.cpp
  src/geometry/frustum.cpp
  src/geometry/height_field.cpp
  src/geometry/height_field_rays.cpp
  src/geometry/kd_tree.cpp
  src/geometry/ray.cpp
  src/geometry/transform.cpp
  src/memory/aligned_resource.cpp
  src/memory/frame_arena.cpp
  src/memory/pool.cpp
  src/memory/tracking_resource.cpp
  src/simd/cull_kernel.cpp
  src/simd/transform_kernels.cpp)
target_link_libraries(xengine_xcore PUBLIC glm::glm PRIVATE hwy::hwy Threads::Threads)

# Highway helpers that the other libraries' kernels share. They are not public.
add_library(xengine_simd INTERFACE)
target_include_directories(xengine_simd INTERFACE "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/src>")
target_link_libraries(xengine_simd INTERFACE hwy::hwy)

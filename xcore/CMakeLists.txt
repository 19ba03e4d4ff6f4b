find_package(glm REQUIRED)
find_package(hwy REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(Threads REQUIRED)

xengine_add_library(xcore
  src/base/assert.cpp
  src/base/bytes.cpp
  src/base/cpu.cpp
  src/base/half.cpp
  src/base/log.cpp
  src/base/profile.cpp
  src/base/random.cpp
  src/base/text.cpp
  src/base/thread_pool.cpp
  src/base/trace_file.cpp
  src/base/type_key.cpp
  src/containers/handle.cpp
  src/containers/name_index.cpp
  src/containers/radix_sort.cpp
  src/containers/string_table.cpp
  src/cooked/cooked_file.cpp
  src/cooked/model_outline.cpp
  src/fields/assignment.cpp
  src/fields/defined_type.cpp
  src/fields/difference.cpp
  src/fields/encoding.cpp
  src/fields/field_bytes.cpp
  src/fields/field_table.cpp
  src/fields/parts.cpp
  src/fields/schema.cpp
  src/fields/short_forms.cpp
  src/fields/to_value.cpp
  src/fields/value.cpp
  src/fields/walks.cpp
  src/files/files.cpp
  src/files/guest_watch.cpp
  src/files/mapped_file.cpp
  src/files/platform_$<IF:$<PLATFORM_ID:Windows>,windows,posix>.cpp
  src/files/search_paths.cpp
  src/files/user_folder.cpp
  src/geometry/box_array.cpp
  src/geometry/change_log.cpp
  src/geometry/frustum.cpp
  src/geometry/height_field.cpp
  src/geometry/height_field_rays.cpp
  src/geometry/kd_tree.cpp
  src/geometry/ray.cpp
  src/geometry/transform.cpp
  src/geometry/triangle_tree.cpp
  src/input/button.cpp
  src/input/button_names.cpp
  src/input/input.cpp
  src/input/keymap.cpp
  src/json/json_reader.cpp
  src/json/json_writer.cpp
  src/memory/aligned_resource.cpp
  src/memory/frame_arena.cpp
  src/memory/pool.cpp
  src/memory/tracking_resource.cpp
  src/simd/cull_kernel.cpp
  src/simd/transform_kernels.cpp
  src/tasks/tasks.cpp)
add_subdirectory(src/assets)
add_subdirectory(src/mounts)
target_link_libraries(xengine_xcore PUBLIC glm::glm PRIVATE hwy::hwy Threads::Threads)
# It is all headers, so a game that links xcore does not need it.
target_link_libraries(xengine_xcore PRIVATE $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)

# Highway helpers that the other libraries' kernels share. They are not public.
add_library(xengine_simd INTERFACE)
target_include_directories(xengine_simd INTERFACE "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/src>")
target_link_libraries(xengine_simd INTERFACE hwy::hwy)

# Beyond x86 the kernels are compiled for one target, which on aarch64 is NEON. They keep vectors
# in structs: those of SVE and RISC-V have no size, and with a choice at run time (which Highway
# makes through auxv.h) g++ cannot compile the structs' constructors.
if(NOT CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|AMD64|amd64|i.86)$")
  target_compile_definitions(xengine_simd INTERFACE TOOLCHAIN_MISS_SYS_AUXV_H
    "HWY_DISABLED_TARGETS=(HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128|HWY_RVV)")
endif()
target_link_libraries(xengine_xcore PRIVATE $<BUILD_INTERFACE:xengine_simd>)

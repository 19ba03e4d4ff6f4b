# A project of its own: the tests of the SIMD kernels, with no GL package, for another processor.
# docs/installing.md has the commands.
cmake_minimum_required(VERSION 3.21)
project(xengine_kernels LANGUAGES CXX)

get_filename_component(root ../.. ABSOLUTE)
set(XENGINE_GRAPHICS OFF)
# No kernel reads an archive, so this machine's header of libzip is enough.
add_library(PkgConfig::libzip INTERFACE IMPORTED GLOBAL)
add_subdirectory("${root}" xengine)

# Of mingl, only the images in memory.
xengine_add_library(mingl)
target_include_directories(xengine_mingl PUBLIC "${root}/mingl/include" PRIVATE "${root}/mingl/src")
target_link_libraries(xengine_mingl PUBLIC xengine::xcore)
add_subdirectory("${root}/mingl/src/image" images)

file(GLOB tests "${root}/tests/*/*_test.cpp")
set(sources)
foreach(test IN LISTS tests)
  file(STRINGS "${test}" uses REGEX "for_each_simd_target")
  if(uses)
    list(APPEND sources "${test}")
  endif()
endforeach()

find_package(Catch2 REQUIRED)
add_executable(kernel_tests ${sources} ../images/pictures.cpp ../xanim/reference_pose.cpp
  ../support/allocations.cpp ../support/main.cpp ../support/support.cpp)
target_include_directories(kernel_tests PRIVATE .. "${root}/benchmarks")
target_link_libraries(kernel_tests
  PRIVATE Catch2::Catch2 xengine::mingl xengine::xanim xengine::xgame xengine_simd)

# Only the libraries need to be optimised, and this halves the time that it takes to build.
target_compile_options(kernel_tests PRIVATE -Og)
target_precompile_headers(kernel_tests PRIVATE ../support/catch.hpp)
set_source_files_properties(../support/main.cpp PROPERTIES SKIP_PRECOMPILE_HEADERS ON)

enable_testing()
add_test(NAME kernels COMMAND kernel_tests "~[assets]~[.]")

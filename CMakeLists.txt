cmake_minimum_required(VERSION 3.21)
project(xengine VERSION 0.1.0 DESCRIPTION "A modular game engine SDK on OpenGL" LANGUAGES CXX)

# vcpkg installs Catch2 and Google Benchmark only for the feature "tests".
set(can_test ${PROJECT_IS_TOP_LEVEL})
if(VCPKG_MANIFEST_MODE AND NOT "tests" IN_LIST VCPKG_MANIFEST_FEATURES)
  set(can_test OFF)
endif()

option(XENGINE_GRAPHICS "Build mingl and xgfx, which need OpenGL" ON)
option(XENGINE_IMPORT "Build the model importers, which need Assimp and Draco" ${XENGINE_GRAPHICS})
option(XENGINE_EXAMPLES "Build the examples and tools" ${PROJECT_IS_TOP_LEVEL})
option(XENGINE_TESTS "Build the tests" ${can_test})
option(XENGINE_BENCHMARKS "Make the target 'benchmarks'" ${can_test})
option(XENGINE_INSTALL "Make the install and package targets" ${PROJECT_IS_TOP_LEVEL})
option(XENGINE_UNITY "Compile the sources of each folder together, which is several times faster" ON)
option(XENGINE_WARNINGS_AS_ERRORS "Fail the build on a compiler warning" OFF)

# Ahead of a parent project's modules, which may have the same names.
list(PREPEND CMAKE_MODULE_PATH "${PROJECT_SOURCE_DIR}/cmake")
include(XengineTargets)

if(PROJECT_IS_TOP_LEVEL)
  if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Debug, Release, RelWithDebInfo or MinSizeRel" FORCE)
  endif()
  set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
  find_program(XENGINE_CCACHE ccache)
  if(XENGINE_CCACHE AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
    set(CMAKE_CXX_COMPILER_LAUNCHER "${XENGINE_CCACHE}")
  endif()
endif()

xengine_require_version(hwy Highway 1.0.3)
if(XENGINE_GRAPHICS)
  xengine_require_version(meshoptimizer meshoptimizer 0.18)
endif()

add_subdirectory(xcore)
add_subdirectory(xanim)
add_subdirectory(xgame)
if(XENGINE_GRAPHICS)
  add_subdirectory(mingl)
  add_subdirectory(xgfx)
endif()

if(XENGINE_INSTALL)
  include(XengineInstall)
endif()

if(PROJECT_IS_TOP_LEVEL)
  include(XengineReference)
endif()

# The programs show and test the whole SDK, so they need all of it.
if(XENGINE_GRAPHICS AND XENGINE_IMPORT)
  if(XENGINE_EXAMPLES)
    add_subdirectory(tools)
    add_subdirectory(examples)
  elseif(XENGINE_TESTS OR XENGINE_BENCHMARKS)
    # These use parts of the examples, and only those parts are built.
    add_subdirectory(tools EXCLUDE_FROM_ALL)
    add_subdirectory(examples EXCLUDE_FROM_ALL)
  endif()
  if(XENGINE_BENCHMARKS)
    add_subdirectory(benchmarks EXCLUDE_FROM_ALL)
  endif()
  if(XENGINE_TESTS)
    enable_testing()
    add_subdirectory(tests)
  endif()
endif()

xengine_unite_folder("${PROJECT_SOURCE_DIR}")

if(XENGINE_INSTALL AND PROJECT_IS_TOP_LEVEL)
  include(XenginePackages)
endif()

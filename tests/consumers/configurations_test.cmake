# With a multi-config generator each build type has the examples' model, and one prefix holds a
# Debug and a Release build.
include("${CMAKE_CURRENT_LIST_DIR}/support.cmake")

copy_engine(xengine)
set(folder xengine/build/release)
# Debug gets the flags of Release, for which ccache has the objects.
load_cache("${build}" READ_WITH_PREFIX our_ CMAKE_CXX_FLAGS_RELEASE)
run("${CMAKE_COMMAND}" -G "Ninja Multi-Config" -C "${settings}/toolchain.cmake" -S xengine -B ${folder}
  ${same_options} "-DCMAKE_CXX_FLAGS_DEBUG=${our_CMAKE_CXX_FLAGS_RELEASE}"
  -DXENGINE_TESTS=OFF -DXENGINE_BENCHMARKS=OFF)
foreach(type Debug Release)
  if(NOT EXISTS "${work}/${folder}/bin/${type}/character.glb")
    message(FATAL_ERROR "The programs in ${work}/${folder}/bin/${type} have no model")
  endif()
endforeach()

run("${CMAKE_COMMAND}" ${folder} -DXENGINE_GRAPHICS=OFF -DXENGINE_SOUND=OFF)
foreach(type Debug Release)
  run("${CMAKE_COMMAND}" --build ${folder} --config ${type})
  run("${CMAKE_COMMAND}" --install ${folder} --config ${type} --prefix "${work}/prefix")
endforeach()

file(WRITE "${work}/game/CMakeLists.txt" [[
cmake_minimum_required(VERSION 3.21)
project(game LANGUAGES CXX)
find_package(xengine REQUIRED)
get_target_property(debug xengine::xcore IMPORTED_LOCATION_DEBUG)
get_target_property(release xengine::xcore IMPORTED_LOCATION_RELEASE)
if(NOT EXISTS "${debug}" OR NOT EXISTS "${release}" OR debug STREQUAL release)
  message(FATAL_ERROR "Debug links ${debug}, and Release links ${release}")
endif()
]])
build_project(game "-Dxengine_ROOT=${work}/prefix")
pass()

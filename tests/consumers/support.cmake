# What the tests share. Each works in the new folder `work`, which is kept if it fails.

cmake_minimum_required(VERSION 3.21)
include("${settings}/settings.cmake")
set(here "${CMAKE_CURRENT_LIST_DIR}")

# run(COMMAND...) fails the test unless the command succeeds. Sets `output`.
function(run)
  execute_process(COMMAND ${ARGN} WORKING_DIRECTORY "${work}"
    RESULT_VARIABLE status OUTPUT_VARIABLE output ERROR_VARIABLE output
    OUTPUT_STRIP_TRAILING_WHITESPACE)
  if(NOT status EQUAL 0)
    list(JOIN ARGN " " command)
    message(NOTICE "${output}")
    message(FATAL_ERROR "In ${work}, this gave ${status}: ${command}")
  endif()
  set(output "${output}" PARENT_SCOPE)
endfunction()

set(work .)
run(mktemp -d -t xengine-consumer-XXXXXX)
file(REAL_PATH "${output}" work)
set(ENV{CCACHE_BASEDIR} "${work}")
set(ENV{CCACHE_NOHASHDIR} 1)
unset(ENV{CMAKE_BUILD_TYPE})
if(NOT DEFINED ENV{CMAKE_BUILD_PARALLEL_LEVEL})
  cmake_host_system_information(RESULT cores QUERY NUMBER_OF_LOGICAL_CORES)
  set(ENV{CMAKE_BUILD_PARALLEL_LEVEL} ${cores})
endif()

set(configure "${CMAKE_COMMAND}" -G "${generator}" -C "${settings}/toolchain.cmake")
set(hide_gl)
foreach(package OpenGL GLEW glfw3 X11 OpenEXR meshoptimizer assimp pugixml draco)
  list(APPEND hide_gl -DCMAKE_DISABLE_FIND_PACKAGE_${package}=ON)
endforeach()

# build_project(FOLDER [OPTION...]) builds work/FOLDER in work/FOLDER/build.
function(build_project folder)
  run(${configure} -S "${folder}" -B "${folder}/build" -DCMAKE_BUILD_TYPE=Release ${ARGN})
  run("${CMAKE_COMMAND}" --build "${folder}/build")
  set(output "${output}" PARENT_SCOPE)
endfunction()

# Installs a build, and moves it to work/"moved prefix". Sets `prefix`.
function(install_and_move build_folder)
  run("${CMAKE_COMMAND}" --install "${build_folder}" --prefix "${work}/first")
  file(RENAME "${work}/first" "${work}/moved prefix")
  set(prefix "${work}/moved prefix" PARENT_SCOPE)
endfunction()

# Copies the engine's source, without builds, to work/FOLDER.
function(copy_engine folder)
  foreach(entry CMakeLists.txt LICENSE cmake mingl xanim xcore xgame xgfx xnet xoal xscript xworld
      README.md benchmarks docs examples scripts starter tests tools)
    file(COPY "${source}/${entry}" DESTINATION "${work}/${folder}" PATTERN build EXCLUDE)
  endforeach()
endfunction()

# ccache has this build's objects for a copy of the engine only if the flags are the same, and the
# sources and the unity files have the same relative paths. So a copy is built in its build/release.

# Sets `cached` to the options with which the game builds the engine in work/FOLDER in that way.
function(share_cache_with folder)
  if(launcher MATCHES "ccache$")
    set(binary_folder "${work}/${folder}/build/release")
    # One word, so that it survives being passed on as a list.
    file(WRITE "${work}/cache.cmake" "set(CMAKE_CXX_COMPILER_LAUNCHER
      [[${here}/compile_from.sh;${binary_folder};${launcher}]] CACHE STRING \"\" FORCE)")
    set(cached -C "${work}/cache.cmake" "-DENGINE_BINARY_DIR=${binary_folder}" ${same_options} PARENT_SCOPE)
  endif()
endfunction()

# Runs a program headless, and sets VARIABLE to a hash of its last frame.
function(picture_of variable frames program)
  file(REMOVE "${work}/picture.png")
  run("${CMAKE_COMMAND}" -E env XENGINE_HEADLESS=1 XENGINE_FRAMES=${frames}
    XENGINE_SCREENSHOT=picture.png "${program}")
  file(SHA256 "${work}/picture.png" hash)
  set(${variable} ${hash} PARENT_SCOPE)
endfunction()

# The examples' tests check what this build's hello_model draws.
function(expect_hello_model program)
  picture_of(expected 3 "${built_hello_model}")
  picture_of(drawn 3 "${program}")
  if(NOT drawn STREQUAL expected)
    message(FATAL_ERROR "${program} drew ${work}/picture.png, which is not hello_model's picture")
  endif()
endfunction()

# Builds hello_model in work/game with the options, deletes all but the program and its model, and
# runs it. So it can read nothing from a source tree or a prefix. Sets `output` to the build's.
function(build_and_run_game)
  file(COPY "${here}/game" DESTINATION "${work}")
  file(COPY "${source}/examples/hello_model.cpp" DESTINATION "${work}/game")
  build_project(game ${ARGN})
  set(output "${output}" PARENT_SCOPE)

  file(GLOB everything_else "${work}/*")
  file(COPY "${work}/game/build/hello_model" "${work}/game/build/CMakeCache.txt"
    "${source}/examples/assets/character.glb" DESTINATION "${work}/alone")
  file(REMOVE_RECURSE ${everything_else})
  expect_hello_model("${work}/alone/hello_model")
endfunction()

# Fails unless the game found the package below `prefix`, and not one that the system has.
function(expect_found_in prefix)
  file(STRINGS "${work}/alone/CMakeCache.txt" entry REGEX "^xengine_DIR:")
  string(FIND "${entry}" "=${prefix}/" position)
  if(position EQUAL -1)
    message(FATAL_ERROR "The game did not use ${prefix}: ${entry}")
  endif()
endfunction()

function(pass)
  file(REMOVE_RECURSE "${work}")
endfunction()

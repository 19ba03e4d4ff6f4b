option(XENGINE_FUZZERS "Build the libFuzzer programs; the preset 'fuzz' sets the flags" OFF)
set(XENGINE_FUZZ_SECONDS 600 CACHE STRING "How long ctest runs each fuzzer")

add_library(fuzz_support STATIC mutate.cpp target.cpp)
target_include_directories(fuzz_support PUBLIC ..)
target_link_libraries(fuzz_support PUBLIC xengine::xcore)
xengine_set_warnings(fuzz_support)

add_custom_target(fuzzers)

# add_fuzz_target(NAME LONGEST_INPUT LIBRARY...) builds NAME_target.cpp for the mutation test, and
# with XENGINE_FUZZERS into the program fuzz_NAME. That keeps its inputs and findings in NAME/ here.
function(add_fuzz_target name longest_input)
  add_library(${name}_fuzz_target STATIC ${name}_target.cpp)
  target_link_libraries(${name}_fuzz_target PUBLIC fuzz_support PRIVATE ${ARGN})
  xengine_set_warnings(${name}_fuzz_target)
  if(XENGINE_FUZZERS)
    set_target_properties(fuzz_support ${name}_fuzz_target PROPERTIES XENGINE_OPTIMISED ON)
    set(folder "${CMAKE_CURRENT_BINARY_DIR}/${name}")
    xengine_add_program(fuzz_${name} SOURCES libfuzzer.cpp LIBRARIES ${name}_fuzz_target)
    target_compile_definitions(fuzz_${name} PRIVATE
      FUZZ_TARGET=${name}_target FUZZ_CORPUS="${folder}/corpus")
    target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
    add_dependencies(fuzzers fuzz_${name})
    add_test(NAME fuzz_${name} COMMAND fuzz_${name} "${folder}/corpus" "-artifact_prefix=${folder}/"
      -max_total_time=${XENGINE_FUZZ_SECONDS} -max_len=${longest_input} -len_control=0 -timeout=60
      -malloc_limit_mb=600 -print_final_stats=1)
    math(EXPR patience "${XENGINE_FUZZ_SECONDS} + 300")
    set_tests_properties(fuzz_${name} PROPERTIES TIMEOUT ${patience})
  endif()
endfunction()

find_package(draco REQUIRED)
find_package(meshoptimizer REQUIRED)
find_package(Stb REQUIRED)
add_fuzz_target(archive 2048)
add_fuzz_target(dds 2048 xengine::mingl)
add_fuzz_target(fbx 16384 fbx_writer)
add_fuzz_target(font 4096 xengine::xgfx font_writer PkgConfig::xengine_text)
target_include_directories(font_fuzz_target PRIVATE "${PROJECT_SOURCE_DIR}/xgfx/src")
add_fuzz_target(gltf 8192 xengine::import gltf_writer draco::draco meshoptimizer::meshoptimizer)
add_fuzz_target(heightmap 1024 xengine::xgfx xengine::xworld Stb::Stb)
target_include_directories(heightmap_fuzz_target PRIVATE "${PROJECT_SOURCE_DIR}/xworld/src")
add_fuzz_target(image 8192 xengine::mingl sample_images)
add_fuzz_target(level 4096 xengine::xworld)
add_fuzz_target(mod 1024 xengine::xscript)
add_fuzz_target(obj 8192 xengine::import)
find_package(PkgConfig REQUIRED)
pkg_check_modules(enet REQUIRED IMPORTED_TARGET libenet)
add_fuzz_target(packet 1024 xengine::xnet PkgConfig::enet)
target_include_directories(packet_fuzz_target PRIVATE "${PROJECT_SOURCE_DIR}/xnet/src")
add_fuzz_target(quest 4096 xengine::xgame)
add_fuzz_target(replication 2048 xengine::xworld_network)
target_include_directories(replication_fuzz_target PRIVATE "${PROJECT_SOURCE_DIR}/xworld/network/src")
find_package(ZLIB REQUIRED)
add_fuzz_target(save 16384 xengine::xworld ZLIB::ZLIB)
add_fuzz_target(settings 512 xengine::xgame)
add_fuzz_target(shader 1024 xengine::mingl)
target_include_directories(shader_fuzz_target PRIVATE "${PROJECT_SOURCE_DIR}/mingl/src")
add_fuzz_target(sound 8192 xengine::xoal sample_sounds)
add_fuzz_target(xmodel 16384 xengine::xgfx)
add_fuzz_target(xnav 4096 xengine::navigation)

if(NOT XENGINE_FUZZERS)
  # Compiled, so that it stays sound and is linted.
  add_library(libfuzzer_entry OBJECT libfuzzer.cpp)
  target_link_libraries(libfuzzer_entry PRIVATE fuzz_support)
  target_compile_definitions(libfuzzer_entry PRIVATE FUZZ_TARGET=dds_target FUZZ_CORPUS="corpus")
  xengine_set_warnings(libfuzzer_entry)
endif()

xengine_add_suite(mutation SOURCES mutation_test.cpp LIBRARIES dds_fuzz_target gltf_fuzz_target
  archive_fuzz_target level_fuzz_target mod_fuzz_target packet_fuzz_target quest_fuzz_target
  replication_fuzz_target fbx_fuzz_target font_fuzz_target heightmap_fuzz_target image_fuzz_target obj_fuzz_target
  save_fuzz_target settings_fuzz_target shader_fuzz_target sound_fuzz_target xmodel_fuzz_target xnav_fuzz_target)

find_package(Catch2 REQUIRED)
find_package(hwy REQUIRED)
find_program(XENGINE_XVFB_RUN xvfb-run)

# Optimising Catch2's macros takes far longer than running them. A target whose own code computes
# for long sets the property XENGINE_OPTIMISED, and so keeps the flags of the build type.
if(NOT MSVC)
  add_compile_options("$<$<NOT:$<BOOL:$<TARGET_PROPERTY:XENGINE_OPTIMISED>>>:-O0>")
endif()

add_library(test_support OBJECT support/allocations.cpp support/main.cpp support/support.cpp)
target_include_directories(test_support PUBLIC .)
target_link_libraries(test_support PUBLIC Catch2::Catch2 xengine::xcore PRIVATE hwy::hwy xengine_simd)
xengine_set_warnings(test_support)
if(NOT MSVC)
  # Lets LeakSanitizer see who called our operator new.
  set_source_files_properties(support/allocations.cpp PROPERTIES COMPILE_OPTIONS -fno-omit-frame-pointer)
endif()

# The tests of `scripts/test --full` run only with `ctest -C full`, and this builds what they add.
add_custom_target(full_tests)

# xengine_add_test(NAME [FULL] [DRIVER driver] [ENVIRONMENT NAME=VALUE...] COMMAND word...)
# With a DRIVER, which is one of those below, the test is called NAME_on_DRIVER.
function(xengine_add_test name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "FULL" "DRIVER" "ENVIRONMENT;COMMAND")
  # No test may reach the machine's sound device. The pictures are so small that Mesa would spend
  # longer optimising its shaders than running them.
  set(environment XENGINE_VALIDATE=1 ALSOFT_DRIVERS=null GALLIVM_PERF=nopt ${driver_${arg_DRIVER}}
    ${arg_ENVIRONMENT})
  if(arg_DRIVER)
    string(APPEND name _on_${arg_DRIVER})
  endif()
  set(only_when)
  if(arg_FULL OR arg_DRIVER IN_LIST full_drivers)
    set(only_when CONFIGURATIONS full)
  endif()
  add_test(NAME ${name} COMMAND ${arg_COMMAND} ${only_when} WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}")
  set_tests_properties(${name} PROPERTIES ENVIRONMENT "${environment}" SKIP_RETURN_CODE 77)
  if(XENGINE_XVFB_RUN IN_LIST arg_COMMAND)
    # Two at once could pick the same display number.
    set_tests_properties(${name} PROPERTIES RESOURCE_LOCK xvfb)
  endif()
endfunction()

# xengine_add_suite(NAME [WITH_ASSETS] SOURCES file... LIBRARIES target...) builds NAME_tests.
# The cases tagged [assets] run as a test of their own, which is skipped if there are none.
function(xengine_add_suite name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "WITH_ASSETS" "" "SOURCES;LIBRARIES")
  xengine_add_program(${name}_tests SOURCES ${arg_SOURCES} LIBRARIES test_support ${arg_LIBRARIES})
  xengine_add_test(${name} COMMAND ${name}_tests "~[assets]~[.]")
  if(arg_WITH_ASSETS)
    xengine_add_test(${name}_assets COMMAND ${name}_tests "[assets]")
  endif()
endfunction()

# Mesa as each generation of driver, and with capabilities hidden and limits lowered so that every
# fallback runs. TEST_TIER is the tier that each must come out as.
set(driver_3.3 TEST_TIER=gl3 MESA_GL_VERSION_OVERRIDE=3.3 MESA_GLSL_VERSION_OVERRIDE=330)
set(driver_3.3_lowered ${driver_3.3} XENGINE_MAX_TEXTURE_SIZE=1024
  XENGINE_HIDE=vertex_arrays,instancing,dxt,bc4_bc5,bc7,srgb_framebuffer,mipmap_generation,sampler_objects,multisampling,timers)
set(driver_3.3_no_float_targets ${driver_3.3} XENGINE_HIDE=float_targets)
set(driver_es_3.0 TEST_TIER=gl3 XENGINE_API=gles MESA_GLES_VERSION_OVERRIDE=3.0
  XENGINE_MAX_FRAGMENT_TEXTURES=16)
set(driver_2.1 TEST_TIER=gl2
  MESA_GL_VERSION_OVERRIDE=2.1 MESA_GLSL_VERSION_OVERRIDE=120 MESA_EXTENSION_MAX_YEAR=2005)
set(driver_2.1_lowered ${driver_2.1} XENGINE_MAX_VERTEX_UNIFORMS=128 XENGINE_MAX_TEXTURE_SIZE=256
  XENGINE_HIDE=vertex_buffers,render_targets,non_power_of_two,float_textures)
set(driver_2.0 TEST_TIER=gl2 XENGINE_MAX_VERTEX_UNIFORMS=128 XENGINE_HIDE=srgb_textures,srgb_framebuffer
  MESA_GL_VERSION_OVERRIDE=2.0 MESA_GLSL_VERSION_OVERRIDE=110 MESA_EXTENSION_MAX_YEAR=2003)
set(driver_1.4 TEST_TIER=fixed MESA_GL_VERSION_OVERRIDE=1.4 MESA_EXTENSION_MAX_YEAR=2001
  "MESA_EXTENSION_OVERRIDE=-GL_EXT_framebuffer_object -GL_EXT_texture_compression_s3tc")
# The 1.4 driver is older than assembly programs. This one has them, for the cases tagged [assembly].
set(driver_1.5 TEST_TIER=fixed MESA_GL_VERSION_OVERRIDE=1.5 MESA_EXTENSION_MAX_YEAR=2003)
set(driver_4.5_as_fixed TEST_TIER=fixed XENGINE_TIER=fixed)

set(everyday_drivers 3.3_lowered es_3.0 2.1 1.4)
set(full_drivers 3.3 3.3_no_float_targets 2.1_lowered 2.0 4.5_as_fixed)

# xengine_test_on_drivers(NAME COMMAND...) runs a suite on each of those. Its plain run is on
# Mesa as it is, which is version 4.5.
function(xengine_test_on_drivers name)
  foreach(driver IN LISTS everyday_drivers full_drivers)
    set(cases "~[assets]~[.]")
    if(TEST_TIER=fixed IN_LIST driver_${driver})
      string(APPEND cases "~[shaders]")
    endif()
    if(NOT TEST_TIER=gl3 IN_LIST driver_${driver})
      string(APPEND cases "~[gl3]")
    endif()
    xengine_add_test(${name} DRIVER ${driver} COMMAND ${ARGN} "${cases}")
  endforeach()
endfunction()

add_subdirectory(xcore)
add_subdirectory(xanim)
add_subdirectory(collision)
add_subdirectory(xgame)
add_subdirectory(fields)
add_subdirectory(levels)
add_subdirectory(assets)
add_subdirectory(xworld)
add_subdirectory(navigation)
add_subdirectory(xoal)
add_subdirectory(images)
add_subdirectory(mingl)
add_subdirectory(xgfx)
add_subdirectory(assembly)
add_subdirectory(overlay)
add_subdirectory(input)
add_subdirectory(world)
add_subdirectory(view)
add_subdirectory(import)
add_subdirectory(fbx)
add_subdirectory(cooking)
add_subdirectory(fuzz)
add_subdirectory(saves)
add_subdirectory(physics)
add_subdirectory(quests)
add_subdirectory(xscript)
add_subdirectory(play)
if(TARGET xengine_imgui)
  add_subdirectory(imgui)
endif()
if(TARGET xengine_editor)
  add_subdirectory(editor)
endif()
add_subdirectory(xnet)
add_subdirectory(network)
add_subdirectory(soak)
add_subdirectory(stored)
add_subdirectory(examples)
if(XENGINE_EXAMPLES AND TARGET xengine_editor)
  add_subdirectory(compat)
  add_subdirectory(consumers)
  add_subdirectory(manual)
endif()

# Every workload runs once. The checks that rasterise for seconds are left to scripts/bench.
if(XENGINE_BENCHMARKS)
  add_dependencies(full_tests benchmarks)
  foreach(group anim audio collide dxt lightmap load navigation net physics skin terrain)
    xengine_add_test(benchmarks_${group} FULL COMMAND benchmarks --check ^${group}/)
  endforeach()
  xengine_add_test(benchmarks_submit FULL COMMAND benchmarks --check ^submit/cubes)
  xengine_add_test(benchmarks_scale FULL ENVIRONMENT DISPLAY= COMMAND benchmarks --check ^scale/churn)
  xengine_add_test(benchmarks_once FULL ENVIRONMENT DISPLAY= GALLIUM_NOOP=1 GALLIUM_THREAD=0
    COMMAND benchmarks --once)

  # The peers that are installed take part only if there is a display.
  set(on_display)
  if(XENGINE_XVFB_RUN)
    set(on_display "${XENGINE_XVFB_RUN}" -a -s "-screen 0 1024x768x24 -noreset")
  endif()
  xengine_add_test(benchmarks_draw FULL ENVIRONMENT DISPLAY=
    COMMAND ${on_display} $<TARGET_FILE:benchmarks> --check "^(draw/(?!static|moving|orbit|colours)|particles/)")
endif()

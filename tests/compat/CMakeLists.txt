# See README.md.

add_library(compat_main OBJECT frozen/main.cpp)
target_link_libraries(compat_main PUBLIC xengine::xcore)
xengine_set_warnings(compat_main)

# Each program links one library alone. The files are not listed, so that none can be left out.
foreach(library xcore xanim xgame mingl xgfx import)
  file(GLOB sources CONFIGURE_DEPENDS frozen/${library}/*.cpp)
  xengine_add_program(compat_${library}
    SOURCES ${sources}
    LIBRARIES compat_main xengine::${library})
  # They run for a moment, and optimising them would take longer than that.
  target_compile_options(compat_${library} PRIVATE $<$<CXX_COMPILER_ID:GNU,Clang,AppleClang>:-O0>)
  xengine_add_test(compat_${library} ENVIRONMENT XENGINE_HEADLESS=1 COMMAND compat_${library})
endforeach()

# compat_add_script(NAME SCRIPT -DNAME=VALUE...)
function(compat_add_script name script)
  xengine_add_test(compat_${name} COMMAND "${CMAKE_COMMAND}" ${ARGN}
    "-DSCRATCH=${CMAKE_CURRENT_BINARY_DIR}/${name}" -P "${CMAKE_CURRENT_SOURCE_DIR}/${script}")
endfunction()

compat_add_script(programs frozen/programs.cmake "-DBIN=$<TARGET_FILE_DIR:viewer>")
compat_add_script(unedited guards/unedited.cmake "-DROOT=${PROJECT_SOURCE_DIR}")
compat_add_script(complete guards/complete.cmake "-DROOT=${PROJECT_SOURCE_DIR}")
compat_add_script(guards guards/guards_test.cmake)

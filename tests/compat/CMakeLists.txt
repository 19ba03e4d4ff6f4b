add_library(compat_main OBJECT main.cpp)
target_link_libraries(compat_main PUBLIC xengine::xcore)
xengine_set_warnings(compat_main)

# Each program links one library alone. The files are not listed, so that none can be left out.
foreach(library xcore xanim xgame mingl xgfx import)
  file(GLOB sources CONFIGURE_DEPENDS ${library}/*.cpp)
  xengine_add_program(compat_${library}
    SOURCES ${sources}
    LIBRARIES compat_main xengine::${library})
  # They run for a moment, and optimising them would take longer than that.
  target_compile_options(compat_${library} PRIVATE $<$<CXX_COMPILER_ID:GNU,Clang,AppleClang>:-O0>)
  xengine_add_test(compat_${library} ENVIRONMENT XENGINE_HEADLESS=1 COMMAND compat_${library})
endforeach()

xengine_add_test(compat_programs COMMAND "${CMAKE_COMMAND}" "-DBIN=$<TARGET_FILE_DIR:viewer>"
  "-DSCRATCH=${CMAKE_CURRENT_BINARY_DIR}/programs" -P "${CMAKE_CURRENT_SOURCE_DIR}/programs.cmake")

# These tests use the engine as the manual shows; see docs/compatibility.md. Each program links one
# library alone, as a game may.
foreach(library xcore xanim xgame xworld xnet xoal mingl xgfx import xworld_view xworld_physics xworld_network navigation xscript xscript_view)
  file(GLOB sources CONFIGURE_DEPENDS ${library}/*.cpp)
  xengine_add_suite(compat_${library} SOURCES ${sources} LIBRARIES xengine::${library})
endforeach()
if(TARGET xengine_imgui)
  xengine_add_suite(compat_imgui SOURCES imgui/debug_windows.cpp LIBRARIES xengine::imgui)
endif()
if(TARGET xengine_editor)
  xengine_add_suite(compat_editor SOURCES editor/own_editor.cpp LIBRARIES xengine::editor)
endif()

xengine_add_test(compat_programs COMMAND "${CMAKE_COMMAND}" "-DBIN=$<TARGET_FILE_DIR:viewer>"
  "-DSCRATCH=${CMAKE_CURRENT_BINARY_DIR}/programs" -P "${CMAKE_CURRENT_SOURCE_DIR}/programs.cmake")

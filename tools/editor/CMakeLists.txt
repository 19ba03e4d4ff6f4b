file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.cpp)
find_package(ZLIB REQUIRED)
xengine_add_library(editor ${sources})
target_link_libraries(xengine_editor
  PUBLIC xengine::xworld xengine::imgui
  PRIVATE ZLIB::ZLIB xengine::import xengine::xscript_view xengine::xworld_navigation xengine::xworld_physics)

if(XENGINE_EXAMPLES OR XENGINE_INSTALL OR XENGINE_TESTS)
  xengine_add_program(editor SOURCES program/main.cpp LIBRARIES xengine::editor)
endif()
if(XENGINE_INSTALL)
  install(PROGRAMS $<TARGET_FILE:editor> TYPE BIN
    RENAME xengine-editor$<$<CONFIG:Debug>:-debug>${CMAKE_EXECUTABLE_SUFFIX})
endif()

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
xengine_add_suite(editor WITH_ASSETS SOURCES ${sources}
  LIBRARIES xengine::editor xengine::import xengine::xworld_view xengine::xworld_navigation
    xengine::xworld_physics xengine::xscript)
target_include_directories(editor_tests PRIVATE "${PROJECT_SOURCE_DIR}/tools/editor/src")
add_dependencies(editor_tests editor)
xengine_add_test(editor_long FULL COMMAND editor_tests "[long]")
xengine_add_test(editor_validator FULL COMMAND editor_tests "[validator]")

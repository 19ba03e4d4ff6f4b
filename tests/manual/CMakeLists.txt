# The C++ in the README and docs/ is taken from the Markdown and compiled.
file(GLOB_RECURSE pages CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/docs/*.md")
set(blocks "${CMAKE_CURRENT_BINARY_DIR}/blocks")
set(tutorial_source "${blocks}/tutorial/main.cpp")
add_custom_command(OUTPUT "${tutorial_source}"
  COMMAND "${CMAKE_COMMAND}" "-DROOT=${PROJECT_SOURCE_DIR}" "-DOUT=${blocks}"
    -P "${CMAKE_CURRENT_SOURCE_DIR}/extract.cmake"
  DEPENDS extract.cmake snippets.cpp ${pages}
    "${PROJECT_SOURCE_DIR}/README.md" "${PROJECT_SOURCE_DIR}/examples/hello_model.cpp"
    "${PROJECT_SOURCE_DIR}/examples/level.cpp"
  COMMENT "Extracting the manual's code"
  VERBATIM)
xengine_add_program(tutorial SOURCES "${tutorial_source}" LIBRARIES xengine::import xengine::xgame)

xengine_add_suite(manual SOURCES manual_test.cpp pass_test.cpp snippets.cpp
  LIBRARIES xengine::import xengine::xgame xengine::xoal xengine::xworld_view xengine::xworld_physics xengine::xworld_navigation xengine::xworld_network xengine::xscript_view
    xengine::editor)
target_include_directories(manual_tests PRIVATE "${blocks}" "${PROJECT_SOURCE_DIR}/xgfx/src")
target_compile_definitions(manual_tests PRIVATE "CMAKE_PROGRAM=\"${CMAKE_COMMAND}\"")
set_source_files_properties(manual_test.cpp pass_test.cpp snippets.cpp
  PROPERTIES OBJECT_DEPENDS "${tutorial_source}" SKIP_UNITY_BUILD_INCLUSION ON)
add_dependencies(manual_tests tutorial)

if(PROJECT_IS_TOP_LEVEL AND DOXYGEN_FOUND)
  xengine_add_test(reference COMMAND Doxygen::doxygen "${PROJECT_BINARY_DIR}/Doxyfile.reference")
endif()

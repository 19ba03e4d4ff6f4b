xengine_add_suite(cooking WITH_ASSETS
  SOURCES format_test.cpp program_test.cpp tree_test.cpp
  LIBRARIES xengine::import)
target_include_directories(cooking_tests PRIVATE "${PROJECT_SOURCE_DIR}/xgfx/src")
add_dependencies(cooking_tests xengine_cook)

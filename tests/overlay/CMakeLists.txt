add_library(font_writer STATIC font_file.cpp font_tables.cpp)
target_include_directories(font_writer PUBLIC ..)
target_link_libraries(font_writer PUBLIC xengine::xcore)
xengine_set_warnings(font_writer)

xengine_add_suite(overlay
  SOURCES font_test.cpp overlay_test.cpp panels_test.cpp real_font_test.cpp text_drawing_test.cpp
    text_layout_test.cpp
  LIBRARIES xengine::xgfx font_writer)
xengine_test_on_drivers(overlay overlay_tests)

xengine_add_test(overlay_dejavu COMMAND overlay_tests "[dejavu]")
set_tests_properties(overlay_dejavu PROPERTIES SKIP_REGULAR_EXPRESSION "Skipped:")

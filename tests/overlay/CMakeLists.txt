xengine_add_suite(overlay
  SOURCES font_file.cpp font_test.cpp overlay_test.cpp panels_test.cpp
  LIBRARIES xengine::xgfx)
xengine_test_on_drivers(overlay overlay_tests)

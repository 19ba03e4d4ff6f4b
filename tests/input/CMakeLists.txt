# It links no window, as a server would not.
xengine_add_suite(input
  SOURCES actions_test.cpp bindings_test.cpp claims_test.cpp user_folder_test.cpp
  LIBRARIES xengine::xgame)

xengine_add_suite(ui
  SOURCES ui_drawing_test.cpp ui_navigation_test.cpp ui_text_test.cpp ui_widgets_test.cpp
  LIBRARIES xengine::xgfx)
foreach(driver 3.3_lowered es_3.0 2.1 1.4)
  xengine_add_test(ui DRIVER ${driver} COMMAND ui_tests "[drawing]")
endforeach()

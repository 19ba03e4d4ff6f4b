xengine_add_suite(view
  SOURCES animation_test.cpp assets_test.cpp components_test.cpp drawing_test.cpp motion_test.cpp
    sound_test.cpp
  LIBRARIES xengine::xworld_view)

if(UNIX)
  xengine_add_program(view_speed SOURCES speed.cpp LIBRARIES xengine::xworld_view)
  set_target_properties(view_speed PROPERTIES XENGINE_OPTIMISED ON)
endif()

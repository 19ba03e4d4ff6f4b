xengine_add_suite(xgame
  SOURCES behavior_test.cpp loop_test.cpp objects_test.cpp paths_test.cpp settings_test.cpp
    states_test.cpp
  LIBRARIES xengine::xgame)

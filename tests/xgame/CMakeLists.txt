xengine_add_suite(xgame
  SOURCES loop_test.cpp
  LIBRARIES xengine::xgame)

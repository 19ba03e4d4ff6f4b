xengine_add_suite(xworld
  SOURCES animation_test.cpp continuation_test.cpp solids_test.cpp world_test.cpp
  LIBRARIES xengine::xworld)
xengine_add_test(xworld_long FULL COMMAND xworld_tests "[long]")

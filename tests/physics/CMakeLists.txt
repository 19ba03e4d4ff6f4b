xengine_add_suite(physics
  SOURCES bodies_test.cpp characters_test.cpp joints_test.cpp level_test.cpp ragdoll_test.cpp
    repeat_test.cpp world_test.cpp
  LIBRARIES xengine::xworld_physics)
if(XENGINE_EXAMPLES)
  xengine_add_test(physics_example COMMAND physics --headless --frames 2 --size 160x90 --lines)
endif()

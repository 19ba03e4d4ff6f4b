xengine_add_suite(physics
  SOURCES bodies_test.cpp characters_test.cpp joints_test.cpp level_test.cpp ragdoll_test.cpp
    repeat_test.cpp world_test.cpp
  LIBRARIES xengine::xworld_physics)

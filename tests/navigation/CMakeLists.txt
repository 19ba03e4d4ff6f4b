xengine_add_suite(navigation
  SOURCES crowd_test.cpp nav_cache_test.cpp nav_mesh_test.cpp walkable_test.cpp
  LIBRARIES xengine::navigation)
xengine_add_test(navigation_seeded FULL COMMAND navigation_tests "[seeded]")
xengine_add_suite(navigation_world SOURCES nav_world_test.cpp
  LIBRARIES xengine::xworld_navigation xengine::xworld_physics)
if(XENGINE_EXAMPLES)
  xengine_add_test(navigation_example COMMAND navigation --headless --frames 2 --size 160x90 --skip 2)
endif()

xengine_add_suite(world WITH_ASSETS
  SOURCES camera_rig_test.cpp heightmap_test.cpp lightmap_test.cpp
  LIBRARIES xengine::xgame xengine::xgfx)

xengine_add_suite(terrain
  SOURCES terrain_drawing_test.cpp terrain_test.cpp
  LIBRARIES xengine::xgfx)
xengine_test_on_drivers(terrain terrain_tests)

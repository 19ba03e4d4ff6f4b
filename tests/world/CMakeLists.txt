xengine_add_suite(world WITH_ASSETS
  SOURCES camera_rig_test.cpp heightmap_test.cpp lightmap_test.cpp
  LIBRARIES xengine::xgame xengine::xgfx)

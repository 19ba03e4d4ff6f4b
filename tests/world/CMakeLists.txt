xengine_add_suite(world WITH_ASSETS
  SOURCES camera_rig_test.cpp heightmap_test.cpp lightmap_test.cpp tile_choice_test.cpp
  LIBRARIES xengine::xgame xengine::xgfx)
target_include_directories(world_tests PRIVATE "${PROJECT_SOURCE_DIR}/xgfx/src")

xengine_add_suite(terrain
  SOURCES terrain_drawing_test.cpp terrain_shape_test.cpp terrain_test.cpp
  LIBRARIES xengine::xgfx)
xengine_test_on_drivers(terrain terrain_tests)
xengine_add_test(terrain_allocations ENVIRONMENT GALLIUM_NOOP=1 GALLIUM_THREAD=0
  COMMAND terrain_tests "[noop]")

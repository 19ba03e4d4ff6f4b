xengine_add_suite(collision WITH_ASSETS
  SOURCES
    character_contacts_test.cpp
    character_ground_test.cpp
    character_kit_test.cpp
    character_platform_test.cpp
    character_steps_test.cpp
    character_walks_test.cpp
    pairs_test.cpp
    shape_test.cpp
    world_test.cpp
  LIBRARIES xengine::import xengine::xgame)
target_include_directories(collision_tests PRIVATE "${PROJECT_SOURCE_DIR}/benchmarks")
set_target_properties(collision_tests PROPERTIES XENGINE_OPTIMISED ON)

xengine_add_suite(network
  SOURCES convergence_test.cpp effects_test.cpp fields_test.cpp input_test.cpp messages_test.cpp
    motion_test.cpp peers_test.cpp timing_test.cpp
  LIBRARIES xengine::xworld_network xengine::xworld_physics)
target_include_directories(network_tests PRIVATE "${PROJECT_SOURCE_DIR}/xworld/network/src")
xengine_add_test(network_long FULL COMMAND network_tests "[long]")

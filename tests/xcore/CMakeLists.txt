xengine_add_suite(xcore
  SOURCES assert_test.cpp base_test.cpp containers_test.cpp files_test.cpp geometry_test.cpp height_field_test.cpp
    kd_tree_test.cpp memory_test.cpp profile_test.cpp triangle_tree_test.cpp
  LIBRARIES xengine::xcore)

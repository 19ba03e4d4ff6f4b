xengine_add_suite(xanim
  SOURCES animux_test.cpp clip_test.cpp pose_test.cpp
  LIBRARIES xengine::xanim)

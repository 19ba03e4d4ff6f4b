xengine_add_suite(xanim
  SOURCES animux_test.cpp blend_test.cpp clip_test.cpp layer_test.cpp pose_test.cpp reference_pose.cpp
  LIBRARIES xengine::xanim)

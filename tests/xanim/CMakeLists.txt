xengine_add_suite(xanim
  SOURCES
    animux_test.cpp blend_space_test.cpp blend_test.cpp clip_test.cpp events_test.cpp ik_test.cpp
    layer_test.cpp mesh_keyframes_test.cpp pose_test.cpp reference_pose.cpp retarget_test.cpp
    root_motion_test.cpp wide_turn_test.cpp
  LIBRARIES xengine::xanim)

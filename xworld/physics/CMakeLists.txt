xengine_add_library(xworld_physics
  src/body_mirror.cpp src/components.cpp src/joint_mirror.cpp src/physics.cpp src/ragdolls.cpp)
target_link_libraries(xengine_xworld_physics PUBLIC xengine::xworld xengine::physics)
target_include_directories(xengine_xworld_physics PRIVATE ../src)

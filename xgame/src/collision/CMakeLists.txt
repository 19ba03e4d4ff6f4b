find_package(hwy REQUIRED)

target_sources(xengine_xgame PRIVATE
  character/capsule_query.cpp
  character/character_controller.cpp
  character/character_solver.cpp
  character/character_state.cpp
  character/ground_detector.cpp
  character/moving_colliders.cpp
  checks.cpp
  collision_access.cpp
  convex/cast.cpp
  convex/convex.cpp
  convex/epa.cpp
  convex/gjk.cpp
  convex/point_cloud.cpp
  convex/simplex.cpp
  queries.cpp
  shape.cpp
  triangle_mesh.cpp
  triangulate.cpp
  world/box_tree.cpp
  world/collider_watch.cpp
  world/colliders.cpp
  world/collision_world.cpp
  world/field_walk.cpp)
target_link_libraries(xengine_xgame PRIVATE hwy::hwy $<BUILD_INTERFACE:xengine_simd>)

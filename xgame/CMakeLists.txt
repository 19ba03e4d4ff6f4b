xengine_add_library(xgame
  src/actions.cpp
  src/behavior/node.cpp
  src/behavior/run.cpp
  src/behavior/walk.cpp
  src/fixed_step.cpp
  src/objects.cpp
  src/paths/cost_map.cpp
  src/paths/path_grid.cpp
  src/paths/regions.cpp
  src/paths/search.cpp
  src/settings/bindings.cpp
  src/settings/settings.cpp
  src/settings/syntax.cpp
  src/state_stack.cpp
  src/tick_input.cpp)
target_link_libraries(xengine_xgame PUBLIC xengine::xcore)
add_subdirectory(src/collision)

xengine_add_library(xgame
  src/fixed_step.cpp)
target_link_libraries(xengine_xgame PUBLIC xengine::xcore)
add_subdirectory(src/collision)

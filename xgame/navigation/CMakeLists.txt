find_package(Recast MODULE REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.cpp)
xengine_add_library(navigation ${sources})
target_link_libraries(xengine_navigation PUBLIC xengine::xgame PRIVATE Recast::Recast Recast::Detour)

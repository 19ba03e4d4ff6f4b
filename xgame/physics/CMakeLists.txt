find_package(PkgConfig REQUIRED)
pkg_check_modules(bullet REQUIRED IMPORTED_TARGET bullet)

file(GLOB sources CONFIGURE_DEPENDS src/*.cpp)
xengine_add_library(physics ${sources})
target_link_libraries(xengine_physics PUBLIC xengine::xgame xengine::xanim PRIVATE PkgConfig::bullet)
target_include_directories(xengine_physics PRIVATE ../src)

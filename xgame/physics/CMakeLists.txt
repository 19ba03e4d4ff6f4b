find_package(PkgConfig REQUIRED)
pkg_check_modules(bullet REQUIRED IMPORTED_TARGET bullet)

file(GLOB sources CONFIGURE_DEPENDS src/*.cpp)
xengine_add_library(physics ${sources})
target_link_libraries(xengine_physics PUBLIC xengine::xgame xengine::xanim PRIVATE PkgConfig::bullet)
target_include_directories(xengine_physics PRIVATE ../src)
# The step is mostly small vector functions, which g++ leaves as calls at -O2.
target_compile_options(xengine_physics PRIVATE "$<$<AND:$<CXX_COMPILER_ID:GNU>,$<CONFIG:Release>>:-O3>")

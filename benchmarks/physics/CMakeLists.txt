find_package(PkgConfig REQUIRED)
pkg_check_modules(bullet REQUIRED IMPORTED_TARGET bullet)

target_sources(benchmarks PRIVATE physics_workloads.cpp)
target_link_libraries(benchmarks PRIVATE xengine::physics PkgConfig::bullet)

# A library of its own, since it needs Lua's headers, and xscript's private ones to make a mod.
find_package(PkgConfig REQUIRED)
pkg_check_modules(bench_lua REQUIRED IMPORTED_TARGET lua5.4-c++)
add_library(script_workloads STATIC by_hand.cpp script_workloads.cpp)
target_include_directories(script_workloads PRIVATE .. "${PROJECT_SOURCE_DIR}/xscript/src")
target_link_libraries(script_workloads PRIVATE xengine::xscript PkgConfig::bench_lua)
xengine_set_warnings(script_workloads)
target_link_libraries(benchmarks PRIVATE script_workloads)

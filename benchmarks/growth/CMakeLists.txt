find_package(meshoptimizer REQUIRED)

target_sources(benchmarks PRIVATE count_workloads.cpp import_workloads.cpp mesh_workloads.cpp save_workloads.cpp)
target_link_libraries(benchmarks PRIVATE xengine::import xengine::xworld meshoptimizer::meshoptimizer)

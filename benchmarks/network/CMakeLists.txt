target_sources(benchmarks PRIVATE snapshot_workloads.cpp)
target_link_libraries(benchmarks PRIVATE xengine::xworld_network)

target_sources(benchmarks PRIVATE lightmap_workloads.cpp)

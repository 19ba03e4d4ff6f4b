find_package(benchmark REQUIRED)
find_package(GLEW REQUIRED)
find_package(OpenGL REQUIRED)
find_package(nlohmann_json REQUIRED)

xengine_add_program(benchmarks
  SOURCES main.cpp results.cpp submit_workloads.cpp
  LIBRARIES xengine::xgfx benchmark::benchmark GLEW::GLEW OpenGL::GL nlohmann_json::nlohmann_json)
target_include_directories(benchmarks PRIVATE .)
target_compile_definitions(benchmarks PRIVATE GLEW_NO_GLU)
add_subdirectory(anim)
add_subdirectory(audio)
add_subdirectory(collide)
add_subdirectory(draw)
add_subdirectory(dxt)
add_subdirectory(growth)
add_subdirectory(navigation)
add_subdirectory(physics)
add_subdirectory(world)

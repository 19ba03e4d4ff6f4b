# A library of its own, since it works the editor's window through private headers.
add_library(editor_workloads STATIC editor_workloads.cpp)
target_include_directories(editor_workloads PRIVATE .. "${PROJECT_SOURCE_DIR}/tools/editor/src")
target_link_libraries(editor_workloads PRIVATE xengine::editor xengine::imgui)
xengine_set_warnings(editor_workloads)
target_link_libraries(benchmarks PRIVATE editor_workloads)

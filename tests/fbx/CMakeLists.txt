find_package(ZLIB REQUIRED)

# The fuzz target makes its seeds with this too.
add_library(fbx_writer STATIC fbx_writer.cpp)
target_include_directories(fbx_writer PUBLIC .. PRIVATE "${PROJECT_SOURCE_DIR}/xgfx/import/src")
target_link_libraries(fbx_writer PUBLIC xengine::import PRIVATE ZLIB::ZLIB)
xengine_set_warnings(fbx_writer)

xengine_add_suite(fbx WITH_ASSETS
  SOURCES
    ../import/sample_files.cpp
    animation_test.cpp
    deformers_test.cpp
    files_test.cpp
    materials_test.cpp
    meshes_test.cpp
    nodes_test.cpp
  LIBRARIES fbx_writer gltf_writer)

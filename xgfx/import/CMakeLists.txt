find_package(nlohmann_json REQUIRED)
find_package(meshoptimizer REQUIRED)
find_package(pugixml REQUIRED)
find_package(ZLIB REQUIRED)
# Before Assimp, whose Debian package names Draco's target without loading it.
find_package(draco REQUIRED)
find_package(assimp REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(libutf8proc REQUIRED IMPORTED_TARGET libutf8proc)

xengine_add_library(import
  src/c_locale.cpp
  src/cooked_reader.cpp
  src/gltf/gltf_accessors.cpp
  src/gltf/gltf_animations.cpp
  src/gltf/gltf_document.cpp
  src/gltf/gltf_draco.cpp
  src/gltf/gltf_file.cpp
  src/gltf/gltf_glossy.cpp
  src/gltf/gltf_json.cpp
  src/gltf/gltf_lights.cpp
  src/gltf/gltf_materials.cpp
  src/gltf/gltf_meshes.cpp
  src/gltf/gltf_meshopt.cpp
  src/gltf/gltf_nodes.cpp
  src/gltf/gltf_notes.cpp
  src/gltf/gltf_reader.cpp
  src/gltf/gltf_sizes.cpp
  src/import.cpp
  src/import_job.cpp
  src/import_limits.cpp
  src/material_maps.cpp
  src/opacity_maps.cpp
  src/ply_reader.cpp
  src/polygons.cpp
  src/reference_finder.cpp
  src/stl_reader.cpp
  src/text_tools.cpp
  src/texture_compression.cpp
  src/tile_tools.cpp)
target_link_libraries(xengine_import
  PUBLIC xengine::xgfx
  PRIVATE assimp::assimp draco::draco meshoptimizer::meshoptimizer pugixml::pugixml
    PkgConfig::libutf8proc ZLIB::ZLIB $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
target_include_directories(xengine_import PRIVATE ../src)
add_subdirectory(src/assimp)
add_subdirectory(src/collada)
add_subdirectory(src/export)
add_subdirectory(src/fbx)
add_subdirectory(src/obj)

find_package(draco REQUIRED)
find_package(meshoptimizer REQUIRED)

xengine_add_suite(import WITH_ASSETS
  SOURCES
    bad_files_test.cpp
    collada_test.cpp
    confinement_test.cpp
    file_limits_test.cpp
    finishes_test.cpp
    formats_test.cpp
    gltf_compression_test.cpp
    gltf_export_test.cpp
    gltf_extensions_test.cpp
    gltf_materials_test.cpp
    gltf_test.cpp
    lights_test.cpp
    model_limits_test.cpp
    obj_test.cpp
    other_formats_test.cpp
    polygons_test.cpp
    sample_files.cpp
    shared_images_test.cpp
    textures_test.cpp
    variation_test.cpp
  LIBRARIES xengine::import xengine::xgame gltf_writer sample_images draco::draco
    meshoptimizer::meshoptimizer)
target_include_directories(import_tests PRIVATE
  "${PROJECT_SOURCE_DIR}/mingl/src" "${PROJECT_SOURCE_DIR}/xgfx/import/src")
add_dependencies(import_tests make_character)
xengine_add_test(import_validator FULL COMMAND import_tests "[validator]")

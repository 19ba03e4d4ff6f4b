find_package(GLEW REQUIRED)
find_package(OpenEXR 3.1 CONFIG REQUIRED)
find_package(OpenGL REQUIRED)
find_package(Stb REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(libwebp REQUIRED IMPORTED_TARGET libwebp)

# The import tests and the fuzzers use these files too.
add_library(sample_images STATIC sample_images.cpp)
target_include_directories(sample_images PUBLIC ..)
target_link_libraries(sample_images
  PUBLIC xengine::mingl PRIVATE OpenEXR::OpenEXR PkgConfig::libwebp Stb::Stb)
xengine_set_warnings(sample_images)

xengine_add_suite(images WITH_ASSETS
  SOURCES
    dds_test.cpp
    decode_test.cpp
    encode_test.cpp
    exr_test.cpp
    file_formats_test.cpp
    image_test.cpp
    mipmaps_test.cpp
    pictures.cpp
    sharing_test.cpp
    texconv_test.cpp
    wide_blocks_test.cpp
  LIBRARIES xengine::mingl sample_images GLEW::GLEW OpenGL::GL)
target_include_directories(images_tests PRIVATE "${PROJECT_SOURCE_DIR}/mingl/src")
target_compile_definitions(images_tests PRIVATE GLEW_NO_GLU)
add_dependencies(images_tests texconv)

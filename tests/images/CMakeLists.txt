xengine_add_suite(images WITH_ASSETS
  SOURCES
    dds_test.cpp
    decode_test.cpp
    encode_test.cpp
    image_test.cpp
    mipmaps_test.cpp
    pictures.cpp
    texconv_test.cpp
  LIBRARIES xengine::mingl)
add_dependencies(images_tests texconv)

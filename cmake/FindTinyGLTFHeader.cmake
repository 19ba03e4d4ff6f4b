# Defines TinyGLTFHeader::TinyGLTFHeader. The importer compiles tinygltf itself, and the header is
# all that some packages have.
find_path(TinyGLTFHeader_INCLUDE_DIR tiny_gltf.h PATH_SUFFIXES tinygltf)

include(FindPackageHandleStandardArgs)
find_package_handle_standard_args(TinyGLTFHeader REQUIRED_VARS TinyGLTFHeader_INCLUDE_DIR)

if(TinyGLTFHeader_FOUND AND NOT TARGET TinyGLTFHeader::TinyGLTFHeader)
  add_library(TinyGLTFHeader::TinyGLTFHeader INTERFACE IMPORTED)
  target_include_directories(TinyGLTFHeader::TinyGLTFHeader INTERFACE "${TinyGLTFHeader_INCLUDE_DIR}")
endif()

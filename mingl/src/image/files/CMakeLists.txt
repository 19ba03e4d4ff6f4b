# Apart from the other image code, so that tests/cross needs none of these libraries.
find_package(OpenEXR 3.1 CONFIG REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(libwebp REQUIRED IMPORTED_TARGET libwebp)

target_sources(xengine_mingl PRIVATE
  containers.cpp
  exr.cpp
  exr_checks.cpp
  image_files.cpp
  orientation.cpp
  pnm.cpp
  radiance.cpp
  stb_codecs.cpp
  unread_formats.cpp
  webp.cpp)

target_link_libraries(xengine_mingl PRIVATE OpenEXR::OpenEXR PkgConfig::libwebp)

# stb's arithmetic overflows on damaged pixels. Wrapping, it does no more than garble them.
if(NOT MSVC)
  set_source_files_properties(stb_codecs.cpp TARGET_DIRECTORY xengine_mingl
    PROPERTIES COMPILE_OPTIONS "-fwrapv;-fno-sanitize=shift")
endif()

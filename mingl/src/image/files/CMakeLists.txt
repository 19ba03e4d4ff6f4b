# Apart from the other image code, so that tests/cross needs none of these libraries.
find_package(tinyexr REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(libwebp REQUIRED IMPORTED_TARGET libwebp)

target_sources(xengine_mingl PRIVATE
  containers.cpp
  exr.cpp
  exr_layout.cpp
  image_files.cpp
  orientation.cpp
  pnm.cpp
  radiance.cpp
  stb_codecs.cpp
  unread_formats.cpp
  webp.cpp)

# vcpkg has another name for tinyexr's target.
set(tinyexr_target tinyexr::tinyexr)
if(TARGET unofficial::tinyexr::tinyexr)
  set(tinyexr_target unofficial::tinyexr::tinyexr)
endif()
target_link_libraries(xengine_mingl PRIVATE PkgConfig::libwebp ${tinyexr_target})

# stb's arithmetic overflows on damaged pixels. Wrapping, it does no more than garble them.
if(NOT MSVC)
  set_source_files_properties(stb_codecs.cpp TARGET_DIRECTORY xengine_mingl
    PROPERTIES COMPILE_OPTIONS "-fwrapv;-fno-sanitize=shift")
endif()

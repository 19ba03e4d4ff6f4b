find_package(hwy REQUIRED)
find_package(tinyexr REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(libwebp REQUIRED IMPORTED_TARGET libwebp)

target_sources(xengine_mingl PRIVATE
  blocks/bc6h.cpp
  blocks/bc7.cpp
  blocks/decode_kernel.cpp
  blocks/encode_kernel.cpp
  blocks/flat_colors.cpp
  blocks/signed_rgtc.cpp
  blocks/strip.cpp
  color.cpp
  convert.cpp
  dds/dds_formats.cpp
  dds/dds_pixels.cpp
  dds/dds_reader.cpp
  dds/dds_writer.cpp
  digest.cpp
  files/containers.cpp
  files/exr.cpp
  files/exr_layout.cpp
  files/image_files.cpp
  files/orientation.cpp
  files/pnm.cpp
  files/radiance.cpp
  files/stb_codecs.cpp
  files/unread_formats.cpp
  files/webp.cpp
  filters/cutout.cpp
  filters/mipmaps.cpp
  filters/resample.cpp
  image.cpp
  image_sharing.cpp
  pixel_layout.cpp
  pixel_rows.cpp)

# vcpkg has another name for tinyexr's target.
set(tinyexr_target tinyexr::tinyexr)
if(TARGET unofficial::tinyexr::tinyexr)
  set(tinyexr_target unofficial::tinyexr::tinyexr)
endif()
target_link_libraries(xengine_mingl PRIVATE
  hwy::hwy PkgConfig::libwebp ${tinyexr_target} $<BUILD_INTERFACE:xengine_simd>)

# stb's arithmetic overflows on damaged pixels. Wrapping, it does no more than garble them.
if(NOT MSVC)
  set_source_files_properties(files/stb_codecs.cpp TARGET_DIRECTORY xengine_mingl
    PROPERTIES COMPILE_OPTIONS "-fwrapv;-fno-sanitize=shift")
endif()

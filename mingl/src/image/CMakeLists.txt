find_package(hwy REQUIRED)

target_sources(xengine_mingl PRIVATE
  blocks/bc7.cpp
  blocks/decode_kernel.cpp
  blocks/encode_kernel.cpp
  blocks/flat_colors.cpp
  blocks/strip.cpp
  color.cpp
  convert.cpp
  dds/dds_formats.cpp
  dds/dds_pixels.cpp
  dds/dds_reader.cpp
  dds/dds_writer.cpp
  filters/cutout.cpp
  filters/mipmaps.cpp
  filters/resample.cpp
  image.cpp
  image_files.cpp
  pixel_layout.cpp
  pixel_rows.cpp
  pnm.cpp
  stb_codecs.cpp)
target_link_libraries(xengine_mingl PRIVATE hwy::hwy $<BUILD_INTERFACE:xengine_simd>)

# stb's arithmetic overflows on damaged pixels. Wrapping, it does no more than garble them.
if(NOT MSVC)
  set_source_files_properties(stb_codecs.cpp TARGET_DIRECTORY xengine_mingl
    PROPERTIES COMPILE_OPTIONS "-fwrapv;-fno-sanitize=shift")
endif()

find_package(hwy REQUIRED)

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
  filters/cutout.cpp
  filters/mipmaps.cpp
  filters/resample.cpp
  image.cpp
  image_sharing.cpp
  pixel_layout.cpp
  pixel_rows.cpp)
target_link_libraries(xengine_mingl PRIVATE hwy::hwy $<BUILD_INTERFACE:xengine_simd>)

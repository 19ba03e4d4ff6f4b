find_package(ZLIB REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.cpp)
xengine_add_library(xworld ${sources})
target_link_libraries(xengine_xworld PUBLIC xengine::xgame PRIVATE ZLIB::ZLIB)

find_package(Stb REQUIRED)
target_link_libraries(xengine_xworld PRIVATE $<BUILD_INTERFACE:Stb::Stb>)
# stb's arithmetic overflows on damaged pixels. Wrapping, it does no more than garble them.
if(NOT MSVC)
  set_source_files_properties(src/heightmap.cpp PROPERTIES COMPILE_OPTIONS "-fwrapv;-fno-sanitize=shift")
endif()

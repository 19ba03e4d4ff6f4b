find_package(ZLIB REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.cpp)
xengine_add_library(xworld ${sources})
target_link_libraries(xengine_xworld PUBLIC xengine::xgame PRIVATE ZLIB::ZLIB)

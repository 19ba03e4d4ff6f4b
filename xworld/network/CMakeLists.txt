file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.cpp)
xengine_add_library(xworld_network ${sources})
target_link_libraries(xengine_xworld_network PUBLIC xengine::xworld xengine::xnet)
target_include_directories(xengine_xworld_network PRIVATE ../src)

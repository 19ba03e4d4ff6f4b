xengine_add_library(xworld_network src/components.cpp)
target_link_libraries(xengine_xworld_network PUBLIC xengine::xworld xengine::xnet)
target_include_directories(xengine_xworld_network PRIVATE ../src)

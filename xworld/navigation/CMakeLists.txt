xengine_add_library(xworld_navigation src/components.cpp src/navigation.cpp)
target_link_libraries(xengine_xworld_navigation PUBLIC xengine::xworld xengine::navigation)
target_include_directories(xengine_xworld_navigation PRIVATE ../src)

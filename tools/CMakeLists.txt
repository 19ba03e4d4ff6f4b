find_package(nlohmann_json REQUIRED)

add_library(gltf_writer STATIC gltf_writer.cpp)
target_include_directories(gltf_writer PUBLIC .)
target_link_libraries(gltf_writer PUBLIC xengine::xcore nlohmann_json::nlohmann_json)
xengine_set_warnings(gltf_writer)

xengine_add_program(make_character
  SOURCES character/clips.cpp character/main.cpp character/outfits.cpp character/shape.cpp
  LIBRARIES xengine::import)

add_subdirectory(play)

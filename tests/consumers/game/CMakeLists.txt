cmake_minimum_required(VERSION 3.21)
project(game LANGUAGES CXX)

# ENGINE_BINARY_DIR is set only in order to share ccache's entries.
if(ENGINE_URL)
  include(FetchContent)
  FetchContent_Declare(xengine GIT_REPOSITORY "${ENGINE_URL}" GIT_TAG release
    BINARY_DIR ${ENGINE_BINARY_DIR})
  FetchContent_MakeAvailable(xengine)
elseif(EXISTS "${PROJECT_SOURCE_DIR}/xengine")
  add_subdirectory(xengine ${ENGINE_BINARY_DIR})
else()
  find_package(xengine REQUIRED)
endif()

add_executable(hello_model hello_model.cpp)
target_link_libraries(hello_model PRIVATE xengine::import)

if(TRACE_LINK)
  target_link_options(hello_model PRIVATE LINKER:--trace)
endif()

if(OWN_COPIES)
  # Another version of tinygltf, whose structs are laid out differently.
  find_file(tinygltf_header tiny_gltf.h PATH_SUFFIXES tinygltf REQUIRED)
  file(READ "${tinygltf_header}" original)
  string(REGEX REPLACE "\n((class|struct) (Model|Node|Accessor) {)" "\n\\1 public: long added[5] = {};"
    changed "${original}")
  if(changed STREQUAL original)
    message(FATAL_ERROR "tinygltf's structs were not found")
  endif()
  file(WRITE "${PROJECT_BINARY_DIR}/own/tiny_gltf.h" "${changed}")

  find_path(stb_folder stb_image.h PATH_SUFFIXES stb REQUIRED)
  find_package(nlohmann_json REQUIRED)
  target_sources(hello_model PRIVATE own_copies.cpp)
  set_source_files_properties(own_copies.cpp PROPERTIES COMPILE_OPTIONS -O0)
  target_include_directories(hello_model SYSTEM PRIVATE "${PROJECT_BINARY_DIR}/own" "${stb_folder}")
  target_link_libraries(hello_model PRIVATE nlohmann_json::nlohmann_json)
  # Text is not drawn, but its code is to be linked.
  target_link_libraries(hello_model PRIVATE
    -Wl,--whole-archive $<TARGET_FILE:xengine::xgfx> -Wl,--no-whole-archive)
endif()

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

if(COOK_ASSETS)
  xengine_cook_assets(hello_model assets ARCHIVE cooked.zip COMPRESS_TEXTURES)
  add_custom_command(TARGET hello_model POST_BUILD COMMAND "${CMAKE_COMMAND}" -E tar tf cooked.zip)
endif()

if(TRACE_LINK)
  target_link_options(hello_model PRIVATE LINKER:--trace)
endif()

if(OWN_COPIES)
  find_path(stb_folder stb_image.h PATH_SUFFIXES stb REQUIRED)
  target_sources(hello_model PRIVATE own_copies.cpp)
  set_source_files_properties(own_copies.cpp PROPERTIES COMPILE_OPTIONS -O0)
  target_include_directories(hello_model SYSTEM PRIVATE "${stb_folder}")
  # Text is not drawn, but its code is to be linked.
  target_link_libraries(hello_model PRIVATE
    -Wl,--whole-archive $<TARGET_FILE:xengine::xgfx> -Wl,--no-whole-archive)
endif()

# The project of docs/tutorial.md, as tests/manual took it from the page, builds against a prefix.
include("${CMAKE_CURRENT_LIST_DIR}/support.cmake")

install_and_move("${build}")
set(blocks "${build}/tests/manual/blocks/tutorial")
file(COPY "${blocks}/CMakeLists.txt" "${blocks}/main.cpp" DESTINATION "${work}/my_game")
build_project(my_game "-Dxengine_ROOT=${prefix}")

# The manual's tests check what this build's program draws.
get_filename_component(programs "${built_hello_model}" DIRECTORY)
picture_of(expected 2 "${programs}/tutorial")
picture_of(drawn 2 "${work}/my_game/build/my_game")
if(NOT drawn STREQUAL expected)
  message(FATAL_ERROR "${work}/picture.png is not the tutorial's picture")
endif()
pass()

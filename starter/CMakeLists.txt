cmake_minimum_required(VERSION 3.21)
project(my_game LANGUAGES CXX)

# Link libGL, which every Linux desktop has, and not libOpenGL, which some lack.
set(OpenGL_GL_PREFERENCE LEGACY)

# A copy of the engine in this folder is used if there is one, and otherwise an installed one.
if(EXISTS "${PROJECT_SOURCE_DIR}/xengine/CMakeLists.txt")
  add_subdirectory(xengine)
else()
  find_package(xengine 0.1 REQUIRED COMPONENTS xgfx xgame)
endif()

add_executable(my_game main.cpp)
target_link_libraries(my_game PRIVATE xengine::xgfx xengine::xgame)

# Each build packs the folder `assets` into assets.zip beside the program, with its models cooked.
xengine_cook_assets(my_game assets DESTINATION .)

include(cmake/Bundle.cmake)
install_bundle(my_game)

cmake_minimum_required(VERSION 3.21)
project(my_game LANGUAGES CXX)

# Link libGL, which every Linux desktop has, and not libOpenGL, which some lack.
set(OpenGL_GL_PREFERENCE LEGACY)

# A copy of the engine in this folder is used if there is one, and otherwise an installed one.
if(EXISTS "${PROJECT_SOURCE_DIR}/xengine/CMakeLists.txt")
  add_subdirectory(xengine)
else()
  find_package(xengine 0.1 REQUIRED COMPONENTS import xgame)
endif()

add_executable(my_game main.cpp)
target_link_libraries(my_game PRIVATE xengine::import xengine::xgame)

# The loaders look beside the executable, so "assets/hero.glb" is found from any working folder.
add_custom_target(copy_assets
  COMMAND "${CMAKE_COMMAND}" -E copy_directory
    "${PROJECT_SOURCE_DIR}/assets" "$<TARGET_FILE_DIR:my_game>/assets")
add_dependencies(my_game copy_assets)
install(DIRECTORY assets DESTINATION . PATTERN .gitkeep EXCLUDE)

include(cmake/Bundle.cmake)
install_bundle(my_game)

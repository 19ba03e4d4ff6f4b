# A game that builds the engine as a subproject gets this folder only from xengine_cook_assets.

xengine_add_program(xengine_cook
  SOURCES cook_cache.cpp cook_folder.cpp main.cpp source_folder.cpp
    "${xengine_SOURCE_DIR}/examples/common/arguments.cpp"
  LIBRARIES xengine::import)
add_executable(xengine::cook ALIAS xengine_cook)
set_target_properties(xengine_cook PROPERTIES OUTPUT_NAME cook)
target_include_directories(xengine_cook PRIVATE
  "${xengine_SOURCE_DIR}/examples" "${xengine_SOURCE_DIR}/xgfx/import/src")
get_directory_property(version DIRECTORY "${xengine_SOURCE_DIR}" DEFINITION xengine_VERSION)
target_compile_definitions(xengine_cook PRIVATE "XENGINE_VERSION=\"${version}\"")

if(XENGINE_INSTALL)
  install(PROGRAMS $<TARGET_FILE:xengine_cook> TYPE BIN
    RENAME xengine-cook$<$<CONFIG:Debug>:-debug>${CMAKE_EXECUTABLE_SUFFIX})
endif()

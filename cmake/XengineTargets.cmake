# The settings that every target of the project shares.

function(xengine_set_warnings target)
  set_target_properties(${target} PROPERTIES CXX_EXTENSIONS OFF)
  if(MSVC)
    target_compile_options(${target} PRIVATE /W4 /utf-8 $<$<BOOL:${XENGINE_WARNINGS_AS_ERRORS}>:/WX>)
  else()
    target_compile_options(${target} PRIVATE
      -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion -Wnon-virtual-dtor
      $<$<BOOL:${XENGINE_WARNINGS_AS_ERRORS}>:-Werror>)
  endif()
endfunction()

# xengine_add_library(NAME SOURCE...) makes the static library xengine::NAME, with its public
# headers in include/ and its private ones in src/.
function(xengine_add_library name)
  add_library(xengine_${name} STATIC ${ARGN})
  add_library(xengine::${name} ALIAS xengine_${name})
  set_target_properties(xengine_${name} PROPERTIES EXPORT_NAME ${name} POSITION_INDEPENDENT_CODE ON)
  target_compile_features(xengine_${name} PUBLIC cxx_std_20)
  target_include_directories(xengine_${name}
    PUBLIC "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>"
    PRIVATE "${CMAKE_CURRENT_SOURCE_DIR}/src")
  xengine_set_warnings(xengine_${name})
  if(NOT MSVC)
    # Position-independent code may otherwise not inline one of our functions into another.
    target_compile_options(xengine_${name} PRIVATE $<$<PLATFORM_ID:Linux>:-fno-semantic-interposition>)
  endif()
endfunction()

# xengine_add_program(NAME SOURCES file... LIBRARIES target...)
function(xengine_add_program name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LIBRARIES")
  add_executable(${name} ${arg_SOURCES})
  target_link_libraries(${name} PRIVATE ${arg_LIBRARIES})
  xengine_set_warnings(${name})
endfunction()

# xengine_embed_text(TARGET FILE...) lets TARGET #include "FILE.inc" as a string literal.
function(xengine_embed_text target)
  set(folder "${CMAKE_CURRENT_BINARY_DIR}/embedded")
  foreach(file IN LISTS ARGN)
    get_filename_component(name "${file}" NAME)
    file(READ "${CMAKE_CURRENT_SOURCE_DIR}/${file}" text)
    file(CONFIGURE OUTPUT "${folder}/${name}.inc" CONTENT "R\"embedded(@text@)embedded\"\n" @ONLY)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${file}")
  endforeach()
  target_include_directories(${target} PRIVATE "${folder}")
endfunction()

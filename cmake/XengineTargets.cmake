# The settings that every target of the project shares.

# Stops with a plain message unless PACKAGE is there in version LEAST or later. Giving the version
# to find_package would refuse later ones too: meshoptimizer's package accepts only its own.
function(xengine_require_version package title least)
  find_package(${package} QUIET)
  if(NOT ${package}_FOUND)
    set(found "its CMake package was not found")
  elseif(${package}_VERSION AND ${package}_VERSION VERSION_LESS least)
    set(found "${${package}_DIR} has ${${package}_VERSION}")
  else()
    return()
  endif()
  message(FATAL_ERROR "xengine needs ${title} ${least} or later, but ${found}. "
    "Install such a version, and set ${package}_DIR to the folder of its CMake package.")
endfunction()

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

# Makes one translation unit of the sources that TARGET has in each folder. A source that defines a
# macro stays alone, because the macro configures a header, as with Highway's kernels and stb.
function(xengine_unite_sources target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${XENGINE_UNITY} UNITY_BUILD_MODE GROUP)
  get_target_property(base ${target} SOURCE_DIR)
  get_target_property(sources ${target} SOURCES)
  list(FILTER sources INCLUDE REGEX "\\.cpp$")
  foreach(source IN LISTS sources)
    cmake_path(ABSOLUTE_PATH source BASE_DIRECTORY "${base}" NORMALIZE)
    cmake_path(IS_PREFIX PROJECT_BINARY_DIR "${source}" generated)
    if(generated OR NOT EXISTS "${source}")
      continue()
    endif()
    file(STRINGS "${source}" macros REGEX "^#define [A-Z]")
    if(NOT macros)
      cmake_path(GET source PARENT_PATH folder)
      cmake_path(RELATIVE_PATH folder BASE_DIRECTORY "${PROJECT_SOURCE_DIR}")
      string(MAKE_C_IDENTIFIER "${folder}" group)
      set_property(SOURCE "${source}" TARGET_DIRECTORY ${target} PROPERTY UNITY_GROUP ${group})
    endif()
  endforeach()
  # A unity file includes its sources by absolute paths. In __FILE__ those would keep ccache from
  # sharing objects between copies of the tree. g++ also takes an included source for a header.
  target_compile_options(${target} PRIVATE
    "$<$<CXX_COMPILER_ID:GNU,Clang,AppleClang>:-fmacro-prefix-map=${PROJECT_SOURCE_DIR}/=>"
    $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>
    $<$<CXX_COMPILER_ID:MSVC>:/bigobj>)
endfunction()

# Does that for every target in FOLDER and below it, once they all have their sources.
function(xengine_unite_folder folder)
  get_directory_property(targets DIRECTORY "${folder}" BUILDSYSTEM_TARGETS)
  foreach(target IN LISTS targets)
    get_target_property(type ${target} TYPE)
    if(NOT type MATCHES "INTERFACE|UTILITY")
      xengine_unite_sources(${target})
    endif()
  endforeach()
  get_directory_property(folders DIRECTORY "${folder}" SUBDIRECTORIES)
  foreach(inner IN LISTS folders)
    xengine_unite_folder("${inner}")
  endforeach()
endfunction()

# xengine_add_library(NAME SOURCE...) makes the static library xengine::NAME, with its public
# headers in include/ and its private ones in src/.
function(xengine_add_library name)
  add_library(xengine_${name} STATIC ${ARGN})
  add_library(xengine::${name} ALIAS xengine_${name})
  set_target_properties(xengine_${name} PROPERTIES EXPORT_NAME ${name} POSITION_INDEPENDENT_CODE ON
    # So that one prefix can hold several build types.
    DEBUG_POSTFIX -debug RELWITHDEBINFO_POSTFIX -relwithdebinfo MINSIZEREL_POSTFIX -minsizerel)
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

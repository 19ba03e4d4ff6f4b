# Projects that use xengine as a game would, from a temporary folder. Each test is a CMake script.

# They link this build's libraries or repeat its compilations, which is of no use with sanitizers.
if(NOT CMAKE_BUILD_TYPE STREQUAL "Release" OR CMAKE_CXX_FLAGS MATCHES "-fsanitize"
    OR NOT XENGINE_INSTALL OR NOT CMAKE_SYSTEM_NAME STREQUAL "Linux" OR CMAKE_CROSSCOMPILING)
  return()
endif()

# The projects are compiled as this build is, so that ccache has most of the work done already.
set(toolchain "")
foreach(name CMAKE_CXX_COMPILER CMAKE_CXX_FLAGS CMAKE_CXX_FLAGS_RELEASE CMAKE_EXE_LINKER_FLAGS
    CMAKE_CXX_COMPILER_LAUNCHER CMAKE_MAKE_PROGRAM CMAKE_PREFIX_PATH)
  string(APPEND toolchain "set(${name} [[${${name}}]] CACHE STRING \"\")\n")
endforeach()
file(GENERATE OUTPUT toolchain.cmake CONTENT "${toolchain}")
file(GENERATE OUTPUT settings.cmake CONTENT "
set(source [[${PROJECT_SOURCE_DIR}]])
set(build [[${PROJECT_BINARY_DIR}]])
set(version ${PROJECT_VERSION})
set(generator [[${CMAKE_GENERATOR}]])
set(launcher [[${CMAKE_CXX_COMPILER_LAUNCHER}]])
set(same_options -DXENGINE_WARNINGS_AS_ERRORS=${XENGINE_WARNINGS_AS_ERRORS} -DXENGINE_UNITY=${XENGINE_UNITY})
set(built_hello_model [[$<TARGET_FILE:hello_model>]])
")

set(tests add_subdirectory archive components configurations fetch_content installed packages parent
  starter tutorial without_gl)
if(EXISTS /etc/debian_version)
  list(APPEND tests deb)
endif()
foreach(name IN LISTS tests)
  set(only_when)
  if(name MATCHES "^(configurations|deb|fetch_content)$")
    set(only_when CONFIGURATIONS full)
  endif()
  add_test(NAME consumer_${name} ${only_when}
    COMMAND "${CMAKE_COMMAND}" "-Dsettings=${CMAKE_CURRENT_BINARY_DIR}"
      -P "${CMAKE_CURRENT_SOURCE_DIR}/${name}_test.cmake")
  # Without ccache, some compile the whole engine. Installing writes a manifest into this build.
  # They run one after another, so their cost makes them start first.
  set_tests_properties(consumer_${name} PROPERTIES
    COST 1000 LABELS consumers TIMEOUT 2400 RESOURCE_LOCK consumers)
endforeach()

# Compiles every installed header after the macros of a platform's own.
find_package(xengine REQUIRED)
find_package(X11)

get_target_property(folder xengine::xcore INTERFACE_INCLUDE_DIRECTORIES)
file(GLOB_RECURSE headers RELATIVE "${folder}" "${folder}/*.hpp")
if(NOT "xgfx/import.hpp" IN_LIST headers)
  message(FATAL_ERROR "The headers are not in ${folder}")
endif()

set(ours)
set(theirs)
foreach(header IN LISTS headers)
  list(APPEND ours "#include <${header}>")
  file(STRINGS "${folder}/${header}" includes REGEX "^#include <([a-z_]+>|glm/)")
  list(APPEND theirs ${includes})
endforeach()
list(REMOVE_DUPLICATES theirs)

add_library(headers OBJECT)
target_include_directories(headers PRIVATE .)
target_link_libraries(headers PRIVATE xengine::import xengine::imgui xengine::xgame)
target_compile_options(headers PRIVATE -Wall -Wextra -Wpedantic -Werror -fno-rtti)
# As system headers their warnings would be hidden.
set_target_properties(headers PROPERTIES NO_SYSTEM_FROM_IMPORTED ON)

function(compile name)
  list(JOIN ARGN "\n" text)
  file(WRITE "${CMAKE_CURRENT_BINARY_DIR}/${name}.cpp" "${text}\n")
  target_sources(headers PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/${name}.cpp")
endfunction()

# glm and libstdc++ undefine min and max. They go first, so that ours meet those macros.
compile(after_windows ${theirs} "#include \"windows_macros.hpp\"" ${ours})
if(X11_FOUND)
  target_link_libraries(headers PRIVATE X11::X11)
  compile(after_xlib "#include <X11/Xlib.h>" "#include <X11/Xutil.h>" ${ours})
endif()

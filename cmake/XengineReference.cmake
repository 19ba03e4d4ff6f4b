# The target `reference`: HTML made from the public headers, in reference/ of the build folder.

find_package(Doxygen QUIET)
if(NOT DOXYGEN_FOUND)
  add_custom_target(reference
    COMMAND "${CMAKE_COMMAND}" -E echo "The reference needs Doxygen. Install it and run CMake again."
    COMMAND "${CMAKE_COMMAND}" -E false
    VERBATIM)
  return()
endif()

function(xengine_add_reference)
  set(folders xcore/include xanim/include xgame/include xoal/include mingl/include xgfx/include
    xgfx/import/include xgame/navigation/include xworld/navigation/include
    xworld/include xworld/view/include xgame/physics/include xworld/physics/include
    xnet/include xworld/network/include xscript/include xscript/view/include
    xgfx/imgui/include tools/editor/include)
  list(TRANSFORM folders PREPEND "${PROJECT_SOURCE_DIR}/")
  set(DOXYGEN_STRIP_FROM_PATH ${folders})
  set(DOXYGEN_STRIP_FROM_INC_PATH ${folders})
  set(DOXYGEN_EXCLUDE_PATTERNS */include/*/detail/*)
  set(DOXYGEN_EXCLUDE_SYMBOLS detail *::detail xanim::Layer::attach)
  set(DOXYGEN_HTML_OUTPUT reference)
  # What its name explains has no comment, and is listed all the same.
  set(DOXYGEN_EXTRACT_ALL YES)
  set(DOXYGEN_MULTILINE_CPP_IS_BRIEF YES)
  set(DOXYGEN_HIDE_FRIEND_COMPOUNDS YES)
  set(DOXYGEN_SORT_MEMBER_DOCS NO)
  set(DOXYGEN_GENERATE_TREEVIEW YES)
  set(DOXYGEN_HAVE_DOT NO)
  set(DOXYGEN_QUIET YES)
  if(XENGINE_WARNINGS_AS_ERRORS)
    set(DOXYGEN_WARN_AS_ERROR FAIL_ON_WARNINGS)
  endif()
  doxygen_add_docs(reference ${folders} "${PROJECT_SOURCE_DIR}/cmake/reference.dox")
endfunction()
xengine_add_reference()

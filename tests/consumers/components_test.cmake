# Each installed component links with all that it needs, and asks for nothing else. The headers
# compile after Xlib.h and after the macros of windows.h, and without RTTI.
include("${CMAKE_CURRENT_LIST_DIR}/support.cmake")

install_and_move("${build}")
file(COPY "${here}/parts" DESTINATION "${work}")

# build_parts("COMPONENT..." [OPTION...])
function(build_parts components)
  file(REMOVE_RECURSE "${work}/parts/build")
  build_project(parts "-Dxengine_ROOT=${prefix}" "-DCOMPONENTS=${components}" ${ARGN})
endfunction()

build_parts("xcore xanim xgame xoal xworld physics navigation xworld_physics xworld_navigation \
xnet xworld_network xscript"
  ${hide_gl} -DMISSING=xgfx "-DREASON=it needs .* from the package")
build_parts("mingl xgfx xworld_view xscript_view" -DCMAKE_DISABLE_FIND_PACKAGE_assimp=ON -DCMAKE_DISABLE_FIND_PACKAGE_pugixml=ON
  -DMISSING=audio "-DREASON=this installation has only xcore, xanim")
build_parts("import imgui editor" -DHEADERS=ON)
pass()

# The parts that draw nothing configure, build, install and link where no GL package can be found.
include("${CMAKE_CURRENT_LIST_DIR}/support.cmake")

copy_engine(xengine)
run(${configure} -S xengine -B xengine/build/release ${same_options} ${hide_gl} -DXENGINE_PHYSICS=OFF -DXENGINE_GRAPHICS=OFF
  -DXENGINE_NAVIGATION=OFF)
run("${CMAKE_COMMAND}" --build xengine/build/release)
install_and_move(xengine/build/release)

run(${configure} -S xengine -B silent ${hide_gl} -DXENGINE_GRAPHICS=OFF -DXENGINE_SOUND=OFF
  -DXENGINE_NETWORK=OFF -DXENGINE_SCRIPT=OFF)
if(output MATCHES "openal|sndfile|enet|sodium|lua5")
  message(FATAL_ERROR "A build asks for the libraries of a part that is off: ${output}")
endif()
file(REMOVE_RECURSE "${work}/xengine")

file(COPY "${here}/parts" DESTINATION "${work}")
build_project(parts "-Dxengine_ROOT=${prefix}" ${hide_gl} "-DCOMPONENTS=xcore xanim xgame xworld xoal xworld_network xscript"
  -DMISSING=mingl "-DREASON=this installation has only xcore, xanim, xgame, xworld, xoal, xnet, xworld_network, xscript\\.")

# Hiding a package does not hide its headers from the compiler.
file(GLOB_RECURSE files "${source}/xcore/*pp" "${source}/xanim/*pp" "${source}/xgame/*pp"
  "${source}/xoal/*pp" "${source}/xworld/include/*pp" "${source}/xworld/src/*pp"
  "${source}/xnet/*pp" "${source}/xworld/network/*pp" "${source}/xscript/include/*pp"
  "${source}/xscript/src/*pp")
foreach(file IN LISTS files)
  file(STRINGS "${file}" includes REGEX "#include <(GL|GLFW|EGL|X11|mingl|xgfx)/")
  if(includes)
    message(FATAL_ERROR "${file} has ${includes}")
  endif()
endforeach()
pass()

# A game builds against a prefix that has been moved, with its own stb.
include("${CMAKE_CURRENT_LIST_DIR}/support.cmake")

install_and_move("${build}")

file(GLOB_RECURSE package_files "${prefix}/*.cmake")
foreach(file IN LISTS package_files)
  file(READ "${file}" text)
  if(text MATCHES "[\"; :=](/[A-Za-z][^\n]*|-Werror)")
    message(FATAL_ERROR "${file} has an absolute path or -Werror: ${CMAKE_MATCH_1}")
  endif()
endforeach()

run("${prefix}/bin/xengine-cook" "${source}/examples/assets/character.glb" cooked.xmodel)
run("${prefix}/bin/xengine-editor" --headless --new level --save-as level.json)
run("${prefix}/bin/xengine-viewer" cooked.xmodel --headless --size 64x64 --screenshot viewed.png)
run("${prefix}/bin/xengine-texconv" viewed.png viewed.dds)

build_and_run_game("-Dxengine_ROOT=${prefix}" -DOWN_COPIES=ON)
expect_found_in("${prefix}")
pass()

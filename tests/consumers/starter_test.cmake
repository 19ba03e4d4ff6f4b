# The starter's install step makes a folder that needs only what a player's machine has, and no Assimp.
include("${CMAKE_CURRENT_LIST_DIR}/support.cmake")

install_and_move("${build}")
file(COPY "${prefix}/share/xengine/starter" DESTINATION "${work}")

# Builds the starter and moves its bundle to work/FOLDER.
function(bundle folder)
  build_project(starter "-Dxengine_ROOT=${prefix}" -DCMAKE_DISABLE_FIND_PACKAGE_assimp=ON)
  run("${CMAKE_COMMAND}" --install starter/build --prefix "${work}/dist" --strip)
  file(RENAME "${work}/dist" "${work}/${folder}")
endfunction()

# Fails unless the loader takes the system's libraries from the system and all others from lib/.
function(expect_self_contained folder)
  set(system "^(libc|libm|libdl|librt|libpthread|libstdc\\+\\+|libgcc_s|libz|libGL|libGLX|libEGL")
  string(APPEND system "|libGLdispatch|libX[a-z0-9]+|libxcb|libwayland-client|libffi|libbsd|libmd)\\.so")
  run(ldd "${folder}/my_game")
  string(REGEX MATCHALL "lib[^ \t\n]+ => [^\n]+" libraries "${output}")
  file(GLOB importers "${work}/${folder}/lib/*assimp*" "${work}/${folder}/lib/*draco*")
  if(NOT libraries MATCHES "libglfw" OR libraries MATCHES "assimp|draco" OR importers)
    message(FATAL_ERROR "ldd says: ${output}")
  endif()
  foreach(library IN LISTS libraries)
    string(FIND "${library}" "/${folder}/lib/" position)
    if(library MATCHES "${system}" AND NOT position EQUAL -1)
      message(FATAL_ERROR "This must not be bundled: ${library}")
    elseif(NOT library MATCHES "${system}" AND position EQUAL -1)
      message(FATAL_ERROR "This must come from the bundle: ${library}")
    endif()
  endforeach()
endfunction()

bundle("as it comes")

# The README's program draws the same from the archive, so cooking has changed no pixel.
file(READ "${source}/examples/hello_model.cpp" program)
string(REPLACE "xgfx/import.hpp" "xcore/files/mounts.hpp" program "${program}")
string(REPLACE [[xgfx::import_model("character.glb")]] [[[] {
    xcore::Mounts assets;
    assets.mount("assets.zip");
    return xgfx::load_model(assets.read("character.glb"), "character.glb");
}()]] program "${program}")
file(WRITE "${work}/starter/main.cpp" "${program}")
file(COPY "${source}/examples/assets/character.glb" DESTINATION "${work}/starter/assets")
bundle("with a model")
expect_hello_model("${work}/starter/build/my_game")

file(REMOVE_RECURSE "${prefix}" "${work}/starter")
expect_self_contained("as it comes")
picture_of(early 1 "${work}/as it comes/my_game")
picture_of(later 5 "${work}/as it comes/my_game")
if(early STREQUAL later)
  message(FATAL_ERROR "The starter's box does not turn")
endif()
expect_self_contained("with a model")
expect_hello_model("${work}/with a model/my_game")
pass()

# The flags, exit codes and printed keys of the programs, and the environment variables.
# BIN is the folder with the programs, and SCRATCH one that this may empty.

cmake_minimum_required(VERSION 3.21)
file(REMOVE_RECURSE "${SCRATCH}")
file(MAKE_DIRECTORY "${SCRATCH}")

# run(PROGRAM ARGUMENT... [EXITS code] [WITH NAME=VALUE...] [PRINTS regex...] [WRITES file])
function(run program)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "EXITS;WRITES" "WITH;PRINTS")
  if(NOT DEFINED arg_EXITS)
    set(arg_EXITS 0)
  endif()
  execute_process(
    COMMAND "${CMAKE_COMMAND}" -E env ${arg_WITH} "${BIN}/${program}" ${arg_UNPARSED_ARGUMENTS}
    WORKING_DIRECTORY "${SCRATCH}"
    RESULT_VARIABLE code OUTPUT_VARIABLE output ERROR_VARIABLE errors)
  string(JOIN " " command ${arg_WITH} ${program} ${arg_UNPARSED_ARGUMENTS})
  if(NOT code STREQUAL arg_EXITS)
    message(SEND_ERROR "'${command}' exited with ${code}, not ${arg_EXITS}: ${errors}")
  endif()
  foreach(pattern IN LISTS arg_PRINTS)
    if(NOT output MATCHES "${pattern}")
      message(SEND_ERROR "'${command}' did not print '${pattern}', but: ${output}")
    endif()
  endforeach()
  if(arg_WRITES AND NOT EXISTS "${SCRATCH}/${arg_WRITES}")
    message(SEND_ERROR "'${command}' did not write ${arg_WRITES}")
  endif()
endfunction()

set(small --headless --size 32x24)
set(on_fixed "\"tier\": *\"fixed\"")
set(on_gl2 "\"tier\": *\"gl2\"")

# The shared flags.
run(instancing ${small} --count 8 --frames 2 --tier gl2 --no-lod --show-keys --stats
  --screenshot picture.png
  WRITES picture.png
  PRINTS "${on_gl2}" "\"objects_drawn\": *8[^0-9]" "\"triangles\"" "\"frame_ms\"" "\"draw_calls\""
    "\"shadow_draw_calls\"" "\"shadow_triangles\"" "\"overlay_draw_calls\"")
run(instancing --help PRINTS "--count")
run(instancing --no-such-flag EXITS 2)
run(viewer gone.glb --report EXITS 1)

# The environment.
set(one_frame XENGINE_HEADLESS=1 XENGINE_FRAMES=1)
run(triangle WITH ${one_frame} XENGINE_VALIDATE=1 XENGINE_SCREENSHOT=triangle.png
  WRITES triangle.png)
run(hello_model WITH ${one_frame} XENGINE_TIER=fixed)
run(instancing ${small} --count 1 --stats WITH XENGINE_TIER=fixed PRINTS "${on_fixed}")
run(instancing ${small} --count 1 --stats WITH XENGINE_HIDE=timers,shaders PRINTS "${on_fixed}")
run(instancing ${small} --count 1 --stats
  WITH XENGINE_TIER=gl2 XENGINE_MAX_TEXTURE_SIZE=256 XENGINE_MAX_VERTEX_UNIFORMS=128
  PRINTS "${on_gl2}")

# Each program's own flags, on the tier that compiles no shaders.
list(APPEND small --tier fixed)
run(crowd character.glb ${small} --count 2)
run(animux character.glb ${small} --speed 0.5 --press a1 --wear character.glb)
foreach(name none bloom occlusion antialiasing depth-of-field motion-blur reflections particles decals)
  run(effects ${small} --only ${name})
endforeach()
run(materials ${small} --fade)
run(menus ${small} --parchment --settings menus.ini WRITES menus.ini)
foreach(mode unsorted sorted order-independent)
  run(vector_field ${small} --count 8 --transparency ${mode})
endforeach()
run(collision ${small} --course)
run(collision --report PRINTS "stairs")
run(terrain picture.png ${small} --cell 2 --height-scale 0.1 --show-tiles --eye 3
  --grass picture.png --rock picture.png --rock-normals picture.png)
run(viewer character.glb ${small} --clip Run --time 0.2 --skeleton --weights --bare)
run(viewer character.glb --clip 0 --report
  PRINTS "\"triangles\"" "\"clips\"" "\"duration\"" "\"min\"" "\"max\"" "\"centroid\"" "\"area\""
    "\"joints\"")
run(adventure --seed 2 --autoplay --no-render PRINTS "won")
run(adventure ${small} --skip 1 --settings adventure.ini WRITES adventure.ini)

foreach(format dxt1 dxt1a dxt3 dxt5 dxt5nm bc4 bc5)
  run(texconv picture.png ${format}.dds --format ${format} --quality fast WRITES ${format}.dds)
endforeach()
run(texconv picture.png best.dds --quality best --mips WRITES best.dds)
run(texconv best.dds back.png WRITES back.png)

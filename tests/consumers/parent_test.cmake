# As a subdirectory the engine leaves its parent alone, and only the presets make warnings errors.
include("${CMAKE_CURRENT_LIST_DIR}/support.cmake")

# Configures work/FOLDER, and sets `commands` to those that would compile it.
function(commands_of folder)
  run(${configure} -S ${folder} -B ${folder}/build -DCMAKE_EXPORT_COMPILE_COMMANDS=ON -DCMAKE_CXX_FLAGS=)
  file(READ "${work}/${folder}/build/compile_commands.json" commands)
  if(commands MATCHES "-Werror" OR NOT commands MATCHES "xengine_xgfx\\.dir")
    message(FATAL_ERROR "${work}/${folder} has -Werror, or does not compile the engine")
  endif()
  set(commands "${commands}" PARENT_SCOPE)
endfunction()

file(COPY "${here}/parent" DESTINATION "${work}")
copy_engine(parent/xengine)
commands_of(parent)

string(REGEX MATCH "\"command\": [^\n]*/build/game\\.cpp" command "${commands}")
if(NOT command OR command MATCHES " -([WOfm]|DNDEBUG|DHWY)")
  message(FATAL_ERROR "The game is compiled with the engine's flags: ${command}")
endif()

run("${CMAKE_CTEST_COMMAND}" --test-dir parent/build --show-only)
if(NOT output MATCHES "Total Tests: 0")
  message(FATAL_ERROR "The engine added tests: ${output}")
endif()

run("${CMAKE_COMMAND}" --install parent/build --prefix "${work}/prefix")
if(EXISTS "${work}/prefix")
  message(FATAL_ERROR "The engine added to what its parent installs")
endif()

commands_of(parent/xengine)
pass()

# xengine_cook_assets(TARGET FOLDER [ARCHIVE NAME.zip] [COMPRESS_TEXTURES] [DESTINATION FOLDER])
#
# Packs FOLDER into an archive beside the program TARGET whenever that is built, with its models
# cooked. The archive is named after the folder unless ARCHIVE names it. With DESTINATION it is also
# installed there. The variable XENGINE_COOK names another cook program, such as the host's.

# Sets `cook` to the path or the target of the program.
function(_xengine_find_cook)
  # find_program does not search if the game has a variable of this name.
  set(program program-NOTFOUND)
  if(XENGINE_COOK)
    set(program "${XENGINE_COOK}")
  elseif(CMAKE_CROSSCOMPILING)
    find_program(program xengine-cook NO_CACHE NO_CMAKE_FIND_ROOT_PATH
      NO_PACKAGE_ROOT_PATH NO_CMAKE_PATH NO_CMAKE_SYSTEM_PATH)
  elseif(TARGET xengine_import)
    if(NOT TARGET xengine_cook)
      add_subdirectory("${CMAKE_CURRENT_FUNCTION_LIST_DIR}" xengine_cook EXCLUDE_FROM_ALL)
    endif()
    set(program xengine_cook)
  else()
    get_property(installed GLOBAL PROPERTY XENGINE_PROGRAM_FOLDER)
    find_program(program NAMES xengine-cook xengine-cook-debug PATHS ${installed}
      NO_CACHE NO_DEFAULT_PATH)
  endif()
  if(NOT program)
    message(FATAL_ERROR "xengine_cook_assets needs a cook program that runs on this machine. Build "
      "xengine for it with XENGINE_IMPORT on, and set XENGINE_COOK to the path of xengine-cook.")
  endif()
  set(cook "${program}" PARENT_SCOPE)
endfunction()

function(xengine_cook_assets target folder)
  cmake_parse_arguments(PARSE_ARGV 2 arg "COMPRESS_TEXTURES" "ARCHIVE;DESTINATION" "")
  if(arg_UNPARSED_ARGUMENTS OR arg_KEYWORDS_MISSING_VALUES)
    message(FATAL_ERROR
      "xengine_cook_assets cannot use: ${arg_UNPARSED_ARGUMENTS} ${arg_KEYWORDS_MISSING_VALUES}")
  endif()
  get_filename_component(folder "${folder}" ABSOLUTE)
  if(NOT IS_DIRECTORY "${folder}")
    message(FATAL_ERROR "xengine_cook_assets cannot find the folder ${folder}")
  endif()
  if(NOT arg_ARCHIVE)
    cmake_path(GET folder FILENAME arg_ARCHIVE)
    string(APPEND arg_ARCHIVE .zip)
  endif()
  set(flags)
  if(arg_COMPRESS_TEXTURES)
    set(flags --compress-textures)
  endif()
  _xengine_find_cook()

  # It runs in every build, since only the program knows which files a model refers to.
  set(archive "$<TARGET_FILE_DIR:${target}>/${arg_ARCHIVE}")
  string(MAKE_C_IDENTIFIER "${target}_${arg_ARCHIVE}" step)
  add_custom_target(${step}
    COMMAND "${CMAKE_COMMAND}" -E make_directory "$<TARGET_FILE_DIR:${target}>"
    COMMAND "${cook}" "${folder}" "${archive}" ${flags}
    COMMENT "Cooking ${arg_ARCHIVE}"
    VERBATIM)
  add_dependencies(${target} ${step})
  if(arg_DESTINATION)
    install(FILES "${archive}" DESTINATION "${arg_DESTINATION}")
  endif()
endfunction()

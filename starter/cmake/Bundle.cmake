# install_bundle(TARGET) installs a program at the top of the prefix, with the shared libraries
# that a player's machine may lack. The folder can then be moved or zipped.
function(install_bundle target)
  # These must be the player's own: the C and C++ runtimes, the graphics driver, and what the driver
  # loads, which may need a newer version than ours. What only they depend on is left out too.
  set(from_the_system
    "^ld-linux" "^ld64\\." "^lib(c|m|mvec|dl|rt|pthread|resolv|util|anl)\\.so"
    "^lib(stdc\\+\\+|gcc_s)\\.so"
    "^lib(GL|GLX|EGL|OpenGL|GLdispatch|glapi|gbm|drm)\\.so"
    "^lib(X[0-9A-Za-z-]+|xcb[0-9a-z-]*|wayland-[a-z]+|xkbcommon)\\.so"
    "^lib(z|zstd|expat|ffi)\\.so"
    "^(api|ext)-ms-" "^/usr/lib/lib.*\\.dylib$" "^/System/")

  if(WIN32)
    set(library_folder .)
  elseif(APPLE)
    set(library_folder lib)
    set_target_properties(${target} PROPERTIES INSTALL_RPATH "@executable_path/lib")
  else()
    set(library_folder lib)
    set_target_properties(${target} PROPERTIES INSTALL_RPATH "$ORIGIN/lib")
    # This makes it an RPATH, which also serves the libraries' own dependencies. The default,
    # a RUNPATH, serves the program's alone.
    target_link_options(${target} PRIVATE LINKER:--disable-new-dtags LINKER:--as-needed)
  endif()

  install(TARGETS ${target} RUNTIME_DEPENDENCY_SET ${target}_libraries RUNTIME DESTINATION .)
  install(RUNTIME_DEPENDENCY_SET ${target}_libraries
    DESTINATION ${library_folder}
    PRE_EXCLUDE_REGEXES ${from_the_system}
    POST_EXCLUDE_REGEXES "[/\\\\][Ss]ystem32[/\\\\]")
endfunction()

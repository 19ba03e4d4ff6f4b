find_package(xengine 0.1 REQUIRED COMPONENTS ${component})

# The whole archive, so that everything that any part of it calls has to be there.
add_executable(uses_${component} main.cpp)
target_link_libraries(uses_${component} PRIVATE
  -Wl,--whole-archive $<TARGET_FILE:xengine::${component}> -Wl,--no-whole-archive
  xengine::${component})
add_custom_command(TARGET uses_${component} POST_BUILD COMMAND uses_${component})

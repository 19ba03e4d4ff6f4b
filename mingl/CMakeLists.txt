find_package(OpenGL REQUIRED OPTIONAL_COMPONENTS EGL)
find_package(GLEW REQUIRED)
find_package(glfw3 3.3 REQUIRED)
find_package(Stb REQUIRED)

xengine_add_library(mingl
  src/device/command_ring.cpp
  src/device/device.cpp
  src/device/device_options.cpp
  src/device/device_state.cpp
  src/device/driver.cpp
  src/device/fixed_pipeline.cpp
  src/device/pass.cpp
  src/device/srgb_support.cpp
  src/device/state_cache.cpp
  src/device/target_switch.cpp
  src/environment.cpp
  src/objects/buffer.cpp
  src/objects/framebuffer.cpp
  src/objects/gpu_timer.cpp
  src/objects/mesh.cpp
  src/objects/render_target.cpp
  src/objects/target_state.cpp
  src/objects/texture.cpp
  src/objects/texture_readback.cpp
  src/objects/texture_storage.cpp
  src/objects/vertex_format.cpp
  src/shaders/assembly_program.cpp
  src/shaders/binary_cache.cpp
  src/shaders/dialect.cpp
  src/shaders/linker.cpp
  src/shaders/program.cpp
  src/shaders/program_uniforms.cpp
  src/shaders/rewriter.cpp
  src/shaders/shader_text.cpp
  src/window/egl_surface.cpp
  src/window/gamepads.cpp
  src/window/glfw_input.cpp
  src/window/glfw_surface.cpp
  src/window/input.cpp
  src/window/surface.cpp
  src/window/window.cpp)
target_link_libraries(xengine_mingl
  PUBLIC xengine::xcore
  PRIVATE GLEW::GLEW OpenGL::GL glfw $<BUILD_INTERFACE:Stb::Stb>)
target_compile_definitions(xengine_mingl PRIVATE GLEW_NO_GLU GLFW_INCLUDE_NONE EGL_NO_X11)
xengine_embed_text(xengine_mingl shaders/normal_map.glsl)
add_subdirectory(src/image)
add_subdirectory(src/image/files)

if(OpenGL_EGL_FOUND)
  target_link_libraries(xengine_mingl PRIVATE OpenGL::EGL)
  target_compile_definitions(xengine_mingl PRIVATE MINGL_HAS_EGL)
endif()

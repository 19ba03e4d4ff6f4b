find_package(GLEW REQUIRED)
find_package(OpenGL REQUIRED COMPONENTS EGL)

xengine_add_suite(mingl WITH_ASSETS
  SOURCES
    assembly_test.cpp
    attachment_test.cpp
    binary_cache_test.cpp
    context_test.cpp
    display_test.cpp
    drawing_test.cpp
    image_test.cpp
    input_test.cpp
    interop_test.cpp
    program_test.cpp
    ranges_test.cpp
    state_test.cpp
    target_test.cpp
    tessellation_test.cpp
    texture_test.cpp
    uniform_block_test.cpp
  LIBRARIES xengine::mingl GLEW::GLEW OpenGL::GL OpenGL::EGL)
target_include_directories(mingl_tests PRIVATE "${PROJECT_SOURCE_DIR}/mingl/src")
target_compile_definitions(mingl_tests PRIVATE GLEW_NO_GLU EGL_NO_X11)
xengine_test_on_drivers(mingl mingl_tests)
xengine_add_test(mingl DRIVER 1.5 COMMAND mingl_tests "[assembly]")

# Real windows, on a display of their own, driven by real X events.
find_package(X11)
if(X11_XTest_FOUND AND XENGINE_XVFB_RUN)
  xengine_add_program(window_tests
    SOURCES window_test.cpp
    LIBRARIES test_support xengine::xgfx X11::X11 X11::Xtst)
  set(command "${XENGINE_XVFB_RUN}" -a -s "-screen 0 1280x1024x24 -noreset" $<TARGET_FILE:window_tests>)
  xengine_add_test(window COMMAND ${command})
  foreach(driver es_3.0 2.1 1.4)
    xengine_add_test(window DRIVER ${driver} COMMAND ${command})
  endforeach()
else()
  message(STATUS "The window tests need Xvfb and the XTest library, and are left out")
endif()

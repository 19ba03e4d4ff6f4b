xengine_add_suite(mingl
  SOURCES context_test.cpp drawing_test.cpp image_test.cpp input_test.cpp program_test.cpp texture_test.cpp
  LIBRARIES xengine::mingl)
target_include_directories(mingl_tests PRIVATE "${PROJECT_SOURCE_DIR}/mingl/src")

# Real windows, on a display of their own, driven by real X events.
find_package(X11)
find_program(XENGINE_XVFB_RUN xvfb-run)
if(X11_XTest_FOUND)
  xengine_add_program(window_tests
    SOURCES window_test.cpp
    LIBRARIES test_support xengine::xgfx X11::X11 X11::Xtst)
  if(XENGINE_XVFB_RUN)
    xengine_add_test(window
      COMMAND "${XENGINE_XVFB_RUN}" -a -s "-screen 0 1280x1024x24 -noreset" $<TARGET_FILE:window_tests>)
  endif()
endif()

find_package(OpenGL REQUIRED)

xengine_add_program(soak_tests SOURCES soak_test.cpp ../import/sample_files.cpp
  LIBRARIES test_support xengine::import gltf_writer OpenGL::GL)
xengine_add_test(soak FULL COMMAND soak_tests)
foreach(driver 2.1 1.4)
  xengine_add_test(soak FULL DRIVER ${driver} COMMAND soak_tests)
endforeach()

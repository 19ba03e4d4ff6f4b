find_package(OpenGL REQUIRED)

xengine_add_suite(soak SOURCES soak_test.cpp ../import/sample_files.cpp
  LIBRARIES xengine::import gltf_writer OpenGL::GL)
xengine_add_test(soak_on_2.1 ENVIRONMENT ${driver_2.1} COMMAND soak_tests)
xengine_add_test(soak_on_1.4 ENVIRONMENT ${driver_1.4} COMMAND soak_tests)

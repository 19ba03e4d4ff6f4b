find_package(nlohmann_json REQUIRED)

xengine_add_suite(examples WITH_ASSETS
  SOURCES poses_test.cpp programs_test.cpp
  LIBRARIES xengine::mingl nlohmann_json::nlohmann_json)
add_dependencies(examples_tests animux collision crowd hello_model instancing materials terrain triangle vector_field viewer)

xengine_add_suite(imgui SOURCES imgui_test.cpp LIBRARIES xengine::imgui)
xengine_test_on_drivers(imgui imgui_tests)

xengine_add_suite(assembly SOURCES skinning_test.cpp LIBRARIES xengine::xgfx)
xengine_add_test(assembly DRIVER 1.4 COMMAND assembly_tests)
xengine_add_test(assembly DRIVER 1.5 COMMAND assembly_tests)

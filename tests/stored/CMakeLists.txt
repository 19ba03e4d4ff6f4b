xengine_add_suite(stored SOURCES stored_test.cpp LIBRARIES xengine::mingl xengine::xgame)

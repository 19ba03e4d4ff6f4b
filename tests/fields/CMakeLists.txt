xengine_add_suite(fields
  SOURCES defined_types_test.cpp difference_test.cpp field_bytes_test.cpp fields_test.cpp json_test.cpp named_objects_test.cpp
  LIBRARIES xengine::xgame)

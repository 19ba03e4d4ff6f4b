target_sources(xengine_import PRIVATE mtl_reader.cpp obj_parser.cpp obj_reader.cpp obj_statements.cpp)

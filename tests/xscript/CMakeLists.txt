file(GLOB sources CONFIGURE_DEPENDS *_test.cpp)
if(sources)
  xengine_add_suite(xscript SOURCES ${sources} LIBRARIES xengine::xscript)
endif()

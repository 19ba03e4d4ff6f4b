file(GLOB sources CONFIGURE_DEPENDS *_test.cpp)
xengine_add_suite(quests SOURCES ${sources}
  LIBRARIES xengine::xworld_view xengine::xworld_network xengine::xscript)

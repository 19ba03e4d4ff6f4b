xengine_add_suite(xgfx
  SOURCES
    assets_test.cpp
    bad_input_test.cpp
    camera_test.cpp
    instance_test.cpp
    layers_test.cpp
    lods_test.cpp
    picking_test.cpp
    scene_test.cpp
    set_transforms_test.cpp
    shapes_test.cpp
  LIBRARIES xengine::xgfx)
set_target_properties(xgfx_tests PROPERTIES XENGINE_OPTIMISED ON)

xengine_add_suite(render WITH_ASSETS
  SOURCES
    render/changes_test.cpp
    render/culling_test.cpp
    render/deforming_test.cpp
    render/environment_test.cpp
    render/float_maps_test.cpp
    render/float_target_test.cpp
    render/ghosts_test.cpp
    render/glass_test.cpp
    render/lights_test.cpp
    render/lods_test.cpp
    render/materials_test.cpp
    render/morph_tangents_test.cpp
    render/moving_eye_test.cpp
    render/pass_list_test.cpp
    render/shader_limits_test.cpp
    render/shading_test.cpp
    render/shadows_test.cpp
    render/transparency_test.cpp
    render/view_state_test.cpp
    render/views_test.cpp
    render/whole_scenes_test.cpp
  LIBRARIES xengine::import)
target_include_directories(render_tests PRIVATE "${PROJECT_SOURCE_DIR}/xgfx/src")
xengine_test_on_drivers(render render_tests)

foreach(suite effects lighting merging particles screen_space)
  file(GLOB sources CONFIGURE_DEPENDS ${suite}/*.cpp)
  if(sources)
    xengine_add_suite(${suite} SOURCES ${sources} LIBRARIES xengine::xgfx)
    target_include_directories(${suite}_tests PRIVATE "${PROJECT_SOURCE_DIR}/xgfx/src")
    xengine_test_on_drivers(${suite} ${suite}_tests)
  endif()
endforeach()

xengine_add_suite(occlusion WITH_ASSETS
  SOURCES
    occlusion/hidden_test.cpp
    occlusion/levels_test.cpp
    occlusion/occluder_test.cpp
  LIBRARIES xengine::import)
target_include_directories(occlusion_tests PRIVATE "${PROJECT_SOURCE_DIR}/xgfx/src")
xengine_test_on_drivers(occlusion occlusion_tests)

xengine_add_suite(characters WITH_ASSETS SOURCES characters_test.cpp LIBRARIES xengine::import)

find_package(meshoptimizer REQUIRED)

xengine_add_library(xgfx
  src/assets/materials.cpp
  src/assets/mesh.cpp
  src/assets/mesh_lods.cpp
  src/assets/model.cpp
  src/assets/model_checks.cpp
  src/assets/model_plan.cpp
  src/assets/shapes.cpp
  src/assets/tile_arrays.cpp
  src/camera.cpp
  src/render/cpu_vertices.cpp
  src/render/draw_list.cpp
  src/render/fixed_path.cpp
  src/render/gl2_path.cpp
  src/render/gl3_path.cpp
  src/render/gpu_assets.cpp
  src/render/palette_split.cpp
  src/render/renderer.cpp
  src/render/surface_shading.cpp
  src/render/texel_arrays.cpp
  src/scene/appearances.cpp
  src/scene/hierarchy.cpp
  src/scene/model_instances.cpp
  src/scene/node_rows.cpp
  src/scene/placing.cpp
  src/scene/posed_triangles.cpp
  src/scene/scene.cpp
  src/scene/visibility_index.cpp)
target_link_libraries(xengine_xgfx PUBLIC xengine::mingl xengine::xanim PRIVATE meshoptimizer::meshoptimizer)
xengine_embed_text(xengine_xgfx
  shaders/affine.glsl
  shaders/instance_gl2.glsl
  shaders/instance_gl3.glsl
  shaders/surface.frag.glsl
  shaders/surface.vert.glsl)

add_subdirectory(src/overlay)
add_subdirectory(src/world)

if(XENGINE_IMPORT)
  add_subdirectory(import)
endif()

find_package(hwy REQUIRED)
find_package(meshoptimizer REQUIRED)

# So that a new pass or shader needs no line here.
file(GLOB passes CONFIGURE_DEPENDS src/render/passes/*_pass.cpp)
file(GLOB shaders CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" shaders/*.glsl)

xengine_add_library(xgfx
  ${passes}
  src/assets/glass.cpp
  src/assets/junctions.cpp
  src/assets/materials.cpp
  src/assets/mesh.cpp
  src/assets/mesh_lods.cpp
  src/assets/model.cpp
  src/assets/model_checks.cpp
  src/assets/model_plan.cpp
  src/assets/outfit.cpp
  src/assets/shapes.cpp
  src/assets/surface_distance.cpp
  src/assets/texel_maps.cpp
  src/assets/tile_arrays.cpp
  src/camera/camera.cpp
  src/camera/camera_rig.cpp
  src/lightmap/light_patch.cpp
  src/lightmap/lightmap.cpp
  src/lightmap/lightmap_cells.cpp
  src/lightmap/sight.cpp
  src/render/gpu/cpu_vertices.cpp
  src/render/gpu/following_texture.cpp
  src/render/gpu/gpu_terrains.cpp
  src/render/gpu/gpu_textures.cpp
  src/render/gpu/gpu_tiles.cpp
  src/render/gpu/node_textures.cpp
  src/render/gpu/target_pool.cpp
  src/render/gpu/texel_arrays.cpp
  src/render/passes/frame_passes.cpp
  src/render/passes/pass_context.cpp
  src/render/passes/pass_list.cpp
  src/render/plan/draw_list.cpp
  src/render/plan/light_grid.cpp
  src/render/plan/lod_chooser.cpp
  src/render/plan/placed_lights.cpp
  src/render/plan/plane_order.cpp
  src/render/plan/pose_texels.cpp
  src/render/plan/row_groups.cpp
  src/render/plan/shadow_plan.cpp
  src/render/plan/shadow_receivers.cpp
  src/render/plan/surface.cpp
  src/render/plan/view.cpp
  src/render/plan/view_state.cpp
  src/render/renderer.cpp
  src/render/shading/environment_shading.cpp
  src/render/shading/fullscreen_shader.cpp
  src/render/shading/material_uniforms.cpp
  src/render/shading/shader_sources.cpp
  src/render/shading/surface_programs.cpp
  src/render/shading/surface_variant.cpp
  src/render/tiers/draw_path.cpp
  src/render/tiers/fixed_lights.cpp
  src/render/tiers/fixed_passes.cpp
  src/render/tiers/fixed_path.cpp
  src/render/tiers/gl2_path.cpp
  src/render/tiers/gl3_path.cpp
  src/render/tiers/palette_split.cpp
  src/render/tiers/shader_path.cpp
  src/render/view_renderer.cpp
  src/scene/animation_lod.cpp
  src/scene/appearances.cpp
  src/scene/character_poses.cpp
  src/scene/characters.cpp
  src/scene/dynamic_assets.cpp
  src/scene/hierarchy.cpp
  src/scene/lights.cpp
  src/scene/materials.cpp
  src/scene/model_uses.cpp
  src/scene/occluder_fader.cpp
  src/scene/queries.cpp
  src/scene/renderables.cpp
  src/scene/scatter.cpp
  src/scene/scene.cpp
  src/scene/scene_state.cpp
  src/scene/terrains.cpp
  src/scene/visibility_index.cpp
  src/terrain/heightmap.cpp
  src/terrain/splat_material.cpp
  src/terrain/terrain.cpp
  src/terrain/tile_choice.cpp
  src/terrain/tile_tree.cpp)
target_link_libraries(xengine_xgfx PUBLIC xengine::mingl xengine::xanim PRIVATE hwy::hwy meshoptimizer::meshoptimizer)

xengine_embed_text(xengine_xgfx ${shaders})
list(TRANSFORM shaders REPLACE "shaders/(.*)" "ShaderFile{\"\\1\",\n#include \"\\1.inc\"\n},\n")
list(JOIN shaders "" shader_files)
file(CONFIGURE OUTPUT embedded/shader_files.inc CONTENT "@shader_files@" @ONLY)

add_subdirectory(src/overlay)

if(XENGINE_IMPORT)
  add_subdirectory(import)
endif()

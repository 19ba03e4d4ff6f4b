target_sources(xengine_xgfx PRIVATE
  camera_rig.cpp
  heightmap.cpp
  light_patch.cpp
  lightmap.cpp
  lightmap_cells.cpp
  sight.cpp)

target_sources(xengine_import PRIVATE
  collada_baking.cpp
  collada_clips.cpp
  collada_curve.cpp
  collada_document.cpp
  collada_lights.cpp
  collada_materials.cpp
  collada_meshes.cpp
  collada_nodes.cpp
  collada_primitives.cpp
  collada_reader.cpp)

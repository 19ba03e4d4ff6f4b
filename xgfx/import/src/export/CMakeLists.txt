target_sources(xengine_import PRIVATE
  clip_writer.cpp
  export.cpp
  gltf_output.cpp
  material_writer.cpp
  mesh_writer.cpp
  node_writer.cpp)

target_sources(xengine_import PRIVATE
  fbx_binary.cpp
  fbx_clips.cpp
  fbx_curves.cpp
  fbx_deformers.cpp
  fbx_document.cpp
  fbx_faces.cpp
  fbx_lights.cpp
  fbx_materials.cpp
  fbx_meshes.cpp
  fbx_reader.cpp
  fbx_rig.cpp
  fbx_sampling.cpp
  fbx_takes.cpp
  fbx_text.cpp
  fbx_textures.cpp)

target_sources(xengine_import PRIVATE
  assimp_animations.cpp
  assimp_formats.cpp
  assimp_io.cpp
  assimp_lights.cpp
  assimp_materials.cpp
  assimp_meshes.cpp
  assimp_parser.cpp
  assimp_reader.cpp
  assimp_textures.cpp)

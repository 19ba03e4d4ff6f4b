target_sources(xengine_xcore PRIVATE
  asset.cpp
  asset_source.cpp
  asset_store.cpp
  assets.cpp
  reload.cpp)

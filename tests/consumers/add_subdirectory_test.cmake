# A game builds with the engine's source in a folder of its own.
include("${CMAKE_CURRENT_LIST_DIR}/support.cmake")

copy_engine(game/xengine)
share_cache_with(game/xengine)
build_and_run_game(${cached})
pass()

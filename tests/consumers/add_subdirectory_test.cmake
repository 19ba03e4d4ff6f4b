# A game builds with the engine's source in a folder of its own, which also gives it `cook`.
include("${CMAKE_CURRENT_LIST_DIR}/support.cmake")

copy_engine(game/xengine)
share_cache_with(game/xengine)
file(COPY "${source}/starter/assets" DESTINATION "${work}/game")
build_and_run_game(${cached} -DCOOK_ASSETS=ON)
if(NOT output MATCHES "cooked box.obj.*\nbox.obj")
  message(FATAL_ERROR "The game's assets were not cooked: ${output}")
endif()
pass()

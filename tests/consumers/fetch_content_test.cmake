# A game fetches the engine from a git repository, which is made of the files as they are now.
include("${CMAKE_CURRENT_LIST_DIR}/support.cmake")

# Under a git hook these would point at the checkout's own repository.
unset(ENV{GIT_DIR})
unset(ENV{GIT_INDEX_FILE})
unset(ENV{GIT_WORK_TREE})
set(ENV{GIT_CONFIG_GLOBAL} /dev/null)

copy_engine(repository)
# FetchContent needs the binary folder that share_cache_with names to exist after cloning.
file(WRITE "${work}/repository/build/release/.gitkeep" "")
set(git git -C repository -c user.name=test -c user.email=test@localhost)
run(${git} init)
run(${git} add --all)
run(${git} commit --message "Add the engine")
run(${git} tag release)

share_cache_with(game/build/_deps/xengine-src)
build_and_run_game(${cached} "-DENGINE_URL=file://${work}/repository")
pass()

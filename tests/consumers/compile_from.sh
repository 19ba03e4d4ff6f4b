#!/usr/bin/env bash
# usage: compile_from.sh FOLDER COMMAND...
# Runs a compiler from FOLDER, with its outputs where they would have been. ccache knows a source
# by its path from the working folder, so this lets a copy of the engine use the original's entries.
set -euo pipefail

command=()
previous=
for word in "${@:2}"; do
    if [[ ($previous == -o || $previous == -MF) && $word != /* ]]; then
        word=$PWD/$word
    fi
    command+=("$word")
    previous=$word
done

mkdir -p "$1"
cd "$1"
exec "${command[@]}"

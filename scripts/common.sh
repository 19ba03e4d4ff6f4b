# shellcheck shell=bash
# What the other scripts share. They source this file.

set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
preset=${XENGINE_PRESET:-release}
build_folder=$root/build/$preset
cores=$(getconf _NPROCESSORS_ONLN)

# Lets clones in different folders share one compiler cache.
export CCACHE_BASEDIR=$root CCACHE_NOHASHDIR=1

# install_packages GROUP...: installs what scripts/packages.txt lists for the groups.
install_packages() {
    local group package wanted=() missing=() as_root=()
    while read -r group package; do
        if [[ -n $group && " $* " == *" $group "* ]]; then
            wanted+=("$package")
        fi
    done <"$root/scripts/packages.txt"

    if ! command -v apt-get >/dev/null; then
        echo "This system has no apt. Make sure that it has the equivalents of: ${wanted[*]}" >&2
        return
    fi
    for package in "${wanted[@]}"; do
        if [[ $(dpkg-query -W -f='${db:Status-Status}\n' "$package" 2>/dev/null) != installed* ]]; then
            missing+=("$package")
        fi
    done
    if ((${#missing[@]} == 0)); then
        return
    fi

    echo "Installing ${missing[*]}" >&2
    if ((EUID != 0)); then
        as_root=(sudo)
    fi
    "${as_root[@]}" apt-get update -qq >&2
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2
}

# build TARGET...: configures the preset if need be and builds the targets.
build() {
    if [[ ! -f $build_folder/build.ninja ]]; then
        cmake -S "$root" --preset "$preset" >&2
    fi
    cmake --build "$build_folder" --parallel "$cores" --target "$@" >&2
}

#pragma once

// All of the library `xengine::xscript_view`, with the parts of xscript that serve a player.

#include <xscript/audio.hpp>
#include <xscript/canvas.hpp>
#include <xscript/console.hpp>
#include <xscript/controls.hpp>
#include <xscript/one_shots.hpp>
#include <xscript/script_camera.hpp>
#include <xscript/scripts.hpp>

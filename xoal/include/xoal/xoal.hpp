#pragma once

// All of xoal. <xcore/xcore.hpp> has the rules for units, errors, threads and lifetimes.

#include <xoal/mixer.hpp>
#include <xoal/sound.hpp>
#include <xoal/sound_files.hpp>
#include <xoal/space.hpp>
#include <xoal/voice.hpp>

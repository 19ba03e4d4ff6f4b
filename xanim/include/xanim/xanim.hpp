#pragma once

// All of xanim.

#include <xanim/animux.hpp>
#include <xanim/clip.hpp>
#include <xanim/clip_set.hpp>
#include <xanim/pose.hpp>
#include <xanim/skeleton.hpp>
#include <xanim/skin.hpp>

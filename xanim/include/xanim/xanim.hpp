#pragma once

// All of xanim. <xcore/xcore.hpp> has the rules for units, errors, threads and lifetimes.

#include <xanim/animux.hpp>
#include <xanim/blend.hpp>
#include <xanim/blend_space.hpp>
#include <xanim/clip.hpp>
#include <xanim/clip_set.hpp>
#include <xanim/ik.hpp>
#include <xanim/joint_mask.hpp>
#include <xanim/layer.hpp>
#include <xanim/mesh_keyframes.hpp>
#include <xanim/pose.hpp>
#include <xanim/retarget.hpp>
#include <xanim/root_motion.hpp>
#include <xanim/skeleton.hpp>
#include <xanim/skin.hpp>

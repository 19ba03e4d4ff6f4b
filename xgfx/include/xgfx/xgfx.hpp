#pragma once

// All of mingl, xanim and xgfx but <xgfx/import.hpp>. The rules in <xcore/xcore.hpp> apply.

#include <xgfx/camera.hpp>
#include <xgfx/camera_rig.hpp>
#include <xgfx/cooked_model.hpp>
#include <xgfx/decal.hpp>
#include <xgfx/effects.hpp>
#include <xgfx/emitter.hpp>
#include <xgfx/font.hpp>
#include <xgfx/heightmap.hpp>
#include <xgfx/light.hpp>
#include <xgfx/lightmap.hpp>
#include <xgfx/material.hpp>
#include <xgfx/mesh.hpp>
#include <xgfx/model.hpp>
#include <xgfx/occluder_fader.hpp>
#include <xgfx/overlay.hpp>
#include <xgfx/panels.hpp>
#include <xgfx/probe.hpp>
#include <xgfx/renderer.hpp>
#include <xgfx/scatter.hpp>
#include <xgfx/scene.hpp>
#include <xgfx/shapes.hpp>
#include <xgfx/terrain.hpp>
#include <xgfx/text_layout.hpp>
#include <xgfx/ui.hpp>
#include <xgfx/ui_theme.hpp>

#include <mingl/mingl.hpp>
#include <xanim/xanim.hpp>
#include <xcore/error.hpp>

#pragma once

// All of xgame. <xcore/xcore.hpp> has the rules for units, errors, threads and lifetimes.

#include <xgame/actions.hpp>
#include <xgame/behavior.hpp>
#include <xgame/change_tracker.hpp>
#include <xgame/collision/character_controller.hpp>
#include <xgame/collision/collision_world.hpp>
#include <xgame/collision/queries.hpp>
#include <xgame/collision/shape.hpp>
#include <xgame/collision/triangle_mesh.hpp>
#include <xgame/fixed_step.hpp>
#include <xgame/object.hpp>
#include <xgame/objects.hpp>
#include <xgame/path_grid.hpp>
#include <xgame/quests/quest_rules.hpp>
#include <xgame/settings.hpp>
#include <xgame/state_stack.hpp>
#include <xgame/tick_input.hpp>

#pragma once

// All of xworld. <xcore/xcore.hpp> has the rules for units, errors, threads and lifetimes.

#include <xworld/bad_objects.hpp>
#include <xworld/collider_geometry.hpp>
#include <xworld/components/animation.hpp>
#include <xworld/components/emitter.hpp>
#include <xworld/components/environment.hpp>
#include <xworld/components/identity.hpp>
#include <xworld/components/lights.hpp>
#include <xworld/components/models.hpp>
#include <xworld/components/solids.hpp>
#include <xworld/components/sound.hpp>
#include <xworld/components/terrain.hpp>
#include <xworld/levels.hpp>
#include <xworld/quests.hpp>
#include <xworld/saves.hpp>
#include <xworld/system.hpp>
#include <xworld/world.hpp>

#include <xcore/fields/fields.hpp>

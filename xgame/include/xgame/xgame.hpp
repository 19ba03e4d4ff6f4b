#pragma once

// All of xgame.

#include <xgame/fixed_step.hpp>

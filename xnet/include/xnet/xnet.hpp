#pragma once

// All of xnet: encrypted connections over UDP or inside one program, and typed messages.

#include <xnet/checks.hpp>
#include <xnet/discovery.hpp>
#include <xnet/guest.hpp>
#include <xnet/host.hpp>
#include <xnet/local_link.hpp>

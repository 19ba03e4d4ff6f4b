#pragma once

// One world for several players, with the server in charge. It is the library
// `xengine::xworld_network`.

#include <xworld/client.hpp>
#include <xworld/server.hpp>

// Particles arrive as the tile of a billboard, which ParticleQuads has made for this view.

#include "surface.vert.glsl"

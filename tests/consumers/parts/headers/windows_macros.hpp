#pragma once

// The macros of windows.h that have the names of ordinary words.

#define min(a, b) (((a) < (b)) ? (a) : (b))
#define max(a, b) (((a) > (b)) ? (a) : (b))
#define near
#define far
#define pascal
#define cdecl
#define small char
#define hyper long long
#define interface struct

#define ABSOLUTE 1
#define CONST const
#define DELETE 0x00010000L
#define DIFFERENCE 11
#define ERROR 0
#define FAR
#define IGNORE 0
#define IN
#define INFINITE 0xFFFFFFFF
#define NEAR
#define OPAQUE 2
#define OPTIONAL
#define OUT
#define RELATIVE 2
#define RGB(r, g, b) ((r) | (g) << 8 | (b) << 16)
#define TRANSPARENT 1

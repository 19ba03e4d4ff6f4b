#pragma once

// All of mingl. <xcore/xcore.hpp> has the rules for units, errors, threads and lifetimes.

#include <mingl/assembly_program.hpp>
#include <mingl/buffer.hpp>
#include <mingl/color.hpp>
#include <mingl/device.hpp>
#include <mingl/gpu_timer.hpp>
#include <mingl/image.hpp>
#include <mingl/image_files.hpp>
#include <mingl/image_processing.hpp>
#include <mingl/image_sharing.hpp>
#include <mingl/input.hpp>
#include <mingl/mesh.hpp>
#include <mingl/pass.hpp>
#include <mingl/program.hpp>
#include <mingl/render_target.hpp>
#include <mingl/texture.hpp>
#include <mingl/window.hpp>

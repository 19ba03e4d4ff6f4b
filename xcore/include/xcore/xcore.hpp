#pragma once

// All of xcore.

#include <xcore/bytes.hpp>
#include <xcore/containers/carray.hpp>
#include <xcore/containers/handle.hpp>
#include <xcore/containers/index_array.hpp>
#include <xcore/containers/index_deque.hpp>
#include <xcore/containers/radix_sort.hpp>
#include <xcore/containers/string_table.hpp>
#include <xcore/cpu.hpp>
#include <xcore/error.hpp>
#include <xcore/files/files.hpp>
#include <xcore/files/mapped_file.hpp>
#include <xcore/files/search_paths.hpp>
#include <xcore/geometry/aabb.hpp>
#include <xcore/geometry/box_array.hpp>
#include <xcore/geometry/frustum.hpp>
#include <xcore/geometry/grid_rect.hpp>
#include <xcore/geometry/height_field.hpp>
#include <xcore/geometry/kd_tree.hpp>
#include <xcore/geometry/math.hpp>
#include <xcore/geometry/plane.hpp>
#include <xcore/geometry/ray.hpp>
#include <xcore/geometry/sphere.hpp>
#include <xcore/geometry/transform.hpp>
#include <xcore/half.hpp>
#include <xcore/log.hpp>
#include <xcore/memory/aligned_resource.hpp>
#include <xcore/memory/frame_arena.hpp>
#include <xcore/memory/pool.hpp>
#include <xcore/memory/tracking_resource.hpp>
#include <xcore/text.hpp>
#include <xcore/thread_pool.hpp>

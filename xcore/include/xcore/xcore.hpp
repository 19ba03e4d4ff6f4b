#pragma once

// All of xcore.
//
// Unless a comment says otherwise, this holds in every xengine library:
// - Units are metres, seconds and radians. Space is right-handed with Y up, and colours are linear.
// - A failure throws `xcore::Error`, or `std::bad_alloc` if memory runs out.
// - One thread at a time uses an object. Any number may read one that is called immutable.
// - A span or a view that a call returns is valid until its object changes or is destroyed.
// - An object that has been moved from may only be destroyed or assigned to.
// - Names in a `detail` namespace are not part of the API.

#include <xcore/assert.hpp>
#include <xcore/assets/assets.hpp>
#include <xcore/bytes.hpp>
#include <xcore/containers/carray.hpp>
#include <xcore/containers/handle.hpp>
#include <xcore/containers/index_array.hpp>
#include <xcore/containers/index_deque.hpp>
#include <xcore/containers/radix_sort.hpp>
#include <xcore/containers/string_table.hpp>
#include <xcore/cpu.hpp>
#include <xcore/error.hpp>
#include <xcore/fields/defined_type.hpp>
#include <xcore/fields/difference.hpp>
#include <xcore/fields/fields.hpp>
#include <xcore/fields/standard_types.hpp>
#include <xcore/files/archive.hpp>
#include <xcore/files/files.hpp>
#include <xcore/files/mapped_file.hpp>
#include <xcore/files/mounts.hpp>
#include <xcore/files/search_paths.hpp>
#include <xcore/files/user_folder.hpp>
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
#include <xcore/input/button.hpp>
#include <xcore/input/input.hpp>
#include <xcore/input/keymap.hpp>
#include <xcore/log.hpp>
#include <xcore/memory/aligned_resource.hpp>
#include <xcore/memory/frame_arena.hpp>
#include <xcore/memory/pool.hpp>
#include <xcore/memory/tracking_resource.hpp>
#include <xcore/profile.hpp>
#include <xcore/random.hpp>
#include <xcore/tasks.hpp>
#include <xcore/text.hpp>
#include <xcore/thread_pool.hpp>

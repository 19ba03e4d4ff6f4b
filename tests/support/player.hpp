#pragma once

// For tests under Xvfb, with no window manager: a window opens at the top left of the screen, and
// the keyboard goes to whatever is under the pointer.

#include "support/catch.hpp"

#include <X11/Xatom.h>
#include <X11/Xlib.h>
#include <X11/extensions/XTest.h>
#include <X11/keysym.h>

namespace test {

/// The person at the keyboard.
class Player {
public:
    Player() : display_(XOpenDisplay(nullptr), XCloseDisplay) { REQUIRE(display_); }

    void move_to(int x, int y) {
        XTestFakeMotionEvent(display_.get(), 0, x, y, 0);
        sync();
    }
    void move_by(int x, int y) {
        XTestFakeRelativeMotionEvent(display_.get(), x, y, 0);
        sync();
    }
    void key(KeySym symbol, bool down) {
        XTestFakeKeyEvent(display_.get(), XKeysymToKeycode(display_.get(), symbol), down ? 1 : 0,
                          0);
        sync();
    }
    void button(unsigned number, bool down) {
        XTestFakeButtonEvent(display_.get(), number, down ? 1 : 0, 0);
        sync();
    }
    void set_dots_per_inch(int dots) {
        const std::string resources = xcore::concat("Xft.dpi:\t", dots, "\n");
        XChangeProperty(display_.get(), XDefaultRootWindow(display_.get()), XA_RESOURCE_MANAGER,
                        XA_STRING, 8, PropModeReplace,
                        reinterpret_cast<const unsigned char*>(resources.data()),
                        static_cast<int>(resources.size()));
        sync();
    }
    /// Does to the window under the cursor what its close button would.
    void close_window() {
        Display* display = display_.get();
        XEvent event{};
        ::Window root = 0;
        int place = 0;
        unsigned buttons = 0;
        XQueryPointer(display, XDefaultRootWindow(display), &root, &event.xclient.window, &place,
                      &place, &place, &place, &buttons);
        event.xclient.type = ClientMessage;
        event.xclient.message_type = XInternAtom(display, "WM_PROTOCOLS", 0);
        event.xclient.format = 32;
        event.xclient.data.l[0] = static_cast<long>(XInternAtom(display, "WM_DELETE_WINDOW", 0));
        XSendEvent(display, event.xclient.window, 0, 0, &event);
        sync();
    }

private:
    void sync() { XSync(display_.get(), 0); }

    std::unique_ptr<Display, int (*)(Display*)> display_;
};

}  // namespace test

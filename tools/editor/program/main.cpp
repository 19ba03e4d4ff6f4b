#include <xeditor/editor.hpp>

int main(int argc, char** argv) {
    return xeditor::run(argc, argv);
}

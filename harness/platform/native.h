// What linux.cpp and windows.cpp supply to the portable files of this folder.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "harness/platform/child.h"

namespace texcoord::platform::native {

inline constexpr int kChannel = 3;  // a child's file descriptor for talking to its parent
extern const char* const kNullDevice;

// Makes this process die with its parent, leave Ctrl-C to it, and crash without a dump or a dialog.
void becomeChild();
// Makes a write to a closed pipe, or past a file size limit, an error instead of a fatal signal.
void surviveFailedWrites();
// Makes a console show what this process prints as UTF-8.
void printUtf8();
// Quotes a word that holds characters which the shell would interpret.
std::string quote(const std::string& word);
// Goes before a command to run it with each "NAME=value".
std::string assignments(const std::vector<std::string>& settings);
// Fills in the cause and the name.
void describeExit(std::int64_t status, int signal, Ending& ending);
// A writable page and then an inaccessible one, whose address is the result; null on failure.
std::byte* mapGuardPage();

}  // namespace texcoord::platform::native

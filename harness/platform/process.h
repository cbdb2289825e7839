// This process and the machine that it runs on.
#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <vector>

namespace texcoord::platform {

const std::string& executablePath();
// "Linux 6.1.0 x86_64"
std::string systemName();
int usableCores();
std::size_t residentBytes();
bool outputIsTerminal();
void setVariable(const char* name, const std::string& value);

// Call this first. A closed stdin, stdout or stderr would lend its number to the next file that is opened.
void fillClosedStreams();

// One line that this system's shell splits back into the same words, and runs with those variables set.
std::string shellCommand(const std::vector<std::string>& words,
                         const std::map<std::string, std::string>& variables = {});

// From here on Ctrl-C and termination requests call requestStop(), and failed writes are mere errors.
void catchInterrupts();
// Ends every wait for a Child, now and later. Any thread or signal handler may call it.
void requestStop();
bool stopRequested();

}  // namespace texcoord::platform

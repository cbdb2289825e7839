// This process and the machine that it runs on.
#pragma once

#include <cstddef>
#include <cstdio>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace texcoord::platform {

const std::string& executablePath();
// The words that start this program again. They begin with TEXCOORD_EMULATOR, if that names a program.
std::vector<std::string> selfCommand();
// "Linux 6.1.0 x86_64"
std::string systemName();
int usableCores();
std::size_t residentBytes();
bool outputIsTerminal();
// A name by which this process can open the file again, even if it is a temporary one without any other.
std::string pathOf(std::FILE* file);

std::map<std::string, std::string> environment();
// Without a value, removes the variable.
void setVariable(const char* name, const std::optional<std::string>& value);

class ScopedVariable {
 public:
  ScopedVariable(const char* name, const std::string& value);
  ScopedVariable(const ScopedVariable&) = delete;
  ~ScopedVariable() { setVariable(name_, before_); }

 private:
  const char* name_;
  std::optional<std::string> before_;
};

// Call this first. It makes a console take UTF-8, and opens any of stdin, stdout and stderr that is closed,
// since that would lend its number to the next file.
void prepareStreams();

// One line that this system's shell splits back into the same words, and runs with those variables set.
std::string shellCommand(const std::vector<std::string>& words,
                         const std::map<std::string, std::string>& variables = {});

// From here on Ctrl-C and termination requests call requestStop(), and failed writes are mere errors.
void catchInterrupts();
// Ends every wait for a Child, now and later. Any thread or signal handler may call it.
void requestStop();
bool stopRequested();

}  // namespace texcoord::platform

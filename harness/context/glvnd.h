// The vendor libraries of libglvnd, such as libEGL_mesa.so.0. They export no GL, and work only behind its
// dispatchers.
#pragma once

#include <cstdio>
#include <memory>
#include <optional>
#include <string>

#include "harness/platform/process.h"

namespace texcoord {

// Whether the library is one of libglvnd's dispatchers, or at least depends on them.
bool isPartOfGlvnd(const std::string& library);

// While this lives, a dispatcher that has yet to choose a vendor chooses the library that was asked for.
// It does nothing if that library is no vendor of this kind.
class VendorChoice {
 public:
  enum class Kind { Egl, Glx };
  // Throws std::runtime_error if the library does not load, or there is no libglvnd to serve it.
  VendorChoice(Kind kind, const std::string& library);

  // The library whose functions to call: the dispatcher, or else the one that was asked for.
  const std::string& front() const { return front_; }
  // Throws ContextError if the dispatcher fell back on another vendor.
  void requireObeyed() const;
  // C statements that make the same choice and replace `library` with the dispatcher; empty for no vendor.
  const std::string& source() const { return source_; }

 private:
  void chooseEgl(const std::string& path);
  void chooseGlx(const std::string& path);

  const char* entry_;
  void* address_ = nullptr;
  std::string front_;
  std::string source_;
  std::unique_ptr<std::FILE, int (*)(std::FILE*)> manifest_{nullptr, std::fclose};
  std::optional<platform::ScopedVariable> variable_;
};

}  // namespace texcoord

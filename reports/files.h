// The names in a results folder, and whole-file reading and writing that throws Error.
#pragma once

#include <filesystem>
#include <fstream>
#include <string>
#include <string_view>

namespace texcoord::reports {

inline constexpr const char* kRecordFile = "results.jsonl";
inline constexpr const char* kResultsFile = "results.csv";
inline constexpr const char* kFailuresFile = "failures.csv";
inline constexpr const char* kJunitFile = "junit.xml";
inline constexpr const char* kReportFile = "report.html";
inline constexpr const char* kReproducerFolder = "repro";

std::filesystem::path reproducerPath(const std::filesystem::path& folder, const std::string& finding);

// The path as it is safe to print.
std::string shown(const std::filesystem::path& path);

// Throws "cannot <action> <path>: <cause>".
[[noreturn]] void cannot(std::string_view action, const std::filesystem::path& path, std::string_view cause);

bool pathExists(const std::filesystem::path& path);
bool isFolder(const std::filesystem::path& path);
void createFolder(const std::filesystem::path& folder);
void removeFile(const std::filesystem::path& path);

std::ifstream openFile(const std::filesystem::path& path);
// Refuses more than 64 MiB.
std::string readFile(const std::filesystem::path& path);
// Leaves the whole text or no new file: half a failures.csv would pass for a whole one.
void writeFile(const std::filesystem::path& path, std::string_view text);

}  // namespace texcoord::reports

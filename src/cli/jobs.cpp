#include "cli/jobs.hpp"

#include <nlohmann/json.hpp>

#include "assembly/dataset.hpp"

namespace cistron::cli {
namespace {

std::vector<std::string> arguments_of(const GenomeEntry& entry) {
  std::vector<std::string> arguments = entry.files;
  const auto add = [&](const char* option, const std::vector<std::string>& values) {
    for (const std::string& value : values) arguments.insert(arguments.end(), {option, value});
  };
  add("--known", entry.known);
  add("--expression", entry.expression);
  add("--coverage", entry.coverage);
  return arguments;
}

}  // namespace

std::string jobs_as_json(std::span<const GenomeEntry> entries) {
  nlohmann::json jobs;
  for (const GenomeEntry& entry : entries) {
    jobs[entry.name] = {{"arguments", arguments_of(entry)}, {"files", files_of(entry)}};
  }
  return jobs.dump(2) + '\n';
}

}  // namespace cistron::cli

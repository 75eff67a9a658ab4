#pragma once

#include <span>
#include <string>

#include "io/genome_list.hpp"

namespace cistron::cli {

/// For a workflow manager: a JSON object that gives each genome's name the `arguments` with which
/// `parse` takes it alone, and the `files` among them.
std::string jobs_as_json(std::span<const GenomeEntry> entries);

}  // namespace cistron::cli

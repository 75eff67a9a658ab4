#pragma once

#include <string>
#include <vector>

#include "kernels/examples.hpp"
#include "kernels/spec.hpp"
#include "support/random.hpp"

namespace cistron::kernels {

/// The raw kernel by its definition, on upper-case strings. Knows nothing of words.
double naive_kernel(const KernelSpec& spec, const std::string& x, const std::string& y);

std::string random_text(Random& random, std::string_view letters, std::size_t length);

/// Random DNA of 40 letters, in which the positives hold `motif` at offset 10, 11 or 12.
Examples planted(const std::string& motif, std::size_t each, unsigned seed);

}  // namespace cistron::kernels

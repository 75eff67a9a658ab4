#include "grammar/drawing.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "support/plot.hpp"

namespace cistron {
namespace {

std::string label_of(const syntax::Rule& rule) {
  std::string label;
  std::string line;
  for (const char letter : syntax::print({rule})) {
    if (letter != '\n') {
      line += letter;
      continue;
    }
    label += escape_markup(line) + "<br align=\"left\"/>";
    line.clear();
  }
  return label;
}

}  // namespace

std::string draw_as_dot(const Grammar& grammar) {
  std::string dot = "digraph grammar {\n  rankdir=LR;\n  node [shape=box, fontname=monospace];\n";
  for (const syntax::Rule& rule : grammar.written) {
    const char* style =
        grammar.rule(rule.name).role.empty() ? "" : ", style=filled, fillcolor=lightblue";
    dot += fmt::format("  \"{}\" [label=<{}>{}];\n", rule.name, label_of(rule), style);
    for (const std::string& name : syntax::names_in(rule.body)) {
      if (std::ranges::count(grammar.written, name, &syntax::Rule::name) == 0) continue;
      dot += fmt::format("  \"{}\" -> \"{}\";\n", rule.name, name);
    }
  }
  return dot + "}\n";
}

}  // namespace cistron

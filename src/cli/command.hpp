#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "support/error.hpp"

namespace CLI {
class App;
class Option;
}  // namespace CLI

namespace cistron::cli {

/// Command and Option front CLI11, so that only command.cpp pays for compiling it.
class Option {
 public:
  explicit Option(CLI::Option* option) : option_(option) {}

  Option required();
  Option range(double least, double most);
  Option one_of(const std::vector<std::string>& choices);
  Option excludes(Option other);
  Option needs(Option other);

 private:
  CLI::Option* option_;
};

class Command {
 public:
  explicit Command(CLI::App* app) : app_(app) {}

  /// A subcommand whose help ends with `example`.
  Command subcommand(const std::string& name, const std::string& summary,
                     const std::string& example);
  /// A subcommand that only holds further subcommands.
  Command group(const std::string& name, const std::string& summary, const std::string& example);

  /// T is int, unsigned, double, std::string or a vector of strings. A name without a dash is
  /// positional.
  template <class T>
  Option option(const std::string& name, T& value, const std::string& help);
  /// An option that takes one value each time that it is given.
  Option repeatable(const std::string& name, std::vector<std::string>& values,
                    const std::string& help);
  Option flag(const std::string& name, bool& value, const std::string& help);
  /// Adds --threads.
  void threaded();

  /// Runs `action` when this command is chosen; returns the arguments for options to fill.
  template <class Arguments>
  Arguments& runs(void (*action)(const Arguments&)) {
    auto arguments = std::make_shared<Arguments>();
    on_run([action, arguments] { action(*arguments); });
    return *arguments;
  }

 private:
  void on_run(std::function<void()> action);

  CLI::App* app_;
};

/// Builds the commands with `define`, runs the chosen one and returns the exit code.
int run_program(int argc, char** argv, void (*define)(Command));

/// What to tell the user of a failure.
const char* explain(const std::exception& error);

/// The command line of this run.
const std::string& command_line();

void print_notes(const Notes& notes);

}  // namespace cistron::cli

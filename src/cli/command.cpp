#include "cli/command.hpp"

#include <fmt/format.h>
#include <CLI/CLI.hpp>

#include <cstdio>
#include <span>

#include "support/parallel.hpp"
#include "support/progress.hpp"
#include "support/staging.hpp"
#include "support/version.hpp"

namespace cistron::cli {
namespace {

std::string current_command_line;

constexpr int failure_exit = 1;
constexpr int usage_exit = 2;

}  // namespace

Option Option::required() { return Option(option_->required()->default_str("")); }

Option Option::range(double least, double most) {
  return Option(option_->check(CLI::Range(least, most).description("")));
}

Option Option::one_of(const std::vector<std::string>& choices) {
  return Option(option_->check(CLI::IsMember(choices)));
}

Option Option::excludes(Option other) { return Option(option_->excludes(other.option_)); }

Option Option::needs(Option other) { return Option(option_->needs(other.option_)); }

Command Command::subcommand(const std::string& name, const std::string& summary,
                            const std::string& example) {
  return Command(app_->add_subcommand(name, summary)->footer("Example:\n  " + example));
}

Command Command::group(const std::string& name, const std::string& summary,
                       const std::string& example) {
  return Command(subcommand(name, summary, example).app_->require_subcommand(1));
}

template <class T>
Option Command::option(const std::string& name, T& value, const std::string& help) {
  CLI::Option* option = app_->add_option(name, value, help);
  if constexpr (!std::is_same_v<T, std::vector<std::string>>) option->capture_default_str();
  return Option(option);
}

template Option Command::option(const std::string&, int&, const std::string&);
template Option Command::option(const std::string&, unsigned&, const std::string&);
template Option Command::option(const std::string&, double&, const std::string&);
template Option Command::option(const std::string&, std::string&, const std::string&);
template Option Command::option(const std::string&, std::vector<std::string>&, const std::string&);

Option Command::repeatable(const std::string& name, std::vector<std::string>& values,
                           const std::string& help) {
  return Option(app_->add_option(name, values, help)->allow_extra_args(false));
}

Option Command::flag(const std::string& name, bool& value, const std::string& help) {
  return Option(app_->add_flag(name, value, help));
}

void Command::threaded() {
  app_->add_option_function<int>("--threads", set_thread_count, "Threads (default: every core)")
      ->check(CLI::Range(0, 1024).description(""));
}

void Command::on_run(std::function<void()> action) { app_->callback(std::move(action)); }

const char* explain(const std::exception& error) {
  return dynamic_cast<const std::bad_alloc*>(&error) != nullptr ? "out of memory" : error.what();
}

int run_program(int argc, char** argv, void (*define)(Command)) {
  watch_interrupts([] {
    std::fputs("\ncistron: error: interrupted; unfinished output was discarded\n", stderr);
  });
  show_progress();
  current_command_line =
      fmt::format("cistron {}", fmt::join(std::span(argv, argc).subspan(1), " "));
  CLI::App app("Parse a bacterial genome into operons, promoters and terminators.", "cistron");
  app.set_version_flag("--version", fmt::format("cistron {}", version()));
  app.footer("Example:\n  cistron parse genome.fna genes.gff3 -o catalog");
  app.require_subcommand(1);
  define(Command(&app));
  try {
    app.parse(argc, argv);
    if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0) {
      throw Error("cannot write to standard output");
    }
    return 0;
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : usage_exit;
  } catch (const std::exception& error) {
    fmt::print(stderr, "cistron: error: {}\n", explain(error));
  }
  return failure_exit;
}

const std::string& command_line() { return current_command_line; }

void print_notes(const Notes& notes) {
  for (const std::string& note : notes) fmt::print(stderr, "cistron: {}\n", note);
}

}  // namespace cistron::cli

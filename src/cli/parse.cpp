#include <filesystem>

#include "assembly/assemble.hpp"
#include "assembly/dataset.hpp"
#include "catalog/output.hpp"
#include "cli/commands.hpp"
#include "cli/jobs.hpp"
#include "cli/shared_arguments.hpp"
#include "genes/gene_files.hpp"
#include "grammar/model_file.hpp"
#include "learning/adapt.hpp"
#include "support/parallel.hpp"
#include "support/progress.hpp"

namespace cistron::cli {
namespace {

struct Arguments {
  GenomeEntry genome;
  std::string list;
  std::string output;
  std::string model = "default";
  ParseOptions options;
  bool print_jobs = false;
  bool relate = false;
  bool adapt = false;
  bool no_report = false;
  bool genbank = false;
};

class Job {
 public:
  /// The genomes of `kin` are relatives of each that is parsed.
  explicit Job(const Arguments& arguments, std::span<const GenomeEntry> kin = {})
      : arguments_(arguments),
        model_(load_model(arguments.model)),
        compiled_(model_.grammar),
        relatives_(read_relatives(arguments.genome.related, kin)) {}

  /// Writes one genome's catalog, and returns its summary.
  std::string parse(const GenomeEntry& entry, const std::string& output, Notes& notes) const {
    OutputFolder folder(output, "catalog", files_of(entry));
    const Dataset data(entry, relatives_, notes);
    const Model model = arguments_.adapt ? adapt(compiled_, model_, data.survey, notes) : model_;
    const Catalog catalog =
        parse_genome(compiled_, model, data.survey, data.known, arguments_.options, notes);
    write_catalog(
        folder, data.genome, data.tracks, catalog, {command_line(), arguments_.model, notes},
        {!arguments_.no_report, arguments_.genbank ? entry.files : std::vector<std::string>()});
    if (data.found_genes) write_gene_files(folder, data.genome, *data.found_genes);
    folder.commit();
    return summary_lines(data.genome, catalog);
  }

  void parse_list(std::span<const GenomeEntry> entries) const {
    std::vector<Notes> notes(entries.size());
    std::vector<std::string> faults(entries.size());
    {
      Progress progress("parsing genomes", entries.size());
      parallel_for(entries.size(), [&](std::size_t k) {
        try {
          parse(entries[k], std::filesystem::path(arguments_.output) / entries[k].name, notes[k]);
        } catch (const std::exception& error) {
          faults[k] = explain(error);
        }
        progress.advance(entries[k].name);
      });
    }
    std::size_t failed = 0;
    for (std::size_t k = 0; k < entries.size(); ++k) {
      for (std::string& note : notes[k]) note.insert(0, entries[k].name + ": ");
      print_notes(notes[k]);
      fmt::print("{}: {}\n", entries[k].name, faults[k].empty() ? "done" : "failed: " + faults[k]);
      failed += faults[k].empty() ? 0 : 1;
    }
    if (failed > 0) throw Error("{} of {} genomes failed", failed, entries.size());
  }

 private:
  const Arguments& arguments_;
  Model model_;
  CompiledGrammar compiled_;
  std::vector<Proteome> relatives_;
};

void run(const Arguments& arguments) {
  if (arguments.list.empty() && arguments.genome.files.empty()) {
    throw Error("give the genome's files, or --genomes LIST");
  }
  if (!arguments.list.empty()) {
    std::vector<GenomeEntry> entries = read_genome_list(arguments.list);
    if (arguments.print_jobs) return fmt::print("{}", jobs_as_json(entries));
    for (GenomeEntry& entry : entries) {
      entry.related = arguments.genome.related;
      entry.gene_model = arguments.genome.gene_model;
      entry.genetic_code = arguments.genome.genetic_code;
    }
    return (arguments.relate ? Job(arguments, entries) : Job(arguments)).parse_list(entries);
  }
  const Job job(arguments);
  Notes notes;
  const std::string summary = job.parse(arguments.genome, arguments.output, notes);
  print_notes(notes);
  fmt::print("{}The catalog is in {}\n", summary, arguments.output);
}

}  // namespace

void add_parse_command(Command program) {
  Command command = program.subcommand(
      "parse", "Parse a genome into a catalog of operons, promoters and terminators",
      "cistron parse genome.fna.gz genes.gff3.gz -o catalog");
  Arguments& arguments = command.runs(run);
  const std::vector<Option> single =
      add_genome_arguments(command, arguments.genome, "Elements that the catalog must contain");
  Option list = command.option("--genomes", arguments.list,
                               "A table of genomes, each parsed into its own folder");
  Option relate = command.flag("--relate", arguments.relate,
                               "Use the table's genomes as each other's relatives");
  command
      .flag("--print-jobs", arguments.print_jobs,
            "Parse nothing, but print the table's genomes as JSON")
      .needs(list);
  for (const Option option : single) {
    list.excludes(option);
    relate.excludes(option);
  }
  command.option("-o,--output", arguments.output, "The catalog's folder").required();
  command.option("--model", arguments.model, "A model file, or default, ecoli or bsubtilis");
  command.option("--gene-model", arguments.genome.gene_model,
                 "For a genome without genes: a model from train --orfs");
  command
      .option("--genetic-code", arguments.genome.genetic_code,
              "For a genome without genes; 0 chooses it")
      .one_of({"0", "11", "4", "25"});
  command.option("--min-probability", arguments.options.min_probability, "Of a listed site")
      .range(0, 1);
  command.flag("--adapt,!--no-adapt", arguments.adapt, "Tune the model to this genome first");
  command.flag("--no-report", arguments.no_report, "Leave out report.html");
  command.flag("--genbank", arguments.genbank,
               "Also write the input GenBank with the catalog added");
  command.threaded();
}

}  // namespace cistron::cli

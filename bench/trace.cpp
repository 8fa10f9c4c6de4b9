// Opening a million rows, beside the least that a reader could do: for CSV, reading the file and converting its
// numbers; for JSON Lines, nlohmann/json's parser with nothing done with the values.
#include <fmt/core.h>

#include <charconv>
#include <filesystem>
#include <fstream>
#include <nlohmann/json.hpp>

#include "feelforce/recorder.hpp"
#include "timing.hpp"
#include "trace/trace_file.hpp"

namespace feelforce {
namespace {

constexpr int agents = 500;
constexpr int frames = 2000;

void write_traces(const std::string& stem) {
  OutputFile least(stem + "least.csv");
  OutputFile european(stem + "by-agent.csv");
  OutputFile ours(stem + "standard.csv");
  TraceRecorder recorder(stem + "recorder.jsonl");
  least.write("time,id,x,y\n");
  european.write("time;id;x;y\n");
  Random random(1);
  for (int row = 0; row < agents * frames; ++row) {
    const int frame = row / agents;
    const Vec at = 50.0 * random.direction(2);
    least.write(fmt::format("{:.4f},agent {},{:.4f},{:.4f}\n", frame / 60.0, row % agents, at.x, at.y));
    recorder.agent(frame / 60.0, row % agents, at).velocity(random.direction(2));
    std::string line = fmt::format("{:.4f};agent {};{:.4f};{:.4f}\n", row % frames / 60.0, row / frames, at.x, at.y);
    std::ranges::replace(line, '.', ',');
    european.write(line);
  }
  recorder.flush();
  const auto trace = TraceFile(stem + "recorder.jsonl").read();
  ours.write(trace->standard_header());
  for (int frame = 0; frame < frames; ++frame) trace->write_rows(ours, frame);
}

double sum_of_cells(const std::string& file) {
  std::ifstream stream(file);
  double sum = 0;
  for (std::string line; std::getline(stream, line);) {
    for (std::size_t at = 0; at < line.size(); ++at) {
      double number = 0;
      at = static_cast<std::size_t>(std::from_chars(&line[at], line.data() + line.size(), number).ptr - line.data());
      sum += number;
    }
  }
  return sum;
}

double count_of_objects(const std::string& file) {
  std::ifstream stream(file);
  double count = 0;
  for (std::string line; std::getline(stream, line);) count += nlohmann::json::accept(line) ? 1 : 0;
  return count;
}

void compare(const std::string& stem, const std::string& name) {
  const bool is_json = name.ends_with(".jsonl");
  const std::string file = stem + name;
  int rows = 0;
  volatile double kept = 0;
  const auto seconds = time_in_turn({[&] { rows = TraceFile(file).read()->row_count(); },
                                     [&] { kept = is_json ? count_of_objects(file) : sum_of_cells(file); }},
                                    3);
  fmt::print("{:<15} {} rows, {:>3} MB: {:.2f} s, {:.2f} × {}\n", name, rows,
             std::filesystem::file_size(file) / 1'000'000, seconds[0], seconds[0] / seconds[1],
             is_json ? "nlohmann::json::accept" : "getline and from_chars");
}

}  // namespace
}  // namespace feelforce

int main() try {
  const std::string stem = (std::filesystem::temp_directory_path() / "feelforce-bench-").string();
  feelforce::write_traces(stem);
  for (const char* name : {"least.csv", "by-agent.csv", "standard.csv", "recorder.jsonl"}) {
    feelforce::compare(stem, name);
    std::filesystem::remove(stem + name);
  }
} catch (const std::exception& error) {
  std::fputs(error.what(), stderr);
  return 1;
}

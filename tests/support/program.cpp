#include "support/program.hpp"

#include <fstream>
#include <random>
#include <sstream>

namespace feelforce {

namespace fs = std::filesystem;

Folder::Folder() {
  std::random_device random;
  do {
    path_ = fs::temp_directory_path() / ("feelforce-test-" + std::to_string(random()));
  } while (!fs::create_directory(path_));
}

Folder::~Folder() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

void Folder::write(const std::string& name, const std::string& bytes) const {
  std::ofstream(path_ / name, std::ios::binary) << bytes;
}

std::string Folder::read(const std::string& name) const { return file_bytes(path_ / name); }

std::string file_bytes(const fs::path& file) {
  std::ostringstream bytes;
  bytes << std::ifstream(file, std::ios::binary).rdbuf();
  return bytes.str();
}

std::vector<std::string> split(const std::string& text, char separator) {
  std::vector<std::string> parts;
  std::istringstream stream(text);
  for (std::string part; std::getline(stream, part, separator);) parts.push_back(part);
  return parts;
}

std::vector<CsvRow> csv_rows(const std::string& text) {
  const std::vector<std::string> lines = split(text, '\n');
  const std::vector<std::string> names = split(lines.empty() ? "" : lines[0], ',');
  std::vector<CsvRow> rows;
  for (std::size_t line = 1; line < lines.size(); ++line) {
    std::vector<std::string> cells = split(lines[line], ',');
    cells.resize(names.size());
    CsvRow& row = rows.emplace_back();
    for (std::size_t k = 0; k < names.size(); ++k) row[names[k]] = cells[k];
  }
  return rows;
}

}  // namespace feelforce

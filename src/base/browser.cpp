#include "base/browser.hpp"

#include "base/browser_page.hpp"

namespace feelforce::browser {

std::string page_address() { return page().call<std::string>("address"); }

void download(const std::filesystem::path& file) {
  page()["files"].call<void>("download", std::filesystem::absolute(file).string());
}

void download_once(const std::filesystem::path& file) {
  page()["files"].call<void>("downloadOnce", std::filesystem::absolute(file).string());
}

}  // namespace feelforce::browser

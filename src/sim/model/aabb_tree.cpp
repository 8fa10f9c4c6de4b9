#include "sim/model/aabb_tree.hpp"

#include <algorithm>

namespace feelforce {

void AabbTree::build(const Column<Aabb>& boxes) {
  nodes_.set_count(2 * boxes.count() - 1);
  leaf_of_.set_count(boxes.count());
  centres_.set_count(boxes.count());
  for (int item = 0; item < boxes.count(); ++item) {
    const Vec centre = (glm::clamp(boxes[item].low, -1e30, 1e30) + glm::clamp(boxes[item].high, -1e30, 1e30)) / 2.0;
    centres_[item] = {{static_cast<float>(centre.x), static_cast<float>(centre.y), static_cast<float>(centre.z)}, item};
  }
  split(boxes, centres_, 0);
}

/// Halves the items across their longest side. Halving by count keeps the depth at log n wherever they lie.
void AabbTree::split(const Column<Aabb>& boxes, std::span<Centre> centres, int at) {
  if (centres.size() == 1) {
    nodes_[at] = {boxes[centres[0].item], at + 1, centres[0].item};
    leaf_of_[centres[0].item] = at;
    return;
  }
  std::array<float, 3> low = centres[0].at;
  std::array<float, 3> high = low;
  for (const Centre& centre : centres) {
    for (std::size_t k = 0; k < 3; ++k) {
      low[k] = std::min(low[k], centre.at[k]);
      high[k] = std::max(high[k], centre.at[k]);
    }
  }
  std::size_t axis = high[1] - low[1] > high[0] - low[0] ? 1 : 0;
  if (high[2] - low[2] > high[axis] - low[axis]) axis = 2;

  const std::size_t half = centres.size() / 2;
  std::nth_element(centres.begin(), centres.begin() + static_cast<std::ptrdiff_t>(half), centres.end(),
                   [axis](const Centre& a, const Centre& b) { return a.at[axis] < b.at[axis]; });
  const int second = at + 2 * static_cast<int>(half);
  split(boxes, centres.first(half), at + 1);
  split(boxes, centres.subspan(half), second);
  nodes_[at] = {nodes_[at + 1].box.with(nodes_[second].box), nodes_[second].skip,
                std::max(nodes_[at + 1].greatest, nodes_[second].greatest)};
}

void AabbTree::grow(int item, const Aabb& box) {
  for (int at = 0;;) {
    nodes_[at].box = nodes_[at].box.with(box);
    if (at == leaf_of_[item]) return;
    const int second = nodes_[at + 1].skip;
    at = leaf_of_[item] < second ? at + 1 : second;
  }
}

}  // namespace feelforce

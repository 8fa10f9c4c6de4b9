// Gathers a step's impulses into the state's list of contacts.
#pragma once

#include "sim/contacts/joint.hpp"

namespace feelforce {

class Ledger {
 public:
  void begin(const Bounds& world);
  /// Notes a touch, and returns it for its impulses to be filled in.
  Contact& note(const Encounters& encounters, Pair& pair, int feature, const Vec& point, const Vec& normal);
  /// Notes the impulses at one point of a joint, with a's centre where it is at time `t`.
  Contact& note(const Encounters& encounters, Pair& pair, const Joint& joint, const Joint::Point& point, double t);
  /// Sorts the notes into `contacts`, and adds up those of one point.
  void write(std::vector<Contact>& contacts);

 private:
  struct Key {
    std::uint64_t ids;
    std::int64_t wall;
    int feature;
    int note;
  };

  const Bounds* world_ = nullptr;
  Column<Contact> notes_;
  std::vector<Key> keys_;
  std::vector<std::uint64_t> by_b_;
};

}  // namespace feelforce

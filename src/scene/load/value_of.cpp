#include "scene/load/value_of.hpp"

#include <fmt/format.h>

namespace feelforce {
namespace {

struct ParamWriter {
  const Param& param;
  int dimensions;

  Value operator()(const double* field) const {
    return *field == unlimited ? Value::of_text("none") : Value::of_number(*field);
  }
  Value operator()(const std::int64_t* field) const { return Value::of_number(static_cast<double>(*field)); }
  Value operator()(const bool* field) const { return Value::of_flag(*field); }
  Value operator()(const std::string* field) const { return Value::of_text(*field); }
  Value operator()(const KindSet* field) const { return Value::of_text(field->name); }
  Value operator()(const PathName* field) const { return Value::of_text(field->name); }

  Value operator()(const EnumField& field) const {
    return Value::of_text(param.choices[static_cast<std::size_t>(field.get(field.field))]);
  }

  Value operator()(const Vec* field) const {
    if (param.type != ParamType::vector && dimensions == 2) return Value::of_number(field->z);
    return Value::of_vector(*field, dimensions);
  }

  Value operator()(const Quat* field) const {
    return Value::of_list({Value::of_number(field->w), Value::of_number(field->x), Value::of_number(field->y),
                           Value::of_number(field->z)});
  }

  Value operator()(const std::vector<Vec>* field) const {
    Value points = Value::of_list();
    for (const Vec& point : *field) points.items.push_back(Value::of_vector(point, dimensions));
    return points;
  }

  Value operator()(const std::vector<std::string>* field) const {
    if (field->empty()) return {};  // The key is left out. An empty list would read as "in no state".
    Value names = Value::of_list();
    for (const std::string& name : *field) names.items.push_back(Value::of_text(name));
    return names;
  }

  Value operator()(const Colour* field) const {
    return Value::of_text(field->rgb == Colour::automatic ? "auto" : fmt::format("#{:06x}", field->rgb));
  }

  Value operator()(const Target* field) const {
    if (field->type == Target::Type::point) return Value::of_vector(field->point, dimensions);
    if (field->type != Target::Type::nearest) return Value::of_text(field->name);
    Value nearest = Value::of_table();
    nearest.set("nearest", Value::of_text(field->name));
    return nearest;
  }
};

}  // namespace

Value value_of(const Param& param, int dimensions) { return std::visit(ParamWriter{param, dimensions}, param.field); }

}  // namespace feelforce

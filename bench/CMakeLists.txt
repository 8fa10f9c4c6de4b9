# Each benchmark times feelforce beside a peer or a baseline in one run. docs/performance.md has the commands.
function(feelforce_bench name)
  add_executable(bench_${name} ${name}.cpp)
  feelforce_settings(bench_${name})
  target_link_libraries(bench_${name} PRIVATE feelforce_run ${ARGN})
  set_target_properties(bench_${name} PROPERTIES UNITY_BUILD OFF RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
endfunction()
feelforce_bench(trace feelforce_diagnostics feelforce::recorder nlohmann_json::nlohmann_json)
feelforce_bench(scripts)
feelforce_bench(edits)
feelforce_bench(seek feelforce_diagnostics)
feelforce_bench(growth feelforce_diagnostics)

find_package(box2d REQUIRED)
feelforce_bench(contacts box2d::box2d)

find_package(PkgConfig REQUIRED)
pkg_check_modules(bullet REQUIRED IMPORTED_TARGET bullet)
feelforce_bench(bodies PkgConfig::bullet)

feelforce_bench(crowds recast::DetourCrowd recast::Detour recast::Recast)
feelforce_bench(springs Boost::headers)
feelforce_bench(findings feelforce_diagnostics)

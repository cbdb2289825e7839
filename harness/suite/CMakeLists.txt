add_library(texcoord_suite STATIC
  case.cpp case_context.cpp case_runner.cpp catalogue.cpp engine.cpp explore.cpp findings.cpp investigation.cpp
  prober.cpp sandbox.cpp searcher.cpp tally.cpp)
target_link_libraries(texcoord_suite PUBLIC texcoord_search texcoord_reports)

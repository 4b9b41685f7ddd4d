## The suite's topics, one a line. Another fragment can add its own with the same `+=`.
tests_suite_suite_SOURCES += tests/suite/writes.c

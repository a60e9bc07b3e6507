# The benchmark, and the program that ranks and compares its results.
RESULTS_OBJECTS := $(call objects,bench/results.c bench/ranking.c)

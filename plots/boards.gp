# The ranking on each file given to `make bench BOARD=`.
load "parts/dots.gp"

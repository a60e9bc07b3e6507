# The ranking on game-size boards: single calls above, batches below.
load "parts/dots.gp"

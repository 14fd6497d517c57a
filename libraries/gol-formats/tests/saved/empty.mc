[M2] (gol) level 0
#R B3/S23

[M2] (gol) level 4
#R B3/S23
4 0 0 0 0

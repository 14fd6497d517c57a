[M2] (gol)
#R B36/S23:T40,30
#G 12
#N Glider
#O Richard K. Guy
#C The smallest spaceship.
$$$$$$....*$.....*$
...***$
4 0 1 0 2
5 0 3 0 0
6 0 4 0 0
7 0 0 5 0

[M2] (gol) level 7
#R Drift
#| @RULE Drift
#| @TABLE
#| n_states:3
#| neighborhood:oneDimensional
#| symmetries:none
#| 0,2,0,2
#| 2,0,0,0
#| @COLORS
#| 2 10 20 30
1 0 0 2 0
1 0 0 1 0
2 0 0 1 2
3 0 0 3 0
4 0 0 4 0
5 0 0 5 0
6 0 0 6 0
7 0 7 0 0

name(oska).
version('2.0.0').
title('The game of Oska: rules, search, a solver, and textbook search algorithms').
keywords([game, minimax, 'alpha-beta', teaching]).

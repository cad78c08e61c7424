name = Trails
about = Ride, leave a wall of light, and box your rival in.
help =
    You never stop, and every cell that you pass becomes a wall. Whoever hits a wall or the edge loses the round.

    If both crash at once, nobody scores.
mode-duel = Duel
stat-distance = Distance
option-rounds = Rounds to win
option-pace = Pace
option-pace-calm = Calm
option-pace-brisk = Brisk
option-pace-wild = Wild
round = Round { $number }

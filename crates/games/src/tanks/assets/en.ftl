name = Tanks
about = Hold out against waves together, or fight each other.
help =
    Your barrel points the way you last drove. Hold Fire to go on firing. Super fire sends eight at once, then recharges.

    Steel stops everything. Bricks fall after two hits, and each wave rebuilds them. Shells fly over water. The circling health pack repairs you fully.

    Waves: survive all twenty. The team shares its spare tanks, and clearing a wave in time brings back anyone who is out. Clearing a boss wave earns a spare. Quick kills multiply your points. Every five waves bring a new arena and a checkpoint, good for one more try.

    Versus: everyone has five tanks, and the last player standing wins. In overtime all health drains away.

    Rounds: one hit kills, in a new maze each time. Shells bounce and can kill you too, and only three of yours fly at once. The Mine button lays a mine. Crates hold better weapons. Late in a round, a storm closes in.
mode-waves = Waves
mode-waves-note = Hold out together through twenty waves of tanks.
mode-versus = Versus
mode-versus-note = Five tanks each. The last player standing wins.
mode-rounds = Rounds
mode-rounds-note = Short rounds in a maze. Shells bounce, and one hit kills.
map-fort = Fort
map-river = River
map-maze = Maze
button-left = Left
button-right = Right
button-up = Up
button-down = Down
button-fire = Fire
button-super_fire = Super fire
button-super_fire-in-rounds = Mine
stat-kills = Kills
stat-deaths = Tanks lost
stat-shots = Shots
stat-wave = Wave
stat-rounds = Rounds won
stat-ricochets = Bank shots
checkpoint = Checkpoint: wave { $number }
second-try = One more try
first-to = First to { $wins }
round-won = Round to { $name }
round-drawn = Nobody is left
shell = Shell
scatter = Scatter
rail = Rail
seeker = Seeker
wave = Wave { $number }
cleared = Cleared! +{ $points }
victory = Victory!
overtime = Overtime
enemies = Enemies
spares = Spares
chain = Chain x{ $multiple }
repaired = Repaired
super = Super
out = Out
you = You

option-wave = First wave
option-teams = Two teams
option-time_limit-value = { $value } s
option-time_limit-note = After the time limit, everybody's health drains.
option-wins = Rounds to win

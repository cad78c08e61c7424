name = Blocks
about = Stack falling pieces, clear lines and bury your rivals.
help =
    Move and turn the falling pieces to fill whole rows, which then clear. You are out when the stack reaches the top.

    Clearing 2, 3 or 4 rows at once sends 1, 2 or 4 rows of garbage to a rival. T-spins, combos, back-to-back quads or spins, and an empty board send more.

    Garbage waits in the red meter and rises when you place a piece without clearing. Your own attacks cancel it first.

    Hold keeps one piece for later. Classic rules have one preview and one way to turn, and no hold, ghost or spins.

    In Versus the last one standing wins. Marathon speeds up until you fall, Sprint times 40 lines, and Ultra scores two minutes.

mode-versus = Versus
mode-marathon = Marathon
mode-sprint = Sprint
mode-ultra = Ultra
rules-modern = Modern
rules-classic = Classic

button-left = Left
button-right = Right
button-soft_drop = Soft drop
button-hard_drop = Hard drop
button-clockwise = Turn right
button-anticlockwise = Turn left
button-half_turn = Half turn
button-hold = Hold

stat-time_ms = Time
stat-pieces = Pieces
stat-lines = Lines
stat-attack = Attack
stat-received = Garbage taken
stat-quads = Quads
stat-spins = Spins
stat-best_combo = Best combo
stat-level = Level
stat-stack_height = Stack height
stat-pieces_per_second = Pieces a second
stat-attack_per_minute = Attack a minute
stat-keys_per_piece = Keys a piece

short-lines = Lines
short-level = Level
short-pieces_per_second = Pieces/s
short-attack_per_minute = Attack/m
short-keys_per_piece = Keys/pc

hold = Hold
next = Next
lines = { $lines ->
    [1] Single
    [2] Double
    [3] Triple
   *[4] Quad
}
spin = T-spin
mini-spin = Mini spin
back-to-back = B2B
combo = Combo { $count }
perfect = All clear
level-up = Level up
out = Out
finished = Finish

option-previews = Previews
option-das = Delay (DAS)
option-das-note = The wait before a held direction repeats.
option-arr = Repeat (ARR)
option-arr-note = The time between repeats.
option-soft_drop = Soft drop
option-soft_drop-note = How many times faster than gravity.
option-soft_drop-value = ×{ $value }
option-soft_drop-instant = Instant

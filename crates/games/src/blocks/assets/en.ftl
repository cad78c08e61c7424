name = Blocks
about = Stack falling pieces, clear lines and bury your rivals.
help =
    Move and turn the falling pieces to fill whole rows, which then clear. You are out when the stack reaches the top.

    Clearing 2, 3 or 4 rows at once sends 1, 2 or 4 rows of garbage to a rival. T-spins, combos, a streak of quads or spins (also called back-to-back), and an empty board send more.

    Garbage waits in the red meter and rises when you place a piece without clearing. Your own attacks cancel it first.

    League rules also count a spin of any piece that is stuck, and combos multiply. From a streak of four a surge charges, which goes when the streak breaks.

    Hold keeps one piece for later. Classic rules have one preview and one way to turn, and no hold, ghost or spins.

    In Versus the last one standing wins. Marathon speeds up until you fall, Sprint times 40 lines, and Ultra scores two minutes.

    Royale is for up to 99. Aim at random, at your attackers, at the highest stack or at the most badges, or pick a board. Knock-outs earn badges, which add up to 100% to your attacks, and you hit harder while several aim at you.

    Zen never ends, and has undo, redo and hints. Cheese times how fast you dig, and Survival raises a row each second. Finesse has you place 100 pieces, each again if it took more keys than it needed.

mode-versus = Versus
mode-versus-note = Clear lines to bury your rivals. The last one standing wins.
mode-royale = Royale
mode-royale-note = Up to 99 at once. Choose your targets, and be the last one in.
mode-marathon = Marathon
mode-marathon-note = Play for points while the pieces fall ever faster.
mode-sprint = Sprint
mode-sprint-note = Clear 40 lines as fast as you can.
mode-ultra = Ultra
mode-ultra-note = Score all that you can in two minutes.
mode-zen = Zen
mode-zen-note = No clock and no end, with undo and hints.
mode-cheese = Cheese
mode-cheese-note = Dig down through rows of garbage, against the clock.
mode-survival = Survival
mode-survival-note = The floor rises every second. Last as long as you can.
mode-finesse = Finesse
mode-finesse-note = Place 100 pieces, each with the fewest keys.
rules-modern = Modern
rules-modern-note = Hold, five previews and T-spins, as in most games today.
rules-classic = Classic
rules-classic-note = One preview and one way to turn. No hold, ghost or spins.
rules-league = League
rules-league-note = For competition: any piece can spin, and combos multiply.

button-left = Left
button-right = Right
button-soft_drop = Soft drop
button-hard_drop = Hard drop
button-clockwise = Turn right
button-anticlockwise = Turn left
button-half_turn = Half turn
button-hold = Hold
button-next_aim = Change aim
button-previous_target = Previous board
button-next_target = Next board

stat-place = Place
stat-entrants = Out of
stat-entrants-note = How many players, or teams, began the match.
stat-knock_outs = Knock-outs
stat-knock_outs-note = Rivals who went out with your attack the last to reach them.
stat-badges = Badges
stat-badges-note = Knock-outs earn them. Each adds 25% to your attacks.
stat-time_ms = Time
stat-survived_ms = Survived
stat-finesse = Finesse, %
stat-finesse-note = The share of pieces that you placed with the fewest keys.
stat-finesse_faults = Finesse faults
stat-finesse_faults-note = Key presses beyond the fewest that your pieces needed.
stat-pieces = Pieces
stat-lines = Lines
stat-attack = Attack
stat-attack-note = Rows of garbage that your clears made.
stat-received = Garbage taken
stat-received-note = Rows of garbage that rose on your board.
stat-quads = Quads
stat-quads-note = Clears of four lines at once.
stat-spins = Spins
stat-spins-note = Pieces that you turned into a tight spot, as in a T-spin.
stat-best_combo = Best combo
stat-best_combo-note = The longest run of clears, one piece after another.
stat-level = Level
stat-level-note = The higher it is, the faster pieces fall.
stat-stack_height = Stack height
stat-stack_height-note = How many rows high your stack stands.
stat-pieces_per_second = Pieces a second
stat-pieces_per_second-note = How fast you place pieces. Also called PPS.
stat-attack_per_minute = Attack a minute
stat-attack_per_minute-note = Rows of garbage that you make in a minute. Also called APM.
stat-keys_per_piece = Keys a piece
stat-keys_per_piece-note = Key presses for each piece. Fewer is better.
stat-attack_per_piece = Attack a piece
stat-attack_per_piece-note = Rows of garbage that you make with each piece. Also called APP.
stat-vs_score = VS score
stat-vs_score-note = Attack plus garbage cleared, for each 100 seconds.
stat-garbage_cleared = Garbage cleared
stat-garbage_cleared-note = Rows of garbage that you dug out of your own board.
stat-cancelled = Garbage blocked
stat-cancelled-note = Rows of garbage that your attacks stopped before they rose.
stat-surges = Surges
stat-surges-note = Bursts of garbage, sent when a long streak of quads or spins ends.
stat-lines_10_ms = 10 lines
stat-lines_20_ms = 20 lines
stat-lines_30_ms = 30 lines

figure-streak = Quad/spin streak
figure-vs_score = Attack + digging
figure-finesse_faults = Extra keys
short-streak = Streak
short-vs_score = Atk+dig
short-finesse_faults = Extra
short-garbage_cleared = Cleared
short-pieces_per_second = Pieces/s
short-attack_per_minute = Atk/min
short-attack_per_piece = Atk/pc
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
back-to-back = Streak
combo = Combo { $count }
perfect = All clear
surge = Surge { $lines }
level-up = Level up
out = Out
finished = Finish
place = Place { $place }
knock-out = Knock-out!
seats-left = { $count } left
knock-outs = Knock-outs { $count }
knock-outs-short = KO { $count }
attackers = Attackers { $count }
attackers-short = Foes { $count }
team-plays-on = Team is in
pick-to-watch = Pick a board
aim-random = Random
aim-attackers = Attackers
aim-knock_outs = K.O.s
aim-badges = Badges
aim-picked = Picked
to-left-wall = Hold left
to-right-wall = Hold right

option-previews = Previews
option-bot_pace = Pace of bots
option-bot_pace-value = { $value } a second
option-bot_pace-by_level = By level
option-lines = Lines
option-garbage_timer = Garbage every
option-garbage_timer-value = { $value } s
option-garbage_timer-off = Never
option-hold = Hold
option-gravity = Gravity
option-gravity-value = { $value }%
option-lock_delay = Lock delay
option-lock_delay-value = { $value } frames
option-randomiser = Randomiser
option-randomiser-bags = Bags of 7
option-randomiser-random = Random
option-randomiser-few_repeats = Few repeats
option-spins = Spins
option-spins-usual = As the rules
option-spins-none = None
option-spins-t = T only
option-spins-all = All pieces
option-teams = Teams
option-teams-off = Off
option-targeting = Targeting
option-targeting-in_turn = In turn
option-targeting-random = Random
option-targeting-payback = Payback
option-targeting-knock_out = Highest stack
option-same_pieces = Same pieces
option-garbage = Garbage
option-garbage-value = { $value }%
option-garbage_cap = Garbage cap
option-messiness = Messiness
option-messiness-value = { $value }%
option-handicap_1-note = A handicap takes that share off the seat's attack.
option-handicap_1 = Handicap, seat 1
option-handicap_1-value = { $value }%
option-handicap_2 = Handicap, seat 2
option-handicap_2-value = { $value }%
option-handicap_3 = Handicap, seat 3
option-handicap_3-value = { $value }%
option-handicap_4 = Handicap, seat 4
option-handicap_4-value = { $value }%
option-handicap_5 = Handicap, seat 5
option-handicap_5-value = { $value }%
option-handicap_6 = Handicap, seat 6
option-handicap_6-value = { $value }%
option-handicap_7 = Handicap, seat 7
option-handicap_7-value = { $value }%
option-handicap_8 = Handicap, seat 8
option-handicap_8-value = { $value }%
option-das = Delay (DAS)
option-das-note = The wait before a held direction repeats.
option-arr = Repeat (ARR)
option-arr-note = The time between repeats.
option-soft_drop = Soft drop
option-soft_drop-note = How many times faster than gravity.
option-soft_drop-value = ×{ $value }
option-soft_drop-instant = Instant
option-dcd = Cut (DCD)
option-dcd-note = After a turn or a new piece, a direction that is blocked or still charging waits this long.
option-dcd-zero = Off
option-cancel_das = Cancel DAS
option-cancel_das-note = Letting go of one direction empties the other's charge.
option-prefer_soft_drop = Prefer soft drop
option-prefer_soft_drop-note = With an instant soft drop held, a piece falls into a gap instead of passing it.
option-hard_drop_guard = Guard hard drop
option-hard_drop_guard-note = Hard drop is ignored for a moment after a piece locks by itself.
option-irs = Early turn (IRS)
option-irs-note = Turns a piece as it enters: by a tap in the countdown, or by a key that is down.
option-irs-tap = Tap
option-irs-hold = Key down
option-irs-off = Off
option-ihs = Early hold (IHS)
option-ihs-note = Holds a piece as it enters: by a tap in the countdown, or by a key that is down.
option-ihs-tap = Tap
option-ihs-hold = Key down
option-ihs-off = Off

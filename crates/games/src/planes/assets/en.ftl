name = Planes
about = Fly through eight stages, alone or with up to three friends.
help =
    Your fighter fires by itself. Only the dot at its centre can be hit. Hold Slow to slip between bullets.

    Glowing enemies drop a double shot or a bomb. A bomb clears the screen, hurts a boss, and shields you for a moment.

    You have three lives, and a boss closes each stage. Your score is the distance flown plus the points for your kills. The level is the stage you start at.

    A friend with no life left hangs from a parachute. Fly over it to bring them back. After each boss, everybody returns.
mode-campaign = Campaign
button-left = Left
button-right = Right
button-up = Up
button-down = Down
button-bomb = Bomb
button-slow = Slow
stat-kills = Kills
stat-distance = Distance
stat-stage = Stage
stage = Stage { $number }
warning = Boss ahead
victory = Victory!
kill-points = Kill points
lives = Lives
bombs = Bombs
double-shot = Double shot
out = Out

option-bombs = Bombs a life
stat-rescues = Rescues
bailed-out = Help!
revived = Back!
ending = The sky is clear
ending-note = The Citadel has fallen, and the squadron flies home into the dawn.
option-difficulty = Difficulty
option-difficulty-normal = Normal
option-difficulty-easy = Easy
option-difficulty-hard = Hard
option-ship = Ship
option-ship-kestrel = Kestrel
option-ship-heron = Heron
option-ship-wasp = Wasp
option-ship-note = Heron is slow and wide. Wasp is fast and hits hard, close up.

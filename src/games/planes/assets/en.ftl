name = Planes
about = Fly through eight stages, alone or with a friend.
help =
    Your fighter fires by itself. Only the dot at its centre can be hit. Hold Slow to slip between bullets.

    Glowing enemies drop a double shot or a bomb. A bomb clears the screen, hurts a boss, and shields you for a moment.

    You have three lives, and a boss closes each stage. Your score is the distance flown plus the points for your kills. The level is the stage you start at.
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

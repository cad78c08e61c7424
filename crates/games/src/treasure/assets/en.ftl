name = Treasure
about = Two teams of beetles dig, fight and haul treasure home.
help =
    Carry treasure to your team's base. The richer team wins after three minutes, or when no treasure is left. The more a thing is worth, the slower you walk with it. Shoot down glinting earth to free what it hides.

    A hit slows an enemy and knocks its load loose. Six hits leave a shell, the dearest treasure of all, and the beetle comes back at its base. Your base heals you.

    Eat instead of carrying: an apple heals, a chilli speeds you up, an acorn shields and a mushroom doubles your fire. Sprint too long and you are winded.

    You see only what is near, and a tornado hides whoever is under it from the other team.
mode-teams = Teams
map-garden = Garden
map-burrow = Burrow
button-left = Left
button-right = Right
button-up = Up
button-down = Down
button-sprint = Sprint
button-grab = Pick up, put down
button-fire = Fire
button-eat = Eat
stat-team_total = Team total
stat-deliveries = Deliveries
stat-shells = Shells
stat-kills = Kills
stat-deaths = Deaths
stat-hits = Hits
stat-walls_dug = Walls dug
stat-eaten = Eaten
goal = Carry treasure to your base. The richer team wins.
ladybirds = Ladybirds
stink-beetles = Stink beetles
apple = Apple
chilli = Chilli
acorn = Acorn
mushroom = Mushroom
coin = Coin
book = Book
gem = Gem
crown = Crown
shell = Shell
healed = Health
haste = Speed
shield = Shield
rapid-fire = Rapid fire
winded = Winded
hidden = Hidden
no-load = No load
back-in = Back in { $seconds }
left = { $count } left to bring home
hurry = { $seconds } seconds left

option-time_limit-value = { $value } s
option-respawn = Time out after a death
option-respawn-value = { $value } s
option-tornadoes = Tornadoes

name = 坦克
about = 并肩抵挡一波波敌军，或者互相较量。
help =
    炮管朝向最后行驶的方向。按住开火键可以连射。超级火力同时向八个方向开火，之后需要充能。

    钢墙挡住一切，砖墙中两弹即倒、每波重建，炮弹能飞过水面。绕圈的医疗包可以完全修复坦克。

    守关：撑过全部二十波。全队共用备用坦克，按时清空一波可让出局的队友归队，清空首领波可得一辆备用坦克。连续击毁，得分加倍。每五波更换场地并设下存档点，全灭后可从那里再试一次。

    对战：每人五辆坦克，坚持到最后者获胜。加时阶段所有人的生命会不断流失。

    回合：一击致命，每回合都是新迷宫。炮弹会反弹，也会打中自己，每人最多同时有三枚在飞。按地雷键可以布雷。箱子里有更强的武器。回合拖久了，风暴会向中心收拢。
mode-waves = 守关
mode-waves-note = 合力守住二十波坦克。
mode-versus = 对战
mode-versus-note = 每人五辆坦克，坚持到最后者获胜。
mode-rounds = 回合
mode-rounds-note = 迷宫中的短回合：炮弹会反弹，一击致命。
map-fort = 堡垒
map-river = 河流
map-maze = 迷宫
button-left = 左
button-right = 右
button-up = 上
button-down = 下
button-fire = 开火
button-super_fire = 超级火力
button-super_fire-in-rounds = 地雷
stat-kills = 击毁
stat-deaths = 损失坦克
stat-shots = 开火次数
stat-wave = 波次
wave = 第 { $number } 波
cleared = 全歼！+{ $points }
victory = 胜利！
overtime = 加时
enemies = 敌军
spares = 备用
chain = 连击 x{ $multiple }
repaired = 已修复
super = 超级
out = 出局
you = 你

option-wave = 起始波次
option-teams = 两队对战
option-time_limit-value = { $value } 秒
option-time_limit-note = 时间一到，所有人的生命值开始流失。
option-wins = 获胜回合数
stat-rounds = 赢得回合
stat-ricochets = 反弹击毁
checkpoint = 存档点：第 { $number } 波
second-try = 再试一次
first-to = 先赢 { $wins } 回合
round-won = { $name } 赢得本回合
round-drawn = 无人幸存
shell = 炮弹
scatter = 散弹
rail = 电磁炮
seeker = 追踪弹

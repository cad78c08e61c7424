name = 坦克
about = 并肩抵挡一波波敌军，或者互相较量。
help =
    炮管朝向最后行驶的方向。每按一次发射一枚炮弹。超级火力同时向八个方向开火，之后需要充能。

    钢墙挡住一切，砖墙中两弹即倒、每波重建，炮弹能飞过水面。绕圈的医疗包可以完全修复坦克。

    守关：撑过全部二十波。全队共用备用坦克，按时清空一波可让出局的队友归队，清空首领波可得一辆备用坦克。连续击毁，得分加倍。

    对战：每人五辆坦克，坚持到最后者获胜。加时阶段所有人的生命会不断流失。
mode-waves = 守关
mode-versus = 对战
map-fort = 堡垒
map-river = 河流
map-maze = 迷宫
button-left = 左
button-right = 右
button-up = 上
button-down = 下
button-fire = 开火
button-super_fire = 超级火力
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

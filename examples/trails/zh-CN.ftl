name = 光轨
about = 一路留下光墙，把对手困住。
help =
    你无法停下，经过的每一格都会变成墙。撞上墙或边界的一方输掉这一局。

    双方同时撞上则都不得分。
mode-duel = 对决
stat-distance = 距离
option-rounds = 获胜局数
option-pace = 速度
option-pace-calm = 慢
option-pace-brisk = 快
option-pace-wild = 飞快
round = 第 { $number } 局

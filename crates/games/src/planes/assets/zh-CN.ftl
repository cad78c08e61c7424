name = 飞机
about = 独自或与最多三位朋友一起飞越八个关卡。
help =
    战机会自动开火。只有机身中心的小点会被击中。按住“慢速”可以从弹幕间穿过。

    发光的敌机会掉落双发或炸弹。炸弹能清空屏幕、重创首领，并让你短暂无敌。

    你有三条命，每关最后有一个首领。得分是飞行距离加上击落得分。等级就是起始关卡。

    生命耗尽的队友会跳伞，飞过去就能把他救回来。每击败一个首领，所有人都会归队。
mode-campaign = 战役
button-left = 左
button-right = 右
button-up = 上
button-down = 下
button-bomb = 炸弹
button-slow = 慢速
stat-kills = 击落
stat-distance = 距离
stat-stage = 关卡
stage = 第 { $number } 关
warning = 首领来袭
victory = 胜利！
kill-points = 击落得分
lives = 生命
bombs = 炸弹
double-shot = 双发
out = 出局

option-bombs = 每条命的炸弹
stat-rescues = 救援
bailed-out = 救命！
revived = 归队！
ending = 天空恢复了平静
ending-note = 空中要塞已经坠落，中队迎着朝阳返航。
option-difficulty = 难度
option-difficulty-normal = 普通
option-difficulty-easy = 简单
option-difficulty-hard = 困难
option-ship = 战机
option-ship-kestrel = 红隼
option-ship-heron = 苍鹭
option-ship-wasp = 黄蜂
option-ship-note = 苍鹭较慢，火力面宽。黄蜂很快，近距离威力大。

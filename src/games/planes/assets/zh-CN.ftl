name = 飞机
about = 独自或与朋友一起飞越八个关卡。
help =
    战机会自动开火。只有机身中心的小点会被击中。按住“慢速”可以从弹幕间穿过。

    发光的敌机会掉落双发或炸弹。炸弹能清空屏幕、重创首领，并让你短暂无敌。

    你有三条命，每关最后有一个首领。得分是飞行距离加上击落得分。等级就是起始关卡。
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

name = 方块
about = 堆叠落下的方块，消除整行，压垮对手。
help =
    移动并旋转落下的方块，填满一整行即可消除。方块堆到顶部就会出局。

    一次消除 2、3、4 行，会向对手发送 1、2、4 行垃圾。T 旋、连击、连续的四消或 T 旋，以及全消，能发送更多。

    垃圾行先在红色槽中等待，当你放下方块却没有消行时升起。你的攻击会先抵消它们。

    暂存可以留下一个方块稍后再用。经典规则只有一个预览和一个旋转方向，没有暂存、落点影子和 T 旋。

    对战中坚持到最后的人获胜。马拉松会不断加速，竞速比拼消除 40 行的用时，限时赛比拼两分钟内的得分。

mode-versus = 对战
mode-marathon = 马拉松
mode-sprint = 竞速
mode-ultra = 限时赛
rules-modern = 现代
rules-classic = 经典

button-left = 左移
button-right = 右移
button-soft_drop = 软降
button-hard_drop = 硬降
button-clockwise = 右旋
button-anticlockwise = 左旋
button-half_turn = 转半圈
button-hold = 暂存

stat-time_ms = 时间
stat-pieces = 块数
stat-lines = 行数
stat-attack = 攻击
stat-received = 收到垃圾
stat-quads = 四消
stat-spins = T 旋
stat-best_combo = 最高连击
stat-level = 等级
stat-stack_height = 堆叠高度
stat-pieces_per_second = 每秒块数
stat-attack_per_minute = 每分钟攻击
stat-keys_per_piece = 每块按键

short-lines = 行数
short-level = 等级
short-pieces_per_second = 块/秒
short-attack_per_minute = 攻击/分
short-keys_per_piece = 按键/块

hold = 暂存
next = 下一个
lines = { $lines ->
    [1] 单消
    [2] 双消
    [3] 三消
   *[4] 四消
}
spin = T 旋
mini-spin = 迷你 T 旋
back-to-back = 背靠背
combo = { $count } 连击
perfect = 全消
level-up = 升级
out = 出局
finished = 完成

option-previews = 预览数
option-das = 延迟 (DAS)
option-das-note = 按住方向键后，等多久开始连续移动。
option-arr = 间隔 (ARR)
option-arr-note = 连续移动时，每格之间的时间。
option-soft_drop = 软降
option-soft_drop-note = 比自然下落快多少倍。
option-soft_drop-value = ×{ $value }
option-soft_drop-instant = 瞬间

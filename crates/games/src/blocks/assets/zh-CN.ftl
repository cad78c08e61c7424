name = 方块
about = 堆叠落下的方块，消除整行，压垮对手。
help =
    移动并旋转落下的方块，填满一整行即可消除。方块堆到顶部就会出局。

    一次消除 2、3、4 行，会向对手发送 1、2、4 行垃圾。T 旋、连击、连续大消（接连的四消或 T 旋，也叫背靠背），以及全消，能发送更多。

    垃圾行先在红色槽中等待，当你放下方块却没有消行时升起。你的攻击会先抵消它们。

    联赛规则下，任何卡住的方块都算旋转，连击会成倍增加攻击。第四次连续大消起开始蓄力，连锁中断时一并爆发。

    暂存可以留下一个方块稍后再用。经典规则只有一个预览和一个旋转方向，没有暂存、落点影子和 T 旋。

    对战中坚持到最后的人获胜。马拉松会不断加速，竞速比拼消除 40 行的用时，限时赛比拼两分钟内的得分。

    大逃杀最多 99 人。可以随机攻击、反击攻击者、瞄准堆得最高或徽章最多的人，也可以指定目标。击倒对手可得徽章，攻击最多增加 100%；被多人瞄准时，你的攻击更强。

    禅模式不会结束，可以撤销、重做和查看提示。挖掘比拼清除垃圾行的用时，生存每秒升起一行。极简操作要求放置 100 块，按键多于所需就要重放。

mode-versus = 对战
mode-versus-note = 消行给对手送垃圾，坚持到最后者获胜。
mode-royale = 大逃杀
mode-royale-note = 最多 99 人同场，选好目标，坚持到最后。
mode-marathon = 马拉松
mode-marathon-note = 方块越落越快，尽量多得分。
mode-sprint = 竞速
mode-sprint-note = 用最快的速度消除 40 行。
mode-ultra = 限时赛
mode-ultra-note = 两分钟内尽量多得分。
mode-zen = 禅
mode-zen-note = 不计时，无终点，可撤销，有提示。
mode-cheese = 挖掘
mode-cheese-note = 计时挖穿一行行垃圾。
mode-survival = 生存
mode-survival-note = 地板每秒上升一行，尽量坚持。
mode-finesse = 极简操作
mode-finesse-note = 用最少的按键放下 100 个方块。
rules-modern = 现代
rules-modern-note = 有暂存、五个预览和 T 旋，是当今常见的玩法。
rules-classic = 经典
rules-classic-note = 一个预览，单向旋转，没有暂存、影子和旋转奖励。
rules-league = 联赛
rules-league-note = 竞技规则：任何方块都能旋转得分，连击成倍增加攻击。

button-left = 左移
button-right = 右移
button-soft_drop = 软降
button-hard_drop = 硬降
button-clockwise = 右旋
button-anticlockwise = 左旋
button-half_turn = 转半圈
button-hold = 暂存
button-next_aim = 切换策略
button-previous_target = 上一个目标
button-next_target = 下一个目标

stat-place = 名次
stat-entrants = 参赛数
stat-entrants-note = 比赛开始时的玩家或队伍数。
stat-knock_outs = 击倒
stat-knock_outs-note = 最后受到你的攻击而出局的对手数。
stat-badges = 徽章
stat-badges-note = 击倒对手可得徽章，每枚使攻击增加 25%。
stat-time_ms = 时间
stat-survived_ms = 生存时间
stat-finesse = 极简率 %
stat-finesse-note = 用最少按键放下的方块所占的比例。
stat-finesse_faults = 多余操作
stat-finesse_faults-note = 比最少所需多按的次数。
stat-pieces = 块数
stat-lines = 行数
stat-attack = 攻击
stat-attack-note = 你消行产生的垃圾行数。
stat-received = 收到垃圾
stat-received-note = 在你的场地里升起的垃圾行数。
stat-quads = 四消
stat-quads-note = 一次消除四行的次数。
stat-spins = 旋转消除
stat-spins-note = 把方块旋入窄处的次数，例如 T 旋。
stat-best_combo = 最高连击
stat-best_combo-note = 一块接一块连续消行的最长纪录。
stat-level = 等级
stat-level-note = 等级越高，方块落得越快。
stat-stack_height = 堆叠高度
stat-stack_height-note = 你的方块堆有多少行高。
stat-pieces_per_second = 每秒块数
stat-pieces_per_second-note = 放置方块的速度，也叫 PPS。
stat-attack_per_minute = 每分钟攻击
stat-attack_per_minute-note = 每分钟产生的垃圾行数，也叫 APM。
stat-keys_per_piece = 每块按键
stat-keys_per_piece-note = 每块平均按键次数，越少越好。
stat-attack_per_piece = 每块攻击
stat-attack_per_piece-note = 每块平均产生的垃圾行数，也叫 APP。
stat-vs_score = VS 分
stat-vs_score-note = 每 100 秒的攻击与挖掘行数之和。
stat-garbage_cleared = 挖掘行数
stat-garbage_cleared-note = 从自己场地里消掉的垃圾行数。
stat-cancelled = 抵消行数
stat-cancelled-note = 垃圾行升起之前被你的攻击抵消的行数。
stat-surges = 爆发
stat-surges-note = 连续多次四消或旋转消除中断时，一并发出攻击的次数。
stat-lines_10_ms = 10 行
stat-lines_20_ms = 20 行
stat-lines_30_ms = 30 行

figure-streak = 连续大消
figure-vs_score = 攻击加挖掘
figure-finesse_faults = 多余按键
short-streak = 连续
short-vs_score = 攻+挖
short-finesse_faults = 多余
short-garbage_cleared = 挖掘
short-pieces_per_second = 块/秒
short-attack_per_minute = 攻/分
short-attack_per_piece = 攻/块
short-keys_per_piece = 键/块

hold = 暂存
next = 下一个
lines = { $lines ->
    [1] 单消
    [2] 双消
    [3] 三消
   *[4] 四消
}
spin = T 旋
mini-spin = 迷你旋转
back-to-back = 连续大消
combo = { $count } 连击
perfect = 全消
surge = 爆发 { $lines }
level-up = 升级
out = 出局
finished = 完成
place = 第 { $place } 名
knock-out = 击倒！
seats-left = 剩 { $count }
knock-outs = 击倒数 { $count }
knock-outs-short = 击倒{ $count }
attackers = 被 { $count } 人瞄准
attackers-short = 被瞄{ $count }
team-plays-on = 队友仍在场
pick-to-watch = 点选棋盘观战
aim-random = 随机
aim-attackers = 反击
aim-knock_outs = 补刀
aim-badges = 徽章
aim-picked = 指定
to-left-wall = 按住左移
to-right-wall = 按住右移

option-previews = 预览数
option-bot_pace = 电脑速度
option-bot_pace-value = 每秒 { $value } 块
option-bot_pace-by_level = 随等级
option-lines = 行数
option-garbage_timer = 垃圾行间隔
option-garbage_timer-value = { $value } 秒
option-garbage_timer-off = 无
option-hold = 暂存
option-gravity = 重力
option-gravity-value = { $value }%
option-lock_delay = 锁定延迟
option-lock_delay-value = { $value } 帧
option-randomiser = 出块方式
option-randomiser-bags = 七块一包
option-randomiser-random = 完全随机
option-randomiser-few_repeats = 少重复
option-spins = 旋转判定
option-spins-usual = 按规则
option-spins-none = 无
option-spins-t = 仅 T 块
option-spins-all = 所有方块
option-teams = 分队
option-teams-off = 关
option-targeting = 攻击目标
option-targeting-in_turn = 轮流
option-targeting-random = 随机
option-targeting-payback = 反击
option-targeting-knock_out = 堆得最高者
option-same_pieces = 相同序列
option-garbage = 垃圾倍率
option-garbage-value = { $value }%
option-garbage_cap = 单次垃圾上限
option-messiness = 垃圾混乱度
option-messiness-value = { $value }%
option-handicap_1-note = 让分会按此比例削弱该座位的攻击。
option-handicap_1 = 1 号位让分
option-handicap_1-value = { $value }%
option-handicap_2 = 2 号位让分
option-handicap_2-value = { $value }%
option-handicap_3 = 3 号位让分
option-handicap_3-value = { $value }%
option-handicap_4 = 4 号位让分
option-handicap_4-value = { $value }%
option-handicap_5 = 5 号位让分
option-handicap_5-value = { $value }%
option-handicap_6 = 6 号位让分
option-handicap_6-value = { $value }%
option-handicap_7 = 7 号位让分
option-handicap_7-value = { $value }%
option-handicap_8 = 8 号位让分
option-handicap_8-value = { $value }%
option-das = 延迟 (DAS)
option-das-note = 按住方向键后，等多久开始连续移动。
option-arr = 间隔 (ARR)
option-arr-note = 连续移动时，每格之间的时间。
option-soft_drop = 软降
option-soft_drop-note = 比自然下落快多少倍。
option-soft_drop-value = ×{ $value }
option-soft_drop-instant = 瞬间
option-dcd = 打断 (DCD)
option-dcd-note = 旋转或出新块后，被挡住或仍在蓄力的方向暂停这么久。
option-dcd-zero = 关
option-cancel_das = 换向清空 DAS
option-cancel_das-note = 松开一个方向时，清空另一个方向的蓄力。
option-prefer_soft_drop = 软降优先
option-prefer_soft_drop-note = 按住瞬间软降时，方块会落入缺口而不是滑过。
option-hard_drop_guard = 防误硬降
option-hard_drop_guard-note = 方块自动锁定后，短暂忽略硬降。
option-irs = 预旋转 (IRS)
option-irs-note = 方块出现时即旋转：在倒计时中点按，或一直按住。
option-irs-tap = 点按
option-irs-hold = 按住
option-irs-off = 关
option-ihs = 预暂存 (IHS)
option-ihs-note = 方块出现时即暂存：在倒计时中点按，或一直按住。
option-ihs-tap = 点按
option-ihs-hold = 按住
option-ihs-off = 关

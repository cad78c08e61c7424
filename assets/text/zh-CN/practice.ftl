
action-undo = 撤销
action-redo = 重做
action-hint = 提示
nothing-to-undo = 没有可撤销的步骤。
nothing-to-redo = 没有可重做的步骤。

study = 研究
edit-board = 在编辑器中打开此盘面
copy-board = 复制此盘面的 Fumen
copy-match = 复制整局的 Fumen

editor = 编辑器
editor-queue = 序列
editor-hold = 暂存
editor-nothing = 空
editor-no-piece = { $letter } 不是方块。请使用 I、O、T、S、Z、J、L。
editor-clear = 清空
editor-restore = 恢复
editor-page = 页
editor-gravity = 重力
editor-note = 用同一颜色再涂一次即可擦除。序列用完后照常发牌。从这里开始的对局不计入纪录。
editor-leave-ask = 丢弃这个局面？
editor-leave-note = 若要保留，请返回并按“复制”。
editor-leave = 丢弃
editor-keys = 在盘面上按 Enter 涂色，按 Page Up 和 Page Down 换色。

fumen-copied = 已复制为 Fumen。
fumen-foreign = 这不是 Fumen。请复制含有 v115@ 的完整文本或链接。
fumen-version = 此 Fumen 的版本是 { $version }。请在 Fumen 编辑器中打开，再复制为 115 版。
fumen-too-large = 此 Fumen 过大。上限为 1 MiB 和 20000 页。
fumen-cut-off = 此 Fumen 在第 { $page } 页被截断，请完整复制。
fumen-stray = 此 Fumen 含有不应出现的字符 { $sign }，请重新复制。
fumen-damaged = 此 Fumen 的第 { $page } 页已损坏，请重新复制。

review = 复盘
review-seat = 玩家
review-nothing = 没有放置任何方块
review-best = 最佳落点
review-sound = 稳妥的落点
review-turn = 第 { $number } 块，{ $time } · 损失 { $lines } 行
review-previous = ◀ 标记
review-next = 标记 ▶
review-accuracy = 准确率
review-turned = 转折点
review-retry = 重试
review-note = 红框是实际落点，数字是电脑的选择及其后续。重试（{ $key }）可从这里接着玩。
lapse-blunder = 严重失误
lapse-mistake = 失误
lapse-inaccuracy = 不够精确
lapse-missed_spin = 错过旋转
lapse-missed_clear = 错过消行
help-tools = 练习时，按 { $undo } 撤销，按 { $redo } 重做，按 { $hint } 查看提示。

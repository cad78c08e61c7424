
## 排队与锦标赛

game-night = 游戏之夜
format = 座位
format-fixed = 固定
format-fixed-note = 每人保留自己的座位。满座后，后来的人只能观战。
format-winner-stays = 胜者留下
format-winner-stays-note = 每局或每个系列赛结束后，输的人排到队尾。
format-rotate = 轮流上场
format-rotate-note = 每局或每个系列赛结束后，坐得最久的人排到队尾。
format-single = 单败淘汰
format-single-note = 最多 32 人的锦标赛。输掉一个系列赛即出局。
format-double = 双败淘汰
format-double-note = 最多 32 人的锦标赛。输掉两个系列赛才出局。
format-round-robin = 循环赛
format-round-robin-note = 最多 32 人的锦标赛，每两人都交手一次。
join-queue = 排队
leave-queue = 退出排队
queue-next = 下一个轮到你。
queue-place = 你排在第 { $place } 位。
queue-summary = { $format }。接下来：{ $names }
status-queued = 第 { $place } 位
status-entered = 已报名
your-turn = 轮到你了。
signed-up = 你已报名，等待房主抽签。
sign-up-summary = { $format }：已有 { $count } 人报名
make-draw = 抽签
bracket = 对阵表
round-plain = 第 { $round } 轮
round-upper = 胜者组 { $round }
round-lower = 败者组 { $round }
round-final = 决赛
round-reset = 决赛加赛
bye = 轮空
awarded = 胜
standings = 排名
standings-final = 最终排名
won-lost = { $won } 胜 { $lost } 负
award-title = 这一场判谁获胜？
award-note = 之后的场次如果因此换了人，就要重赛。
export-standings = 导出
export-lacks-replays = 导出的文件缺少 { $count } 个回放，名单见其中的 standings.txt。
exported = 已保存为 { $path }
not-exported = 无法保存：{ $cause }
end-tournament = 结束锦标赛
end-tournament-ask = 要结束锦标赛吗？
end-tournament-note = 如果不先导出，对阵表就会丢失。回放会保留。
refused-in-tournament = 座位由锦标赛安排。
refused-no-duel = 锦标赛需要两个座位的系列赛，且模式要能分出胜负。
refused-too-few-entrants = 锦标赛至少需要两名玩家。
refused-not-drawn = 还没有抽签。
refused-finished = 所有对局都已结束。

## 锁定、观战链接与直播

lock = 锁定房间
watch-link = 观战链接
public = 公开列出
broadcast = 直播
night-server-note = 锁定后新人无法进入。观战链接不能入座。直播不限观众人数。
night-no-server-note = 锁定后新人无法进入。要公开列出或直播，请在设置里填写服务器。
parted-locked = { $name } 因房间已锁定未能加入
parted-watch-only = { $name } 想用观战链接入座
closed-locked = 房主锁定了房间。请让房主解锁。
closed-watch-only = 这个链接只能观战。请选择“观战”，或向房主要邀请。
refused-watch-only = 观战链接不能入座。
share-broadcast = 复制直播链接
stream = 推流画面
stream-soon = 下一局即将开始
stream-way-out = 按返回或点一下即可退出推流画面。
broadcast-waiting = 正在等待直播的第一局…
closed-off-air = 直播已结束。
closed-no-broadcast = 无法获取直播：{ $cause }。请检查地址。
warning-broadcast = 直播受阻：{ $cause }。对局继续。
net-is-broadcast = 这是直播的地址，没有座位。请选择“观战”。

## 寻找房间

listed = 服务器上的房间
listed-asking = 正在询问服务器…
listed-none = 目前没有公开的房间。
listed-fault = 服务器没有给出列表：{ $cause }
listed-open = { $people }/{ $seats } 有空位
listed-queue = { $people }/{ $seats } 可排队
listed-playing = { $people }/{ $seats } 对局中
listed-full = { $people }/{ $seats } 已满
listed-ping = { $ms } 毫秒
any-game = 任意
quick-match = 快速匹配
quick-seeking = 正在寻找对手…
warning-listed = 房间未能列入服务器的列表：{ $cause }
net-needs-server = 公开房间和直播需要 Tandem 服务器。请在设置里填写。
net-not-for-two = 快速匹配需要能两人玩的游戏。
recent = 最近的房间
recent-note = 一人用原来的房间码开房，其他人在这里点选即可。
forget-recent = 清除记录
recent-not-saved = 无法保存最近的房间：{ $cause }
new-code = 新房间码
with-people = 一起玩的人：{ $names }

## The couch, the playlist and clips

couch = 本机玩家
couch-button = 本机玩家：{ $count }
couch-join = 按手柄上的按钮，或自己那半边键盘的按键，即可加入。
post-left = 键盘左侧
post-right = 键盘右侧
post-pad = 手柄 { $number }
numbered-player = 玩家 { $number }
player-name = 玩家 { $number }
player-team = 玩家 { $number } 队伍
in-playlist = 加入轮换
playlist = 轮换：{ $games }
clip = 剪辑
save-clip = 保存动图
clip-start = 起点
clip-length = 时长
clip-working = 正在生成 GIF…
viewer-clip = 把接下来几秒保存为 GIF 动图（C）

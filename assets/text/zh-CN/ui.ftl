## Widgets

back = 返回
ok = 确定
keypad-hint = Ⓐ 输入   Ⓧ 删除   Ⓨ 粘贴   Start 完成   Ⓑ 关闭
pad-plugged = 手柄已连接
pad-unplugged = 手柄已断开

## Main menu

tagline = 无需账号，无需服务器，打开就玩
playing-as = 当前玩家：{ $name }
rejoin = 重新加入
rejoin-hint = 回到之前的房间和你的座位
rejoin-room = 房间 { $room }
dismiss = 忽略
dismiss-hint = 不再提示这个房间
play = 开始游戏
play-hint = 单人、对战电脑，或最多四人同机
host = 创建房间
host-hint = 开一个房间，把链接发给朋友
join = 加入房间
join-hint = 输入朋友的房间码，或选择附近的房间
watch = 观战
watch-hint = 观看房间里的对局，中途也能加入
replays = 回放
replays-hint = 研究任何一局，或从任意一帧接手
records = 纪录
records-hint = 你的最佳成绩，以及与每位对手的比分
settings = 设置
settings-hint = 名字、按键、手感、声音和语言
help = 帮助
help-hint = 每个游戏的规则和按键
about = 关于
about-hint = 版本、许可证和文件位置
quit = 退出
quit-hint = 下次再见

## Help and About

help-rules = 玩法
help-together = 联机
help-together-text =
    一位玩家选择“创建房间”并发出链接。其他人打开链接，或选择“加入”后粘贴链接或输入房间码。同一网络中，房间也会出现在他们的列表里。

    客人按“准备”，由开房的人开始。两局之间可以换游戏、添加电脑、设置系列赛。

    任何人都可以暂停。掉线的玩家座位保留一分钟，可以重新加入。主机离开后，由另一位玩家接任。

    每场比赛都保存在“回放”中。
help-doctor = 如果连不上，请在终端运行“tandem doctor”。
help-keys = 键盘
help-pad = 手柄
help-left_player = 左侧玩家
help-right_player = 右侧玩家
help-touch-steered = 手指按住按钮以外的任意位置，移动即可操控方向。另一只拇指按按钮。
help-touch-buttons = 两只拇指各有一组按钮，可以从一个滑到另一个。
help-touch-general = 对局中，“暂停”和“聊天”在上方两角。
help-touch-aimed = 在屏幕右半边滑动瞄准，在左半边滑动移动。不需要移动的游戏里，任意位置都可瞄准。
help-steer = 用 W、A、S、D 或左摇杆移动。共用键盘的第二位玩家用方向键。
help-aim = 用鼠标、方向键或右摇杆瞄准。
touch-steer-aim = 左边移动，右边瞄准
touch-steer = 在这里或画面上滑动
about-text =
    Tandem { $version }，点对点联机街机厅。每台机器用同一个种子运行同一局，网络上只传按键。

    自由软件，采用 MIT 或 Apache 2.0 许可证。美术、音乐和音效均为 Tandem 原创。文字使用 GNU Unifont。基于 ggrs、matchbox 和 macroquad。
about-files =
    设置：{ $settings }
    回放：{ $replays }
about-files-in-page = 设置、纪录和回放保存在此浏览器中。清除本站数据会将其删除。

## Settings

settings-general = 常规
settings-picture = 画面
settings-controls = 按键
settings-handling = 手感
settings-network = 网络
settings-profile = 档案
name = 名字
settings-register = 打开链接和文件
settings-register-note = 开启后，点击 tandem:// 链接或 .tandem 文件即可启动 Tandem。
not-registered = 设置失败：{ $cause }
settings-name-note = 其他玩家会看到这个名字。每个名字都有自己的纪录。
language = 语言
language-System = 跟随系统
language-English = English
language-Chinese = 简体中文
settings-sound = 声音
settings-effects = 音效
settings-music = 音乐
settings-full_screen = 全屏
settings-shake = 画面震动
settings-flashes = 闪光
settings-particles = 粒子
settings-palette = 配色
palette-House = 默认
palette-Familiar = 通用
palette-ColourBlind = 色盲
settings-ghost = 落点影子
settings-grid = 网格
settings-max_fps = 帧率上限
settings-colours = 方块颜色
settings-piece = { $piece } 块
settings-server = 服务器
settings-server-hint = 无
settings-server-note = 运行“tandem serve”的机器，例如 wss://example.org。设置后房间在那里会合，必要时由它转发对局。
settings-relays = Nostr 中继
settings-relays-hint = 公共中继
settings-relays-note = 没有服务器时，玩家通过这些 Nostr 中继找到彼此。多个地址用空格分隔。
settings-ice = ICE 服务器
settings-ice-hint = 公共服务器
settings-ice-note = STUN 和 TURN 服务器帮助两个家庭网络直连。输入“none”则不使用。
settings-fallback = 备用中转
settings-fallback-hint = 公共中转
settings-fallback-note = 两位玩家无法用其他方式连通时，由 iroh 协议的中转服务器转发对局，它读不到内容。输入“none”则不使用。
settings-input_delay-auto = 自动
settings-input_delay-frames = { $frames } 帧
settings-input_delay-note = 用于联机的动作游戏。延迟越高，你的按键生效越晚，其他玩家的跳动越少。“自动”随网络延迟调整。方块没有输入延迟。
settings-privacy = 隐藏我的地址
settings-privacy-choice =
    { $kind ->
    [Hide] 对所有人
    [Direct] 不隐藏
    *[other] 对陌生人
    }
settings-privacy-note = 陌生人指通过房间列表或观战链接进来的人。隐藏地址后对局走中转，延迟可能更高。更改从下一个房间起生效。
settings-web = 网页地址
settings-web-hint = 无
settings-web-note = 网页版所在的地址。设置后邀请链接会在那里打开。
settings-port_mapping = 申请端口
settings-port_mapping-note = 向路由器申请端口（UPnP），让更多玩家能连上你。
settings-wants = { $name }必须是{ $expected }
settings-not-saved = 设置未保存，退出后将失效。{ $reason }
settings-problems = 请检查设置文件
controls-general = 所有游戏
controls-keys = 键盘
controls-pad = 手柄
controls-left_player = 同机：左侧玩家
controls-right_player = 同机：右侧玩家
controls-reset = 恢复默认
controls-note = 选中一格，再按下新按键。按 Delete 或 Ⓧ 清除。
controls-remove = 移除这个按键？
controls-remove-note = { $key } 将不再触发“{ $action }”。
controls-reset-ask = 恢复默认按键？
controls-reset-note = 你在本页设置的按键将被替换。
controls-use = 使用 { $key }
press-key = 请按下新按键
press-button = 请按下新的手柄键
action-pause = 暂停
action-chat = 聊天
action-team_chat = 队伍聊天
action-restart = 重新开始
action-overlay = 网络信息
action-desync = 测试不同步
action-full_screen = 全屏
key-Space = 空格
key-MouseLeft = 鼠标左键
key-MouseMiddle = 鼠标中键
key-MouseRight = 鼠标右键
keys-or = 或
handling-try = 试一试
handling-trying = 现在按键控制右侧场地。按 Esc 或 Start 返回。

## Faults in the settings file

fault-at-line = 第 { $line } 行：{ $fault }
fault-unreadable = 无法读取文件（{ $reason }），已使用默认值。
fault-encoding = 文件不是 UTF-8 编码，已使用默认值。请另存为 UTF-8。
fault-too-large = 文件超过 1 MB，已使用默认值。
fault-not-toml = 文件不是 TOML，已使用默认值。
fault-syntax = 不是有效的 TOML（{ $reason }），此行不起作用。
fault-lookalike = 字符 { $found } 只是看起来像 `{ $plain }`，此行不起作用。请改用半角字符。
fault-value = { $key } 必须是{ $expected }，而不是 { $found }。已使用默认值。
fault-repeated = { $key } 设置了两次，以第一次为准。
fault-unknown = { $key } 不是设置项，不起作用。
fault-clash = { $key } 同时绑定了“{ $first }”和“{ $second }”。
expected-section = 一个小节
expected-name = 1 到 32 个字符的文字
expected-one-of = { $words } 之一
expected-whole = { $low } 到 { $high } 的整数
expected-tenths = { $low } 到 { $high } 的数，最多一位小数
expected-whole-or = { $low } 到 { $high } 的整数或 "{ $word }"
expected-no-separator = 不带千位分隔符的整数
expected-colour = 形如 #ff8800 的颜色
expected-address = 以 { $schemes } 开头的地址
expected-keys = 最多四个按键，如 "Left"、"X"、"LeftShift"
expected-pad-buttons = 最多四个手柄键，如 "DPadLeft"、"South"

## Connecting

route-direct = 直连
route-turn = TURN
route-peer = 经玩家转发
route-relay = 中转
progress-contacting = 正在联网
progress-searching = 正在寻找房间
progress-connecting = 已找到房间，正在连接房主
progress-catching-up = 已回到房间，正在追上对局
progress-guest-blocked = 有人尝试加入。{ $obstacle }
progress-slowed = 这次会比平时慢一些
progress-fallback-lost = 联系不上一位玩家。如果一直这样，请在设置中换一个备用中继。
progress-throttled = 中继较慢，游戏可能卡顿。在设置中填写自己的服务器即可避免。
progress-crowded = 房间人数较多，没有服务器时加入可能较慢。请在开房前到设置中填写服务器。
progress-host-away = 房主在用手机，可能切到了别的应用。正在等待
exposure =
    { $kind ->
    [Nobody] 你的地址已隐藏，对局走中转。
    [OldFriends] 房间公开之后进来的人看不到你的地址。
    [Everybody] 为了直连，这里的所有人都能看到你的地址。
    *[other] 为了直连，凭房间码加入的人能看到你的地址。
    }
net-code-length = “{ $text }”不是房间码：它有 { $length } 个字母和数字，而房间码有 10 个，例如 7KQ2M-X9TB4。
net-code-character = “{ $text }”不是房间码：房间码里不会有“{ $character }”。请向房主核对。
net-bad-link = “{ $text }”不是邀请链接。请复制完整链接，包括 # 之后的部分。
net-bad-address = “{ $text }”不是地址。请写成 192.168.1.20:3536 这样的形式。
net-bad-url = “{ $text }”不是 WebSocket 地址。请在“设置 - 网络”中写成 ws://主机:端口 或 wss://主机。
net-bad-page = “{ $text }”不是网页地址。请在“设置 → 网络”里写成 https://主机/路径。
net-insecure = 此页面通过 https:// 打开，浏览器不允许它连接 { $url }。请改用 wss:// 服务器，或通过 http:// 打开页面。
net-bad-ice = “{ $text }”不是 STUN 或 TURN 服务器。请在“设置 - 网络”中写成 stun:主机:端口、turn:用户:密码@主机:端口 或 none。
net-turn-needs-login = { $url } 需要登录信息。请写成 turn:用户:密码@主机:端口。
net-mixed-turn-logins = 各 TURN 服务器的登录信息不同，只能使用一组。请只保留登录信息相同的。
net-too-many-servers = 中继或 ICE 服务器超过了 { $most } 个。请只保留最好的 { $most } 个。
net-two-ways = --listen、--server 和 --nostr 是不同的会合方式，只能用一种。
net-port-in-use = { $address } 已被占用。请关闭占用它的程序，或换一个端口。
net-cannot-listen = 无法监听 { $address }（{ $cause }）。请使用本机的地址。
net-nobody-at = { $address } 上没有房间（{ $cause }）。请检查地址，以及房主的防火墙是否放行。
net-server-unreachable = 无法连接服务器 { $url }（{ $cause }）。请检查地址，以及服务器是否在运行。
net-relays-unreachable = 没有可用的 Nostr 中继。请检查网络，或在“设置 - 网络”中填写其他中继或服务器。（{ $causes }）
net-relays-refuse = 所有 Nostr 中继都不接受我们的请求。请在“设置 - 网络”中填写其他中继或服务器。频率限制会在一分钟内解除。（{ $causes }）
net-no-such-room-at-the-rest = 在可用的中继上找不到房间 { $code }，房主可能在拒绝了我们的中继上。请核对房间码，或双方在“设置 - 网络”中填写同一个中继。（{ $causes }）
net-no-such-room = 找不到房间 { $code }。请核对房间码，确认房间仍然开着，且双方使用相同的服务器或中继。
net-other-version = 房间 { $code } 使用的是另一个版本的 Tandem，双方需要使用相同的版本。
net-code-taken = 房间码 { $code } 已被使用，请换一个。
net-refused =
    { $reason ->
    [NoSuchRoom] 服务器上没有这个房间。请核对房间码。
    [CodeTaken] 该房间码已被使用，请换一个。
    [RoomFull] 房间已满，请等有人离开后再试。
    [TooManyRooms] 服务器的房间数已达上限，请稍后再试。
    [ServerFull] 服务器的连接数已满，请稍后再试。
    [TooManyConnections] 来自你的地址的连接过多，请关闭一些。
    [TooBig] 消息超过了服务器的大小限制，请联系管理员调高。
    [TooFast] 消息速率超过了服务器的限制，请联系管理员调高。
    [TooSlow] 未能及时读取服务器的消息，请检查网络。
    [Unproved] 服务器收到了错误的密钥或房间码。双方需要使用相同版本的 Tandem。
    [Idle] 连接空闲过久，请重新连接。
    *[other] 服务器拒绝了请求（{ $reason }）。
    }
net-host-silent = 房主没有响应。请确认房间仍然开着，然后重试。
net-no-path = 已找到房间，但连不上房主。{ $obstacle }
net-obstacle =
    { $kind ->
    [OurUdp] 你的网络屏蔽了 UDP，或 STUN 服务器不可用。请在“设置 - 网络”中填写服务器。
    [TheirUdp] 对方的网络屏蔽了 UDP，或对方没有使用 STUN 服务器。请在“设置 - 网络”中填写服务器。
    [NoStun] 你没有使用 STUN 服务器，无法得知你的地址。请在“设置 - 网络”中填写一个。
    [OurNat] 你的网络是对称型 NAT。若对方只有一层路由器且不用浏览器游玩，请对方在路由器中开启 UPnP；否则请通过服务器会合。
    [TheirNat] 对方的网络是对称型 NAT。若你只有一层路由器且不用浏览器游玩，请在路由器中开启 UPnP；否则请通过服务器会合。
    [BothNats] 双方的网络都是对称型 NAT。请在“设置 - 网络”中填写服务器。
    [OurIpv6] 你的网络只有 IPv6，而对方只有 IPv4。请通过两者都支持的服务器会合。
    [TheirIpv6] 对方的网络只有 IPv6，而你只有 IPv4。请通过两者都支持的服务器会合。
    [Hidden] 有一方隐藏了地址，而你们之间没有中转。请在“设置 - 网络”中填写备用中转或服务器，或双方都不隐藏地址。
    [Unheard] 一直没有收到对方的地址，可能是中继限制了对方的频率。请一分钟后再试。
    *[other] NAT 或防火墙挡住了所有路径。请在“设置 - 网络”中填写服务器。
    }
net-no-path-nor-fallback = 已找到房间，但连不上房主，也没有可用的备用中转（{ $causes }）。{ $obstacle }
net-bad-fallback = “{ $text }”不是备用中转的地址。请在“设置 - 网络”中写成 https://主机 或 none。
net-shut = 房间已锁定或已满，请让房主放你进去。
net-tampered = 服务器篡改了经它转发的内容，连接已被拒绝。请换一个地方会合。
net-no-webrtc = 本机无法启动 WebRTC，也没有中转可用。请连接网络，或在局域网内创建房间。

## Play, Host and Join

cancel = 取消
use = 就用这个
start = 开始
lesson = 教学
game = 游戏
game-details = 详情…
game-change = 更改…
mode = 模式
mode-seats =
    { $most ->
        [1] 单人
       *[other] { $least }-{ $most } 人
    }
rules = 规则
map = 地图
level = 等级
options = 选项
options-usual = 默认
options-changed = 已改 { $count } 项
options-own = 自定选项
open-file = 打开文件
options-note = 改动选项后，成绩单独记录。
preset = 预设
preset-none = 无
preset-save = 保存预设
preset-delete = 删除预设
preset-saved = 预设已保存。
preset-deleted = 预设已删除，当前选项不变。
preset-needs-name = 请先给预设起个名字。
preset-failed = 无法修改预设（{ $cause }）。
preset-faulty = { $path } 不是此版本可用的预设（{ $cause }）。
maps-in-folder = 自制地图请存为 .txt 文件，放在 { $folder }。
maps-in-page = 要添加自制地图，请点“打开文件”，或把 .txt 文件拖到页面上。
map-not-wanted = 这个游戏不支持自制地图。
map-too-large = 文件太大，不是地图。
map-encoding = 它不是 UTF-8 文本，请另存为该编码。
change-team = 换队
refused-one-team = 所有人都在同一队。
not-shared = { $name } 的版本无法与本机一起玩 { $game }。
closed-lacks = 房间在玩 { $game }，但本版本没有这个游戏。请使用房主的版本。
choice-not-saved = 无法记住这次的选择（{ $cause }）。
sitting-out = 此模式最多 { $most } 人。暂不上场：{ $names }
bots = 电脑
bot-level = 电脑等级
bot-level-name =
    { $level ->
    [1] 1 新手
    [2] 2 休闲
    [3] 3 熟练
    [4] 4 强劲
    [5] 5 大师
    *[6] 6 冠军
    }
race = 挑战最佳
race-best = 你的最佳
race-missing = 无法读取最佳成绩的回放，本局没有对手。
your-best = 你的最佳：{ $result }
your-name = 你的名字
welcome = 你收到了邀请
welcome-note = 大家该怎么称呼你？
where = 范围
where-internet = 互联网
where-local = 局域网
where-internet-note = 把链接发给朋友即可加入。由公共中继牵线，之后直接对战。
where-server-note = 把链接发给朋友即可加入。你们在 { $server } 会合。
where-local-note = 房间会出现在同一局域网内每台机器的“加入房间”列表里，数据不会离开局域网。
open-room = 开房并复制链接
join-code = 房间码
join-note = 输入或粘贴房主发来的房间码。也可以用邀请链接，或 192.168.1.20:3536 这样的地址。
join-empty = 请先输入房间码，或选择局域网内的房间。
join-nearby = 局域网内的房间
join-none-nearby = 正在查找房间，暂时还没有。
paste = 粘贴
connecting = 正在连接
cannot-connect = 无法连接
no-seat = 没有座位

## The room

room = 房间
test-room = 测试房间
out-of-room = 已离开房间
room-closed = 房间已关闭
room-cut-off = 暂时无法加入新玩家，正在重新连接…
copy = 复制
copy-link = 复制链接
share = 扫码
share-title = 扫码或发送
share-join = 复制加入链接
share-watch = 复制观战链接
not-copied = 无法写入剪贴板，请重试。
copied = 已复制，粘贴给朋友吧。
copied-link = 链接已复制，粘贴给朋友吧。
leave = 离开
leave-ask = 离开房间？
leave-note = 其他人会留下。想回来需要房间码或链接。
leave-note-alone = 房间里没有别人，房间将关闭。
leave-note-playing = 你将放弃本局和座位。
end-game-ask = 放弃本局？
end-game-note = 你将退出本局，但仍留在房间里。
ready = 准备
unready = 取消准备
not-ready = 未准备
room-seats =
    座位 { $seats }/{ $most }{ $watching ->
    [0] { "" }
    *[other] ，{ $watching } 人观战
    }
room-ready-count = { $ready }/{ $people } 人已准备
room-in-match = 对局进行中
room-press-ready = 准备好了就点“准备”
room-all-ready = 全员已准备
you = 你
muted = 已屏蔽
status-host = 主机
status-owner = 房主
wants-rematch = { $name } 想再来一局
is-ready = { $name } 已准备
rules-changed = 规则已更改
see-rules = 查看规则
status-ready = 已准备
status-watching = 观战中
status-bot-plays = 电脑代打
status-away = 暂离
status-away-for = 暂离 { $seconds } 秒
seat-open = 空位
seat-out = 已退出对局
seat-was = 原为 { $name }
sit-here = 坐这里
room-goes-on = 从回放的 { $time } 继续
add-bot = 添加电脑
set-bots = 电脑：{ $count } 个
add-bot-uneven = 两队人数不等：添加电脑
take-seat = 入座
give-up-seat = 改为观战
mute = 屏蔽发言
unmute = 取消屏蔽
move-up = 与上一位换座
move-down = 与下一位换座
unseat = 改为观众
remove = 移除
kick = 请出房间
pass-host = 设为主机
hand-over = 转让房主
free-seat = 腾出座位
first-to = 抢先胜场
win-by-two = 净胜两局
max-players = 人数上限
wait = 掉线留座
wait-seconds = { $seconds } 秒
spectators = 观战
spectators-live = 实时
spectators-delayed = 延迟 { $seconds } 秒
series-progress = { $score }，抢 { $goal }
series-won = { $name } 赢得系列赛
series-goal = 先胜 { $goal } 局
series-undecided = 系列赛未分胜负
team = { $team } 队
match-point = 赛点
match-point-for = { $name } 的赛点
next-round-in = { $seconds } 秒后开始下一局
hold-on = 等一下
rounds = 各局对比
round-and-time = { $number }.  { $time }
chat-hint = 说点什么
chat-team-hint = 对队友说点什么
chat-all = 全体
chat-team = 队伍
chat-line = { $name }：{ $text }
chat-team-line = （队伍）{ $name }：{ $text }

## The match

go = 开始!
hud-watching = { $count } 人观战
standing-left = 你已退出本局，其他人继续。
standing-out = 你已出局。{ $key }：练习
standing-practising = 比赛仍在进行。{ $key }：观战
practise = 练习
watch-on = 回到观战
standing-next = 本局你先观战，下一局上场。
hud-slow = { $names } · 正在拖慢对局
hud-waiting = 正在等待 { $names }
hud-waiting-note = 3 秒没有响应将视为暂离。
waiting = 等待中
waiting-to-agree = 各位玩家正在确认从哪里继续。
stop-waiting = 不再等待
stop-waiting-note = 不再等待则不分胜负，之后还可以接着玩。
away-silent = 没有响应
away-silent-brief = 没有响应
away-disconnected = 断开了连接
away-disconnected-brief = 连接断开
away-meeting-place = 联系不上，会合点也联系不上
away-meeting-place-brief = 会合点已断开
away-our-connection = 联系不上，本机似乎已断网
away-our-connection-brief = 本机已断网
away-unreachable = 无法连上其他玩家
away-unreachable-brief = 连不上他人
away-slow = 一直在拖慢对局
away-slow-brief = 太慢
away-returning = 正在追上对局
away-returning-brief = 正在追上
away-kept = 座位保留中
away-kept-for = 座位还将保留 { $seconds } 秒
away-stand-in = 由电脑代打
away-stand-in-for = 电脑还将代打 { $seconds } 秒
hud-frame = 帧
hud-predicted = 预测帧数
hud-rollbacks = 回滚次数
hud-depth = 深度：上次 / 最大
hud-late = 迟到帧数
hud-stalls = 停顿次数
hud-delay = 输入延迟
paused = 已暂停
paused-by =
    暂停者：{ $name }
    { $seconds } 秒后自动继续
pause-menu = 菜单
pause-not-paused = 对局仍在进行。
pause-offline = 重新开始会丢弃本局；结束则计为一局。
restart-when-paused = 双人同机时，请先暂停再重新开始。
resume = 继续
restart = 重新开始
say = 聊天
mute-all = 屏蔽所有发言
unmute-all = 取消所有屏蔽
end-game = 结束本局
give-up = 认输
leave-game = 离开
leave-room = 离开房间

## The result

result-won = 你赢了!
result-lost = 你输了
result-placed = 第 { $place } 名 / { $entrants }
result-winner = { $name } 获胜
result-team-wins = { $team } 队获胜
result-winners = { $count } 人获胜
not-finished = 未完成
result-no-winner = 无人获胜
result-stood-in = { $names } 曾由电脑代打。
result-left = { $names } 已退出本局。
round-stood-in = 代打
result-draw = 平局
result-over = 游戏结束
result-finished = 完成!
result-limit = 时间到
result-desync = 不同步
result-interrupted = 对局中断
interrupted-note = 本局不分胜负，也不计入纪录。
interrupted-you-can = 你可以让房间从中断处接着玩。
interrupted-host-can = 只有 { $name } 可以从中断处接着玩。
interrupted-replay-can = 要继续，请打开回放并选择“接着玩”。
play-on = 接着玩
result-forfeit = 弃权
result-record = ★ 新纪录！★
result-record-of = ★ { $name } 创下新纪录
result-place = 个人第 { $place } 好成绩
no-record-outside = 这一局没有进入你的前十。
no-record-no-score = 没有得分，不计纪录。
no-record-unfinished = 未达成目标，不计纪录。
no-record-stood-in = 电脑代打过，不计纪录。
no-record-helped = 用过撤销或提示的一局不计纪录。
no-record-dropped-in = 中途加入的对局不计纪录。
no-record-from-position = 从摆好的局面开始不计纪录。
no-record-from-replay = 从回放接着玩不计纪录。
result-rematch-wanted = 对方想再来一局
rematch = 再来一局
next-match = 下一局
again = 再玩一次
watch-replay = 回放
figures = 数据
figure-note = { $name }：{ $note }
download = 下载回放
download-report = 下载报告
desync-frame = 各台机器在第 { $frame } 帧出现分歧，对局已停止。
desync-differs = 与 { $name } 不一致：
desync-same = 与 { $name } 一致。
desync-missing = 无法与 { $name } 的状态比较。
desync-field = { $path }：本机 { $ours }，对方 { $theirs }
desync-outvoted = { $name } 的游戏在第 { $frame } 帧出现不同。对局继续，报告已保存
desync-alone = 只有 { $name } 不同，其他人一致。
desync-spectator = 本机的对局在第 { $from } 到 { $to } 帧之间与玩家出现分歧。请确认 Tandem 版本与房主相同。
desync-among-players = 玩家的机器出现分歧，对局已停止。每位玩家都有一份报告。
desync-saved =
    请保留此文件以便反馈问题：
    { $path }
desync-download = 请下载回放和报告，以便反馈问题。

## Comings, goings and refusals

the-host = 房主
this-machine = 本机
a-newcomer = 一位想加入的人
notice-joined = { $name } 加入了房间
notice-away = { $name } { $cause }。{ $keeping }。
notice-dropped-in = { $name } 中途加入了本局
notice-overloaded = 你的网络带不动。本局结束后，请把别人设为主机
notice-back = { $name } 回来了
notice-new-host = { $name } 成为了主机
notice-new-controller = 现在由 { $name } 管理房间
parted-left = { $name } 离开了
parted-disconnected = { $name } 断开了连接
parted-silent = { $name } 长时间没有响应
parted-replaced = { $name } 从另一个 Tandem 进入了房间
parted-stalling = { $name } 使对局停顿了 20 秒
parted-unreachable = { $name } 无法连上其他玩家
parted-nonsense =
    { $name } 不断发送{ $kind ->
    [TooLarge] 超过大小限制的消息
    [TooFast] 过多的消息
    [NotAllowed] 无权发送的消息
    [Unreadable] 无法读取的消息
    [ForgedLog] 与实际对局不符的记录
    [WrongKey] 冒用他人密钥的证明
    [ForgedEpoch] 未经玩家同意的人员变动
    *[other] 不可能的数据
    }
parted-kicked = { $name } 被请出了房间
parted-full = { $name } 因房间已满未能加入
parted-audience-full = 观众已满，{ $name } 无法观战
parted-no-spectators = 观战已关闭，{ $name } 无法观战
parted-version = { $name } 的 Tandem 版本不同
closed-left = 你已离开房间。
closed-host-gone = { $cause }，且无人接任，房间已关闭。请重新索要邀请。
closed-full = 房间没有空位。你可以先观战，再向房主要一个座位。
closed-audience-full = 房间已有 { $most } 名观众，达到上限。请等有人离开后再试。
closed-no-spectators = 房主关闭了观战。请让房主开启，或以玩家身份加入。
closed-kicked = 你被请出了房间。
closed-unreachable = 你连不上其中一位玩家，因此无法入座。请让房主在设置中指定服务器，或选择“观战”。
closed-replaced = 你的数据文件夹的一份副本占用了你在房间里的位置。请关闭其中一个。
closed-version = 房主的 Tandem 版本与你不同，双方需要使用相同的版本。
closed-dropped = 你已掉线：{ $cause }。请检查网络后重新加入。
closed-feed = 无法读取房主的观战数据（{ $cause }）。请确认双方的 Tandem 版本相同。
closed-fault = 对局被迫中止，回放已保存（{ $cause }）。
refused-not-ready = 等待 { $name } 准备
refused-connecting = { $name } 仍在连接
refused-away = { $name } 暂时离开了
refused-waiting = 对局正在等人。
refused-nothing-to-play-on = 比赛到这里已经结束。请后退一点再接着玩。
refused-too-few = 请邀请朋友，或添加电脑
refused-too-many = 座位太多：此模式最多 { $most } 人
refused-not-host = 只有主机可以这样做。
refused-not-owner = 只有房主可以这样做。
refused-in-match = 请等本局结束。
refused-not-playing = 你不在对局中。
refused-no-free-seat = 没有空座位了。
refused-no-room-to-watch = 房间不再接受观众。
refused-no-team = 你没有队伍。
refused-too-fast = 发言太快了，请稍等。
refused-no-right-to-pause = 只有房主和主机可以暂停或继续本局。
refused-no-pauses = 本局的暂停次数已用完。
refused-not-a-test = 房主没有把房间设为测试房间。
refused-nothing-to-take-over = 该座位此时已退出对局，请选择更早的一帧。
refused-out-of-range = 数值超出范围。
warning-replay = 无法把回放保存到 { $place }（{ $cause }）。对局继续。
warning-report = 无法保存不同步报告（{ $cause }）。
warning-bot = { $name } 弃权：{ $cause }
slot-all-taken = 使用此数据文件夹的 Tandem 太多了，请关闭一个。
slot-key-set-aside = 你的密钥已损坏，别人会把你当作新玩家。旧文件保留为 { $path }。
slot-too-large = 你在房间里的信息太大，无法保存。
slot-browser = 浏览器的存储被禁用或已满，或另一个标签页占用了本页的位置。
slot-for-this-run = 重新启动后将无法回到房间。{ $cause }
profile-io = 无法使用 { $path }（{ $cause }）。请检查权限和剩余空间。
profile-newer = { $path } 由更新版本的 Tandem 写入，请升级后使用。
profile-set-aside = 档案已损坏，将重新开始。旧文件保留为 { $path }。

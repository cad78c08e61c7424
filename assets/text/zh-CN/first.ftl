
## Lessons, and the names of controls

lesson-take = 开始教学
lesson-good = 做得好！
lesson-missed = 差一点，再来一次
lesson-finished = 你准备好了
lesson-skipped = 来第一局吗？
lesson-again = 重学一遍
skip = 跳过
skip-by = 跳过（{ $key }）
prompt-move = 移动
prompt-drag = 拖动手指
prompt-press = 按
prompt-unbound = 未绑定
swipe-DragLeft = 拖动 ←
swipe-DragRight = 拖动 →
swipe-DragDown = 拖动 ↓
swipe-FlickDown = 快划 ↓
swipe-FlickUp = 快划 ↑
swipe-TapLeft = 点左侧
swipe-TapRight = 点右侧
touch-swipe = 在这里或画面上滑动
help-touch-swiped = 左右拖动来移动，向下拖动来软降。点屏幕左半边或右半边来旋转。向下快划硬降，向上快划暂存。

## The first launch

first-welcome = 欢迎！起个名字，再选择如何开始。
first-new = 我是新手
first-new-note = 边玩边学一分钟，再和温和的对手打一局。
first-veteran = 我玩过这类游戏
first-veteran-note = 熟悉的配色、全部数据，还可导入 TETR.IO 的手感和按键。

## A TETR.IO config

import = 从 TETR.IO 导入
import-how = 把你的手感和按键带过来。在 TETR.IO 里打开 Config，把设置导出为 .ttc 文件。
import-in-page = 把这个文件拖到这里，或者打开它。
import-by-drop = 把这个文件拖到窗口里。也可以输入路径，或粘贴路径或文件内容。
import-by-path = 输入这个文件的路径，或粘贴路径或文件内容。
import-path = 文件路径
import-read = 读取文件
import-later = 以后也可以在“设置”的按键或手感页导入。
import-not-now = 暂不导入
import-done = 完成
import-taken = 已导入
import-left = 未导入
import-no-keys = 按键保持不变。
import-unchanged = 设置没有改动。
import-unreadable = 无法读取文件：{ $reason }。
import-too-large = 内容超过 { $most } KB，不是 TETR.IO 配置。
import-empty = 内容是空的。
import-not-text = 内容不是 UTF-8 文本。请重新导出。
import-not-json = 第 { $line } 行第 { $column } 列起不是有效的 JSON。请重新导出。
import-nothing = 内容里没有手感和按键，不是 TETR.IO 配置。
loss-value = “{ $name }”在这里不能是 { $found }，保持不变。
loss-style = 无法识别按键方案“{ $found }”。
loss-unknown = { $name }：{ $found } 不是这里的按键。
loss-surplus = { $name }：最多四个按键，未导入 { $key }。
loss-clash = { $key } 用于“{ $other }”，因此不用于“{ $name }”。
loss-the-rest = 画面、声音、手柄按钮，以及菜单、聊天和目标选择的按键，仍使用 Tandem 自己的设置。

## Settings

colours = 颜色
settings-high_contrast = 高对比度
settings-key_hints = 按键提示
settings-all_figures = 对局中的数据
figures-title = 数据
figures-few = 少量
figures-all = 全部
figures-explain = 各项数据的含义
touch-screen = 触摸屏
touch-swipes = 滑动操作
touch-size = 大小
touch-thumb = 移动用
thumb-Left = 左手拇指
thumb-Right = 右手拇指

## Settings in a browser, which has no file

stored-problems = 请检查设置
stored-advice = 可以在“设置”里修改。
stored-ruined = 无法读取此浏览器保存的设置，已使用默认值。
stored-damaged = 此浏览器保存的设置有一部分已损坏，不起作用。

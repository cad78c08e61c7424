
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

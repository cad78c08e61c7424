
## Lessons, and the names of controls

lesson-take = Take the lesson
lesson-good = Well done!
lesson-missed = Not quite. Once more
lesson-finished = You are ready
lesson-skipped = A first match?
lesson-again = Lesson again
skip = Skip
skip-by = Skip ({ $key })
prompt-move = Move
prompt-drag = Drag a finger
prompt-press = Press
prompt-unbound = No key
swipe-DragLeft = Drag ←
swipe-DragRight = Drag →
swipe-DragDown = Drag ↓
swipe-FlickDown = Flick ↓
swipe-FlickUp = Flick ↑
swipe-TapLeft = Tap left
swipe-TapRight = Tap right
touch-swipe = Swipe here, or on the picture
help-touch-swiped = Drag sideways to move, and down to lower. Tap the left or the right half of the screen to turn. Flick down to drop, and up to hold.

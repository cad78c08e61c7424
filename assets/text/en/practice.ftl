
action-undo = Undo
action-redo = Redo
action-hint = Hint
nothing-to-undo = There is nothing to undo.
nothing-to-redo = There is nothing to redo.

study = Study
edit-board = Open this board in the editor
copy-board = Copy this board as fumen
copy-match = Copy the whole match as fumen

editor = Editor
editor-queue = Queue
editor-hold = Hold
editor-nothing = Empty
editor-no-piece = { $letter } is no piece. Use I, O, T, S, Z, J and L.
editor-clear = Clear
editor-restore = Restore
editor-page = Page
editor-gravity = Gravity
editor-note = A colour rubs itself out. After the queue, pieces are dealt as usual. Play from here sets no records.
editor-leave-ask = Throw this board away?
editor-leave-note = To keep it, go back and press Copy.
editor-leave = Throw away
editor-keys = On the board, Enter paints, and Page Up and Page Down change the colour.

fumen-copied = Copied as fumen.
fumen-foreign = This is no fumen. Copy the whole text or link, with its v115@.
fumen-version = This fumen has version { $version }. Open it in a fumen editor, and copy it as version 115.
fumen-too-large = This fumen is too large. The limits are 1 MiB and 20,000 pages.
fumen-cut-off = This fumen is cut off in page { $page }. Copy all of it.
fumen-stray = This fumen has the character { $sign }, which none can have. Copy it again.
fumen-damaged = This fumen is damaged in page { $page }. Copy it again.

review = Review
review-seat = Player
review-nothing = No piece was placed
review-best = Best move
review-sound = Sound move
review-turn = Piece { $number } at { $time } · lines lost: { $lines }
review-previous = ◀ Mark
review-next = Mark ▶
review-accuracy = Accuracy
review-turned = Turning point
review-retry = Retry
review-note = Red is what was played. The numbers are the bot's choice and what it would play next. Retry ({ $key }) plays on from here.
lapse-blunder = Blunder
lapse-mistake = Mistake
lapse-inaccuracy = Inaccuracy
lapse-missed_spin = Missed spin
lapse-missed_clear = Missed clear
help-tools = In practice, { $undo } undoes, { $redo } redoes and { $hint } asks for a hint.

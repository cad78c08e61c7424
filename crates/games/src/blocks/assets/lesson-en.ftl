move = Move the piece over the gap on the left.
drop = Drop it into the gap. Full rows clear.
turn = Turn the long piece upright.
quad = Drop it into the slot on the right. Four rows at once hit a rival hardest.
hold = This piece does not fit. Hold it for later.
lower = Lower this one gently, and let it settle.
first-match = Your first rival is a slow bot. Clear two rows or more at once to push its stack up. Whoever reaches the top is out.

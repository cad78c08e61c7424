fly = Fly around. Your guns fire by themselves.
shoot = Get below the enemies, and shoot down three.
slow = Hold Slow to slip between bullets. Only the dot at your centre can be hit.
bomb = Drop a bomb. It clears the sky and shields you.
first-match = Your first flight is an easy one, with five lives and spare bombs. A boss closes each stage.

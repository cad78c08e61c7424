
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

## The first launch

first-welcome = Welcome! Give a name, and choose how to start.
first-new = I am new
first-new-note = Learn by playing for a minute, then meet a gentle first opponent.
first-veteran = I know such games
first-veteran-note = Familiar colours, every figure, and your TETR.IO handling and keys.

## A TETR.IO config

import = From TETR.IO
import-how = Bring your handling and keys along. In TETR.IO, open Config and export your settings as a .ttc file.
import-in-page = Drop that file here, or open it.
import-by-drop = Drop that file on this window. Or type its path, or paste its path or its text.
import-by-path = Type the path of that file, or paste its path or its text.
import-path = The path of the file
import-read = Read the file
import-later = You can also do this later, under Controls or Handling in Settings.
import-not-now = Not now
import-done = Done
import-taken = Carried over
import-left = Not carried over
import-no-keys = Your keys stay as they were.
import-unchanged = Nothing was changed.
import-unreadable = The file cannot be read: { $reason }.
import-too-large = That is over { $most } KB, so it is no TETR.IO config.
import-empty = That is empty.
import-not-text = That is not UTF-8 text. Export the file again.
import-not-json = That is not JSON, from line { $line }, column { $column }. Export the file again.
import-nothing = That has no handling and no keys, so it is no TETR.IO config.
loss-value = { $name } cannot be { $found } here, and stays as it was.
loss-style = Keys of the style "{ $found }" are unknown here.
loss-unknown = { $name }: { $found } is no key here.
loss-surplus = { $name }: { $key } is left out, since four keys are the most.
loss-clash = { $key } does "{ $other }", and so not "{ $name }".
loss-the-rest = Picture, sound, pad buttons, and the keys for menus, chat and targeting keep Tandem's own settings.

## Settings

colours = Colours
settings-high_contrast = High contrast
settings-key_hints = Key hints
settings-all_figures = Figures in play
figures-title = Figures
figures-few = Few
figures-all = All
figures-explain = What the figures mean
touch-screen = Touch screen
touch-swipes = Swipes
touch-size = Size
touch-thumb = Move with
thumb-Left = Left thumb
thumb-Right = Right thumb

## Settings in a browser, which has no file

stored-problems = Check your settings
stored-advice = You can change them under Settings.
stored-ruined = The settings that this browser kept cannot be read, so the defaults stand in.
stored-damaged = A part of the settings that this browser kept is damaged, and has no effect.

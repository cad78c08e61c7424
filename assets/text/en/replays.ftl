replays-empty = No replays yet. Every match that you play or watch is saved here.
deletion = Delete this replay?
deletion-note = This cannot be undone. Its record stays.
deletion-failed = The replay cannot be deleted: { $reason }
delete = Delete
replays-taken-over = Take-over: { $game }
replays-played-on = Played on: { $game }
replays-left = Left early
replays-unfinished = Cut off before the end
replays-desync = Ended in a desync
replays-draw = Draw
replays-score = { $score } points
replays-winners = { $names } { $count ->
    [one] wins
   *[other] win
}

replay-unreadable = The file cannot be read ({ $reason }).
replay-empty = The file is empty. Choose another.
replay-other-file = This is not a Tandem replay. Choose a .tandem file.
replay-line-ends = Its line ends were changed, as in a text transfer. Copy it again as a binary file.
replay-newer = It has format version { $version }, which needs a newer Tandem.
replay-no-header = It is cut off before the match begins. Get another copy.
replay-too-large = It is larger than any replay can be. Check that it is the right file.
replay-too-long = It claims more than 24 hours of play, which is the limit.
replay-damaged = It is damaged at byte { $offset }. Get another copy.
replay-unplayable = This Tandem cannot play it: { $reason }.

viewer-cannot-play = Cannot play
viewer-everyone = everyone
viewer-following = View: { $name }
viewer-go-live = Go live
viewer-together = Together
viewer-is-live = ● Live
viewer-behind = { $seconds } s behind live
viewer-frame = Frame { $frame }
viewer-diverged = After frame { $frame }, this Tandem no longer matches the recording

viewer-timeline = Drag, or skip 5 seconds with Left and Right. Pins mark big moments, skulls knock-outs, dots chat.
viewer-back = Stop watching (Esc)
viewer-previous-mark = Previous mark (Page Up, left shoulder)
viewer-next-mark = Next mark (Page Down, right shoulder)
viewer-step-back = One frame back (comma, left trigger)
viewer-step-on = One frame on (full stop, right trigger)
viewer-pause = Play or pause (Space)
viewer-slower = Slower (minus)
viewer-faster = Faster (equals)
viewer-follow = See everything, or follow one player (F)
viewer-take-over = Play on from this frame yourself (T)
viewer-play-on = Open a room, and play on from this frame with friends (P)
viewer-live = Jump to what is happening now (L)
viewer-enlarge = Give the match the whole window (H). Esc brings the controls back.

take-over = Take over
take-over-seat = Play as
take-over-others = The others
take-over-recorded = As recorded
take-over-note = You play on from { $time }. The match is saved as a new replay, and sets no records.
take-over-too-late = The match is over here. Go back a little to take over.
play-on-together = Play on together
play-on-note = The room plays on from { $time }. Those who played get their old seats, and others choose. The match sets no records.
play-on-in-room = Leave the room that you are in before you open another.

records-best = Best
records-history = History
records-rivals = Rivals
records-totals = Totals
records-empty = Nothing here yet. Finish a match to set your first record.
records-no-rivals = No rivals yet. Play against a friend or a bot.
records-no-replay = The replay of that match is gone.
records-by-bots = Bots: { $game }
records-bot = Bot, level { $level }
records-level = From level { $level }
records-won = Won
records-lost = Lost
records-played = Played
records-wins = { $count } won
records-losses = { $count } lost
records-draws = { $count } drawn
stat-matches = Matches
stat-wins = Wins
stat-frames = Time played
stat-score = Score

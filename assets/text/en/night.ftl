
## Queues and tournaments

game-night = Game night
format = Seats
format-fixed = Fixed
format-fixed-note = People keep their seats. Whoever finds them full can only watch.
format-winner-stays = Winner stays
format-winner-stays-note = After each match or series, the losers go to the end of the queue.
format-rotate = Take turns
format-rotate-note = After each match or series, whoever has sat longest goes to the end of the queue.
format-single = Knockout
format-single-note = A tournament for up to 32. One lost series puts a player out.
format-double = Two lives
format-double-note = Double elimination for up to 32. Two lost series put a player out.
format-round-robin = Round robin
format-round-robin-note = A tournament for up to 32, in which everybody meets everybody.
join-queue = Join the queue
leave-queue = Leave the queue
queue-next = You are next in the queue.
queue-place = You are number { $place } in the queue.
queue-summary = { $format }. Next: { $names }
status-queued = No. { $place }
status-entered = Entered
your-turn = It is your turn.
signed-up = You have entered. The host makes the draw.
sign-up-summary = { $format }: { $count } entered so far
make-draw = Make the draw
bracket = Bracket
round-plain = Round { $round }
round-upper = Upper { $round }
round-lower = Lower { $round }
round-final = Final
round-reset = Second final
bye = Bye
awarded = W
standings = Standings
standings-final = Final standings
won-lost = { $won } won, { $lost } lost
award-title = Who takes this bout?
award-note = Any later bout that other people then reach is played again.
export-standings = Export
export-lacks-replays = Replays missing from the export: { $count }. Its standings.txt names them.
exported = Saved as { $path }
not-exported = It cannot be saved: { $cause }
end-tournament = End tournament
end-tournament-ask = End the tournament?
end-tournament-note = Its bracket is lost unless you export it first. The replays stay.
refused-in-tournament = The tournament decides who sits.
refused-no-duel = A tournament needs a series between two seats, in a mode that has a winner.
refused-too-few-entrants = A tournament needs at least two players.
refused-not-drawn = The draw has not been made.
refused-finished = Every match has been played.

## Locks, watch links and broadcasts

lock = Locked
watch-link = Watch link
public = Listed for anybody
broadcast = Broadcast
night-server-note = A locked room lets nobody new in. A watch link gives no seat. A broadcast takes any number of viewers.
night-no-server-note = A locked room lets nobody new in. To list or broadcast a room, name a server in Settings.
parted-locked = { $name } found the room locked
parted-watch-only = { $name } asked for a seat with a watch link
closed-locked = The host has locked the room. Ask them to unlock it.
closed-watch-only = This link is for watching only. Choose Watch, or ask the host for an invitation.
refused-watch-only = A watch link gives no seat.
share-broadcast = Copy the broadcast's link
stream = Streaming view
stream-soon = The next match begins soon
stream-way-out = Back or a tap leaves the streaming view.
broadcast-waiting = Waiting for the broadcast's first match…
closed-off-air = The broadcast is over.
closed-no-broadcast = The broadcast cannot be had: { $cause }. Check its address.
warning-broadcast = The broadcast is held up: { $cause }. The match goes on.
net-is-broadcast = This is the address of a broadcast, which has no seats. Choose Watch.

## Finding a room

listed = At the server
listed-asking = Asking the server…
listed-none = No room is listed just now.
listed-fault = The server gives no list: { $cause }
listed-open = { $people }/{ $seats } open
listed-queue = { $people }/{ $seats } queue
listed-playing = { $people }/{ $seats } playing
listed-full = { $people }/{ $seats } full
listed-ping = { $ms } ms
any-game = Any
quick-match = Quick match
quick-seeking = Looking for somebody to play…
warning-listed = The room is not in the server's list: { $cause }
net-needs-server = Listed rooms and broadcasts need a Tandem server. Name one in Settings.
net-not-for-two = A quick match needs a game that two can play.
recent = Recent rooms
recent-note = One of you hosts with the old code, and the others pick it here.
forget-recent = Forget these
recent-not-saved = The recent rooms cannot be saved: { $cause }
new-code = New
with-people = With { $names }

## The couch, the playlist and clips

couch = Players here
couch-button = Players here: { $count }
couch-join = To join, press a button on a pad, or the key for your half of the keyboard.
post-left = Left keys
post-right = Right keys
post-pad = Pad { $number }
numbered-player = player { $number }
player-name = Player { $number }
player-team = Team of { $number }
in-playlist = In the playlist
playlist = Playlist: { $games }
clip = Clip
save-clip = Save clip
clip-start = From
clip-length = Length
clip-working = Making the GIF…
viewer-clip = Save the next seconds as an animated GIF (C)

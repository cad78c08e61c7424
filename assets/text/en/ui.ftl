## Widgets

back = Back
ok = OK
keypad-hint = Ⓐ type   Ⓧ erase   Ⓨ paste   Start done   Ⓑ close
pad-plugged = Gamepad connected
pad-unplugged = Gamepad disconnected

## Main menu

tagline = No account. No server. Just play.
playing-as = Playing as { $name }
rejoin = Rejoin
rejoin-hint = Go back to the room that you were in, and to your seat
rejoin-room = Room { $room }
dismiss = Dismiss
dismiss-hint = Stop offering this room
play = Play
play-hint = Alone, against bots, or up to four at this machine
host = Host
host-hint = Open a room and send a friend the link
join = Join
join-hint = Type a friend's code, or pick a room nearby
watch = Watch
watch-hint = Follow a room's matches, even one under way
replays = Replays
replays-hint = Study any match, or take over from any frame
records = Records
records-hint = Your best results, and the score against each rival
settings = Settings
settings-hint = Name, keys, handling, sound and language
help = Help
help-hint = The rules and keys of each game
about = About
about-hint = Version, licence and where your files are
quit = Quit
quit-hint = See you next time

## Help and About

help-rules = How to play
help-together = Together
help-together-text =
    One player chooses Host and sends the link. The others open it, or choose Join and paste it or type the room code. On one network, the room also shows in their list.

    Guests press Ready, and whoever opened the room starts. Between matches they can change the game, add bots and set a series.

    Anyone can pause. Whoever drops out keeps their seat for a minute, and can come back with Rejoin. If the host goes, another player hosts.

    Every match is saved under Replays.
help-doctor = If you cannot connect, run "tandem doctor" in a terminal.
help-keys = Keys
help-pad = Gamepad
help-left_player = Left player
help-right_player = Right player
help-touch-steered = Hold a finger anywhere off the buttons, and move it to steer. The buttons are for your other thumb.
help-touch-buttons = Each thumb has its own buttons, and can slide from one to the next.
help-touch-general = In a match, Pause and Chat are in the top corners.
help-touch-aimed = A finger on the right half of the screen aims, and one on the left half steers. In a game with nothing to steer, any finger aims.
help-steer = Steer with W, A, S and D, or the left stick. A second player at the keys has the arrows.
help-aim = Aim with the mouse, the arrows or the right stick.
touch-steer-aim = Steer left, aim right
touch-steer = Steer here, or on the picture
about-text =
    Tandem { $version }, a peer-to-peer arcade. Every machine plays the same match from one seed, and only key presses travel.

    Free software under the MIT or the Apache 2.0 licence. Art, music and sound were made for Tandem. Text is set in GNU Unifont. Built on ggrs, matchbox and macroquad.
about-files =
    Settings: { $settings }
    Replays: { $replays }
about-files-in-page = Settings, records and replays are kept in this browser. Clearing its data for this site removes them.

## Settings

settings-general = General
settings-picture = Picture
settings-controls = Controls
settings-handling = Handling
settings-network = Network
settings-profile = Profile
name = Name
settings-register = Open links and files
settings-register-note = A click on a tandem:// link or a .tandem file then starts Tandem.
not-registered = That did not work: { $cause }
settings-name-note = Other players see this name. Each name has its own records.
language = Language
language-System = As the system
language-English = English
language-Chinese = 简体中文
settings-sound = Sound
settings-effects = Effects
settings-music = Music
settings-full_screen = Full screen
settings-shake = Shake
settings-flashes = Flashes
settings-particles = Particles
settings-palette = Palette
palette-House = House
palette-Familiar = Familiar
palette-ColourBlind = Colour-blind
settings-ghost = Ghost
settings-grid = Grid
settings-max_fps = Frame limit
settings-colours = Piece colours
settings-piece = { $piece } piece
settings-server = Server
settings-server-hint = none
settings-server-note = A machine running "tandem serve", such as wss://example.org. Rooms meet there, and it relays play where it must.
settings-relays = Nostr relays
settings-relays-hint = the public ones
settings-relays-note = With no server, players find each other through these. Put spaces between them.
settings-ice = ICE servers
settings-ice-hint = the public ones
settings-ice-note = STUN and TURN servers help two homes link directly. Type "none" to use none.
settings-fallback = Fallback relays
settings-fallback-hint = the public ones
settings-fallback-note = Relays in iroh's protocol carry play when nothing else connects two players. They cannot read it. Type "none" to use none.
settings-input_delay-auto = Automatic
settings-input_delay-frames =
    { $frames ->
        [0] None
        [1] 1 frame
       *[other] { $frames } frames
    }
settings-input_delay-note = Online, in the action games. With more, your keys act later and the others jump less. Automatic follows the ping. Blocks has none.
settings-privacy = Hide my address from
settings-privacy-choice =
    { $kind ->
    [Hide] Everybody
    [Direct] Nobody
    *[other] Strangers
    }
settings-privacy-note = Strangers come by the list of rooms or by a watch link. With a hidden address, play goes through a relay and may lag more. A change applies from the next room.
settings-web = Web address
settings-web-hint = none
settings-web-note = Where the browser build is. Invite links then open there.
settings-port_mapping = Ask the router
settings-port_mapping-note = Asks your router for a port (UPnP), so that more players can reach you.
settings-wants = { $name } must be { $expected }
settings-not-saved = Your settings were not saved, and last until you quit. { $reason }
settings-problems = Check your settings file
controls-general = All games
controls-keys = Keyboard
controls-pad = Gamepad
controls-left_player = Shared keys: left
controls-right_player = Shared keys: right
controls-reset = Defaults
controls-note = Pick a box, then press the new key. Delete or Ⓧ empties a box.
controls-remove = Remove this key?
controls-remove-note = { $key } will no longer do "{ $action }".
controls-reset-ask = Back to the defaults?
controls-reset-note = The keys that you chose on this page are replaced.
controls-use = Use { $key }
press-key = Press the new key
press-button = Press the new pad button
action-pause = Pause
action-chat = Chat
action-team_chat = Team chat
action-restart = Restart
action-overlay = Network info
action-desync = Test desync
action-full_screen = Full screen
key-Space = Space
key-MouseLeft = Click
key-MouseMiddle = M click
key-MouseRight = R click
keys-or = or
handling-try = Try it
handling-trying = The board has your keys. Esc or Start gives them back.

## Faults in the settings file

fault-at-line = Line { $line }: { $fault }
fault-unreadable = The file cannot be read ({ $reason }), so the defaults stand in.
fault-encoding = The file is not UTF-8, so the defaults stand in. Save it as UTF-8.
fault-too-large = The file is over 1 MB, so the defaults stand in.
fault-not-toml = The file is not TOML, so the defaults stand in.
fault-syntax = not valid TOML ({ $reason }), so this line has no effect.
fault-lookalike = { $found } only looks like `{ $plain }`, so this line has no effect. Type the plain one.
fault-value = { $key } must be { $expected }, not { $found }. Its default stands in.
fault-repeated = { $key } is set twice. The first counts.
fault-unknown = { $key } is not a setting, and has no effect.
fault-clash = { $key } does both "{ $first }" and "{ $second }".
expected-section = a section
expected-name = text of 1 to 32 characters
expected-one-of = one of { $words }
expected-whole = a whole number from { $low } to { $high }
expected-tenths = a number from { $low } to { $high }, in tenths
expected-whole-or = a whole number from { $low } to { $high }, or "{ $word }"
expected-no-separator = a whole number with no thousands separator
expected-colour = a colour such as #ff8800
expected-address = an address that starts with { $schemes }
expected-keys = up to four keys, such as "Left", "X" or "LeftShift"
expected-pad-buttons = up to four pad buttons, such as "DPadLeft" or "South"

## Connecting

route-direct = direct
route-turn = TURN
route-peer = via a player
route-relay = relay
progress-contacting = Getting online
progress-searching = Looking for the room
progress-connecting = Found the room. Connecting to its host
progress-catching-up = Back in the room. Catching up with the match
progress-guest-blocked = Somebody tried to join. { $obstacle }
progress-slowed = This takes a little longer than usual
progress-fallback-lost = One player cannot be reached. If that lasts, name another fallback relay in Settings.
progress-throttled = The relay is slow, so play may lag. A server of your own, named in Settings, avoids it.
progress-crowded = A room this large may be slow to join without a server. Name one in Settings before you host.
progress-host-away = The host is on a phone, and may be in another app. Waiting for them
exposure =
    { $kind ->
    [Nobody] Your address is hidden. Play goes through a relay.
    [OldFriends] Your address is hidden from those who came since the room was listed.
    [Everybody] Everybody here sees your address, so that play can be direct.
    *[other] Those who join by the code see your address, so that play can be direct.
    }
net-code-length = "{ $text }" is not a room code: it has { $length } letters and digits, and a code has 10, like 7KQ2M-X9TB4.
net-code-character = "{ $text }" is not a room code: no code contains "{ $character }". Check it with the host.
net-bad-link = "{ $text }" is not an invite link. Copy the whole link, with the part after #.
net-bad-address = "{ $text }" is not an address. Write it like 192.168.1.20:3536.
net-bad-url = "{ $text }" is not a WebSocket URL. Write ws://HOST:PORT or wss://HOST under Settings, Network.
net-bad-page = "{ $text }" is not a web address. Write https://HOST/PATH under Settings, Network.
net-insecure = This page came by https://, so the browser does not let it connect to { $url }. Use a wss:// server, or open the page by http://.
net-bad-ice = "{ $text }" is not a STUN or TURN server. Write stun:HOST:PORT, turn:USER:PASSWORD@HOST:PORT or none under Settings, Network.
net-turn-needs-login = { $url } needs a login. Write turn:USER:PASSWORD@HOST:PORT.
net-mixed-turn-logins = The TURN servers have different logins, and only one can be used. Keep those that share it.
net-too-many-servers = More than { $most } relays or ICE servers are named. Keep the best { $most }.
net-two-ways = --listen, --server and --nostr are different ways to meet. Give only one.
net-port-in-use = { $address } is already in use. Close the program that has it, or choose another port.
net-cannot-listen = Cannot listen on { $address } ({ $cause }). Use an address of this machine.
net-nobody-at = Nobody is hosting at { $address } ({ $cause }). Check the address, and that the host's firewall lets it in.
net-server-unreachable = Cannot reach the server { $url } ({ $cause }). Check the address, and that the server is running.
net-relays-unreachable = No Nostr relay works. Check your connection, or name another relay or a server under Settings, Network. ({ $causes })
net-relays-refuse = No Nostr relay will serve us. Name another relay or a server under Settings, Network. A limit on rate passes within a minute. ({ $causes })
net-no-such-room-at-the-rest = Nobody is hosting room { $code } at the relays that serve us, and the host may be at one that does not. Check the code, or both name one relay under Settings, Network. ({ $causes })
net-no-such-room = Nobody is hosting room { $code }. Check the code, that the room is still open, and that you both use the same server or relays.
net-other-version = Room { $code } is open in another version of Tandem. Both of you need the same version.
net-code-taken = Somebody is already hosting room { $code }. Choose another code.
net-refused =
    { $reason ->
    [NoSuchRoom] The server knows no such room. Check the code.
    [CodeTaken] That code is in use on the server. Choose another.
    [RoomFull] The room is full. Try again when somebody has left.
    [TooManyRooms] The server has all the rooms it allows. Try again later.
    [ServerFull] The server has all the connections that it can hold. Try again later.
    [TooManyConnections] Too many connections come from your address. Close some.
    [TooBig] A message was over the server's size limit. Ask its operator to raise that.
    [TooFast] Messages came faster than the server allows. Ask its operator to raise that.
    [TooSlow] The server's messages were not read in time. Check your connection.
    [Unproved] The server was shown a wrong key or code. It needs the same version of Tandem.
    [Idle] The connection was idle for too long. Connect again.
    *[other] The server refused ({ $reason }).
    }
net-host-silent = The room's host does not answer. Check that the room is still open, and try again.
net-no-path = Found the room, but no path to its host. { $obstacle }
net-obstacle =
    { $kind ->
    [OurUdp] Your network blocks UDP, or its STUN servers are down. Meet at a server, which goes under Settings, Network.
    [TheirUdp] The other player's network blocks UDP, or they use no STUN server. Meet at a server, which goes under Settings, Network.
    [NoStun] You use no STUN server, so your address is unknown. Name one under Settings, Network.
    [OurNat] Your network has a symmetric NAT. The other player can let you through by turning on UPnP in their router, if it is their only one and they play outside a browser. Or else meet at a server.
    [TheirNat] The other player's network has a symmetric NAT. You can let them through by turning on UPnP in your router, if it is your only one and you play outside a browser. Or else meet at a server.
    [BothNats] Both networks have a symmetric NAT. Meet at a server, which goes under Settings, Network.
    [OurIpv6] Your network has only IPv6, and the other player's only IPv4. Meet at a server that has both.
    [TheirIpv6] The other player's network has only IPv6, and yours only IPv4. Meet at a server that has both.
    [Hidden] One of you hides their address, and no relay joins you. Name a fallback relay or a server under Settings, Network, or both hide from nobody.
    [Unheard] The other player's addresses never arrived, as when a relay limits their rate. Try again in a minute.
    *[other] A NAT or firewall blocks every path. Meet at a server, which goes under Settings, Network.
    }
net-no-path-nor-fallback = Found the room, but no path to its host, and no fallback relay works ({ $causes }). { $obstacle }
net-bad-fallback = "{ $text }" is not a fallback relay. Write https://HOST or none under Settings, Network.
net-shut = The owner has locked the room, or it is full. Ask them to let you in.
net-tampered = The server has altered what was sent through it, so the link was refused. Meet elsewhere.
net-no-webrtc = WebRTC cannot start here, and there is no relay. Connect to a network, or host on this network.

## Play, Host and Join

cancel = Cancel
use = Use this
start = Start
lesson = Lesson
game = Game
game-details = Details…
game-change = Change…
mode = Mode
mode-seats =
    { $most ->
        [1] Solo
       *[other] { $least }-{ $most }
    }
rules = Rules
map = Map
level = Level
options = Options
options-usual = As usual
options-changed = { $count } changed
options-own = own options
open-file = Open a file
options-note = Changed options have records of their own.
preset = Preset
preset-none = None
preset-save = Save preset
preset-delete = Delete preset
preset-saved = The preset is saved.
preset-deleted = The preset is deleted. Its options are still set.
preset-needs-name = Type a name for the preset first.
preset-failed = The preset could not be changed ({ $cause }).
preset-faulty = { $path } is no preset that this Tandem can use ({ $cause }).
maps-in-folder = Maps of your own go in { $folder }, as .txt files.
maps-in-page = To add a map of your own, press Open a file, or drop its .txt file on the page.
map-not-wanted = This game takes no map files.
map-too-large = It is too large for a map.
map-encoding = It is not UTF-8 text. Save it as that.
change-team = Change team
refused-one-team = Everybody is on one team.
not-shared = { $name } has a build that cannot play { $game } with this one.
closed-lacks = The room plays { $game }, which this build does not have. Get the host's build.
choice-not-saved = Play cannot remember this choice ({ $cause }).
sitting-out = This mode takes { $most }. Sitting out: { $names }
bots = Bots
bot-level = Bot level
bot-level-name =
    { $level ->
    [1] 1 Beginner
    [2] 2 Casual
    [3] 3 Steady
    [4] 4 Strong
    [5] 5 Expert
    *[6] 6 Champion
    }
race = Race your best
race-best = Your best
race-missing = The replay of your best run cannot be read, so you play alone.
your-best = Your best: { $result }
your-name = Your name
welcome = You are invited
welcome-note = What shall the others call you?
where = Where
where-internet = Internet
where-local = This network
where-internet-note = Send the link to your friends, and they are in. Public relays introduce you, and then you play directly.
where-server-note = Send the link to your friends, and they are in. You meet at { $server }.
where-local-note = The room shows on the Join screen of every machine on this network. Nothing leaves the network.
open-room = Open and copy link
join-code = Room code
join-note = Type or paste the code that the host sent. An invite link, or an address such as 192.168.1.20:3536, works too.
join-empty = Type a room code first, or pick a room on this network.
join-nearby = On this network
join-none-nearby = Looking for rooms. None so far.
paste = Paste
connecting = Connecting
cannot-connect = Cannot connect
no-seat = No seat

## The room

room = Room
test-room = Test room
out-of-room = Out of the room
room-closed = The room is closed
room-cut-off = Nobody new can join just now. Reconnecting…
copy = Copy
copy-link = Copy link
share = QR
share-title = Scan or send
share-join = Copy the link to play
share-watch = Copy the link to watch
not-copied = The clipboard did not take it. Try again.
copied = Copied. Paste it to a friend.
copied-link = The link is copied. Paste it to a friend.
leave = Leave
leave-ask = Leave the room?
leave-note = The others stay. To come back, you need the code or the link.
leave-note-alone = Nobody else is here, so the room closes.
leave-note-playing = You give up this match, and your seat.
end-game-ask = Give up?
end-game-note = You leave this match, and stay in the room.
ready = Ready
unready = Unready
not-ready = Not ready
room-seats =
    Seats { $seats }/{ $most }{ $watching ->
    [0] { "" }
    *[other] , { $watching } watching
    }
room-ready-count = { $ready } of { $people } ready
room-in-match = A match is under way
room-press-ready = Press Ready when you are
room-all-ready = Everyone is ready
you = you
muted = muted
status-host = Host
status-owner = Owner
wants-rematch = { $name } wants to play again
is-ready = { $name } is ready
rules-changed = The rules have changed
see-rules = See rules
status-ready = Ready
status-watching = Watching
status-bot-plays = Bot plays
status-away = Away
status-away-for = Away { $seconds } s
seat-open = Open seat
seat-out = Out of the match
seat-was = was { $name }
sit-here = Sit here
room-goes-on = From { $time } of a replay
add-bot = Add a bot
set-bots = Bots: { $count }
add-bot-uneven = Teams are uneven: add a bot
take-seat = Take a seat
give-up-seat = Watch instead
mute = Mute
unmute = Unmute
move-up = Swap with seat above
move-down = Swap with seat below
unseat = Make spectator
remove = Remove
kick = Kick
pass-host = Make host
hand-over = Make owner
free-seat = Free seat
first-to = First to
win-by-two = Win by two
max-players = People
wait = Keep a seat
wait-seconds = { $seconds } s
spectators = Spectators
spectators-live = Live
spectators-delayed = { $seconds } s late
series-progress = { $score }, first to { $goal }
series-won = { $name } wins the series
series-goal = First to { $goal }
series-undecided = The series is undecided
team = Team { $team }
match-point = Match point
match-point-for = Match point: { $name }
next-round-in = Next round in { $seconds } s
hold-on = Wait
rounds = Rounds
round-and-time = { $number }.  { $time }
chat-hint = Say something
chat-team-hint = Say something to your team
chat-all = All
chat-team = Team
chat-line = { $name }: { $text }
chat-team-line = (team) { $name }: { $text }

## The match

go = Go!
hud-watching = { $count } watching
standing-left = You have left this match. The others play on.
standing-out = You are out. { $key }: practise
standing-practising = The match goes on. { $key }: watch
practise = Practise
watch-on = Watch the match
standing-next = You watch this match, and play in the next.
hud-slow = { $names } · holding the match up
hud-waiting = Waiting for { $names }
hud-waiting-note = After 3 seconds of silence, they count as away.
waiting = Waiting
waiting-to-agree = The players are agreeing on where to go on from.
stop-waiting = Stop waiting
stop-waiting-note = If you stop waiting, nobody wins. You can play on later.
away-silent = does not answer
away-silent-brief = no answer
away-disconnected = has lost the connection
away-disconnected-brief = disconnected
away-meeting-place = is out of reach, and so is the meeting place
away-meeting-place-brief = no meeting place
away-our-connection = is out of reach, as you seem to be offline
away-our-connection-brief = you are offline
away-unreachable = cannot reach another player
away-unreachable-brief = missing a link
away-slow = keeps holding the match up
away-slow-brief = too slow
away-returning = is catching up
away-returning-brief = catching up
away-kept = The seat is kept
away-kept-for = The seat is kept for { $seconds } s
away-stand-in = A bot stands in
away-stand-in-for = A bot stands in for { $seconds } s
hud-frame = Frame
hud-predicted = Frames predicted
hud-rollbacks = Rollbacks
hud-depth = Depth, last / most
hud-late = Late frames
hud-stalls = Stalled ticks
hud-delay = Input delay
paused = Paused
paused-by =
    Paused by { $name }
    Resumes by itself in { $seconds } s
pause-menu = Menu
pause-not-paused = The match goes on meanwhile.
pause-offline = Restart drops this match. Ending it counts as played.
restart-when-paused = With two players, pause first to restart.
resume = Resume
restart = Restart
say = Chat
mute-all = Mute everyone
unmute-all = Unmute everyone
end-game = End game
give-up = Give up
leave-game = Leave
leave-room = Leave room

## The result

result-won = You win!
result-lost = Defeat
result-placed = Place { $place } of { $entrants }
result-winner = { $name } wins
result-team-wins = Team { $team } wins
result-winners = { $count } winners
not-finished = Not finished
result-no-winner = No winner
result-stood-in = A bot stood in for { $names }.
result-left = { $names } left the match.
round-stood-in = bot
result-draw = Draw
result-over = Game over
result-finished = Finished!
result-limit = Time is up
result-desync = Desync
result-interrupted = Interrupted
interrupted-note = Nobody won, and the match is not in the records.
interrupted-you-can = You can have the room play on from where it stopped.
interrupted-host-can = Only { $name } can play on from here.
interrupted-replay-can = To play on, open its replay and choose Play on.
play-on = Play on
result-forfeit = forfeit
result-record = ★ New record! ★
result-record-of = ★ New record for { $name }
result-place = Number { $place } among your best
no-record-outside = This one did not make your best ten.
no-record-no-score = No record, as nothing was scored.
no-record-unfinished = No record, as the goal was not reached.
no-record-stood-in = No record, as a bot played part of it.
no-record-helped = A run with an undo or a hint sets no record.
no-record-dropped-in = A match that you join midway sets no record.
no-record-from-position = Play from a set position sets no record.
no-record-from-replay = Play that goes on from a replay sets no record.
result-rematch-wanted = Ready for a rematch
rematch = Rematch
next-match = Next match
again = Again
watch-replay = Replay
figures = Figures
figure-note = { $name }: { $note }
download = Download
download-report = Report
desync-frame = The machines disagreed at frame { $frame }, so the match was stopped.
desync-differs = Compared with { $name }:
desync-same = { $name } has the same state.
desync-missing = The state of { $name } could not be compared.
desync-field = { $path }: ours { $ours }, theirs { $theirs }
desync-outvoted = The game of { $name } differed at frame { $frame }. Play goes on, and a report is saved
desync-alone = { $name } stands alone: the others agree.
desync-spectator = This machine's game left the players' between frames { $from } and { $to }. Check that you have the host's version of Tandem.
desync-among-players = The players' machines disagreed, so the match was stopped. Each of them has a report.
desync-saved =
    Please keep this file for a bug report:
    { $path }
desync-download = Please download the replay and the report, and keep them for a bug report.

## Comings, goings and refusals

the-host = The host
this-machine = this machine
a-newcomer = Somebody who tried to join
notice-joined = { $name } joined
notice-away = { $name } { $cause }. { $keeping }.
notice-dropped-in = { $name } has taken a seat in this match
notice-overloaded = Your line is overloaded. After the match, use Make host
notice-back = { $name } is back
notice-new-host = { $name } is the host now
notice-new-controller = { $name } has the controls now
parted-left = { $name } left
parted-disconnected = { $name } lost the connection
parted-silent = { $name } did not answer in time
parted-replaced = { $name } came in from another copy of Tandem
parted-stalling = { $name } held up the match for 20 seconds
parted-unreachable = { $name } could not reach another player
parted-nonsense =
    { $name } kept sending { $kind ->
    [TooLarge] messages over the size limit
    [TooFast] too many messages
    [NotAllowed] messages that it has no right to send
    [Unreadable] messages that cannot be read
    [ForgedLog] a log that contradicts what was played
    [WrongKey] proof of a key that it does not hold
    [ForgedEpoch] changes that the players did not agree on
    *[other] impossible values
    }
parted-kicked = { $name } was removed from the room
parted-full = { $name } found the room full
parted-audience-full = { $name } found no room to watch
parted-no-spectators = { $name } cannot watch, as spectators are turned off
parted-version = { $name } has another version of Tandem
closed-left = You left the room.
closed-host-gone = { $cause } and nobody has taken over, so the room is closed. Ask for a new invitation.
closed-full = The room has no free seat. You can watch, and ask its owner for one.
closed-audience-full = The room has { $most } spectators, which is all that it takes. Try again when one has left.
closed-no-spectators = The owner has turned spectators off. Ask them to allow it, or join as a player.
closed-kicked = You were removed from the room.
closed-unreachable = You cannot reach one of the players, so you cannot sit. Ask the host to set a server in Settings, or choose Watch.
closed-replaced = A copy of your data folder holds your place in this room. Close one of the two.
closed-version = The host has another version of Tandem. You both need the same one.
closed-dropped = You were dropped, because { $cause }. Check the connection and join again.
closed-feed = The host's feed cannot be read ({ $cause }). Check that you have the same version of Tandem.
closed-fault = The match had to stop, and its replay is saved ({ $cause }).
refused-not-ready = Waiting for { $name }
refused-connecting = Still connecting: { $name }
refused-away = Away: { $name }
refused-waiting = The match is waiting for somebody.
refused-nothing-to-play-on = The match is over here. Go back a little to play on.
refused-too-few = Invite a friend, or add a bot
refused-too-many = Too many seats: this mode takes { $most }
refused-not-host = Only the host can do that.
refused-not-owner = Only the room's owner can do that.
refused-in-match = That has to wait until the match is over.
refused-not-playing = You are not playing a match.
refused-no-free-seat = All seats are taken.
refused-no-room-to-watch = The room takes no more spectators.
refused-no-team = You have no team to write to.
refused-too-fast = You are chatting too fast. Wait a moment.
refused-no-right-to-pause = Only the room's owner and its host can pause this match, or resume it.
refused-no-pauses = You have used all your pauses in this match.
refused-not-a-test = The owner has not marked this room as a test.
refused-nothing-to-take-over = That seat is out of the match by this frame. Choose an earlier one.
refused-out-of-range = That value is out of range.
warning-replay = The replay cannot be saved in { $place } ({ $cause }). The match goes on.
warning-report = The desync report cannot be saved ({ $cause }).
warning-bot = { $name } forfeits: { $cause }
slot-all-taken = Too many copies of Tandem use this data folder. Close one.
slot-key-set-aside = Your key was damaged, so others will meet you as somebody new. The old file is kept as { $path }.
slot-too-large = Your place in the room is too large to save.
slot-browser = The browser's storage is blocked or full, or another tab has taken this one's place.
slot-for-this-run = You will not be able to rejoin after a restart. { $cause }
profile-io = Cannot use { $path } ({ $cause }). Check its permissions and the free space.
profile-newer = { $path } was written by a newer Tandem. Update to use it.
profile-set-aside = A profile was damaged, so it starts afresh. The old file is kept as { $path }.

# The shooter example, in real windows. tests/outside/run builds it and names it in SHOOTER.

# Each has a screen of its own, and hands that move, aim and fire for a minute.
pilot() { # NAME HOST ARGS...
    local name=$1 host=$2; shift 2
    if [[ ! -s $OUT/$name.display ]]; then
        # A lab's screens are reached through their files, which all its namespaces share.
        start net "$OUT/$name.screen" sh -c 'exec Xvfb -displayfd 3 -screen 0 800x600x24 3>"$0"' "$OUT/$name.display"
        for _ in {1..100}; do [[ -s $OUT/$name.display ]] || sleep 0.1; done
        start net "$OUT/$name.hands" env DISPLAY=":$(<"$OUT/$name.display")" bash -c '
            keys=(w d s a)
            for turn in {1..200}; do
                xdotool mousemove $((RANDOM % 800)) $((RANDOM % 600)) mousedown 1 keydown "${keys[turn % 4]}" sleep 0.4 \
                    mouseup 1 keyup "${keys[turn % 4]}"
            done'
    fi
    start "$host" "$OUT/$name.log" timeout 150 env DISPLAY=":$(<"$OUT/$name.display")" NAME="$name" SERVER="$SERVER" \
        XDG_DATA_HOME="$OUT/$name" LP_NUM_THREADS=1 chrt --other 0 "$SHOOTER" "$@"
    PIDS[$name]=$PID
}

photograph() { DISPLAY=":$(<"$OUT/$1.display")" import -window root "$OUT/$1.png"; }

hash_of() {
    wait_for "$1" 'finished after 2700 frames' 90
    grep -oP 'with hash \K\w+' "$OUT/$1.log"
}

open_shooter() {
    up restricted restricted 150
    serve_with_stun
    pilot host b host
    wait_for host 'the room is open'
    INVITE=$(grep -oP 'the room is open: \K.*' "$OUT/host.log")
}

scenario_shooter() {
    local hash name
    open_shooter
    pilot guest a join "$INVITE"
    wait_for guest 'the match is on'
    loss 5
    sleep 8
    crash guest
    wait_for host 'guest is away'
    pilot guest a join "$INVITE"
    wait_for host 'guest is back'
    pilot watcher c watch "$INVITE"
    sleep 15
    photograph guest
    hash=$(hash_of host)
    for name in guest watcher; do [[ $(hash_of $name) == "$hash" ]]; done
    for name in host guest watcher; do crash $name; done
    # A match of idle ships would take 2 kB.
    expect "a replay with play in it" "$(stat -c %s "$OUT"/guest/tandem-shooter/replays/*.tandem) > 3500"
    pilot viewer a replay "$OUT"/guest/tandem-shooter/replays/*.tandem
    [[ $(hash_of viewer) == "$hash" ]]
    echo "Both players, the spectator and the replay end on $hash."
}

scenario_shooter_page() {
    open_shooter
    start a "$OUT/site.txt" python3 -m http.server --bind 127.0.0.1 --directory "$SITE" 8000
    start a "$OUT/page.log" timeout 150 env NODE_PATH="$ROOT/target/web-tools/node_modules" chrt --other 0 \
        node "$HERE/shooter.js" "http://127.0.0.1:8000/#${INVITE#*#}" "$OUT/page.png"
    wait_for host 'the match is on' 40
    loss 5
    wait_for host 'pilot is back' 60
    [[ $(hash_of host) == "$(hash_of page)" ]]
    echo "Chromium, reloaded in mid-match, and the native peer end on $(hash_of page)."
}

# What scenarios are made of. Each process writes to $OUT/NAME.log, and any step may fail the scenario.
# The host plays in home b and the guest in home a, whose uplink has the delay and the faults.

SERVER=ws://$LAB_NAME:3536
NOSTR=ws://$LAB_NAME:7777
STUN=stun:$LAB_NAME:3478
SECRET=lab-secret
declare -A PIDS

now_ms() { echo $((${EPOCHREALTIME/./} / 1000)); }

expect() { # WHAT CONDITION
    (($2)) || { echo "expected $1: $2" >&2; return 1; }
}

wait_for() { # NAME PATTERN [SECONDS]
    local until=$((SECONDS + ${3:-25}))
    until grep -qE "$2" "$OUT/$1.log" 2>/dev/null; do
        ((SECONDS < until)) || { echo "$1 never said: $2" >&2; return 1; }
        sleep 0.04
    done
}

wait_for_port() { # t|u PORT
    for _ in {1..200}; do
        [[ -z $(on net ss -Hln"$1" "sport = $2") ]] || return 0
        sleep 0.1
    done
    return 1
}

event() { grep "^{\"event\":\"$2\"" "$OUT/$1.log" | jq -rc "$3"; } # NAME EVENT FILTER

tandem() { # NAME HOST ARGS...: in the background, for two minutes at most, with its clock CLOCK seconds out
    local name=$1 host=$2 clock=(); shift 2
    [[ -z ${CLOCK:-} ]] || clock=(env FAKETIME="$CLOCK" FAKETIME_DONT_FAKE_MONOTONIC=1
        LD_PRELOAD='/usr/$LIB/faketime/libfaketimeMT.so.1')
    start "$host" "$OUT/$name.log" timeout 120 "${clock[@]}" "$TANDEM" --json --data-dir "$OUT/$name" "$@"
    PIDS[$name]=$PID
}

# `tandem` starts a timeout, whose one child is the program.
crash() { kill -KILL "$(pgrep -P "${PIDS[$1]}")"; }

from_docs() { sed -n "/^\`\`\`$1\$/,/^\`\`\`\$/{/^\`\`\`/!p}" "$ROOT/docs/hosting.md"; }

serve() { # [FLAGS...]
    tandem server net serve "$@"
    wait_for server serving
}

coturn() { # [PORT]
    local port=${1:-3478}
    from_docs conf | sed "s/THE_SECRET/$SECRET/" >"$OUT/turnserver.conf"
    start net "$OUT/coturn-$port.txt" turnserver -c "$OUT/turnserver.conf" --listening-port "$port" \
        --listening-ip $LAB_SERVER --listening-ip $LAB_SERVER6 --relay-ip $LAB_SERVER --relay-threads 1 --log-file stdout \
        --pidfile "$OUT/coturn-$port.pid" --db "$OUT/coturn-$port.db"
    wait_for_port u "$port"
}

serve_with_stun() {
    coturn
    serve --ice "$STUN"
}

serve_with_turn() {
    coturn
    echo $SECRET >"$OUT/secret"
    serve --ice "$STUN" --ice "turn:$LAB_SERVER" --turn-secret-file "$OUT/secret"
}

nostr_relay() { # [PORT ADDRESS]
    start net "$OUT/nostr.log" env PYTHONPATH="$TOOLS/python" python3 "$HERE/nostr-relay.py" "${2:-$LAB_SERVER}" "${1:-7777}"
    wait_for nostr listening
}

# STRICT_RELAY may name a program to run in place of the working one, such as strfry with noteguard.
strict_relay() { # [PORT MANNER]
    local port=${1:-7777} relay=(env PYTHONPATH="$TOOLS/python" python3 "$HERE/strict-relay.py")
    [[ -n ${2:-} || -z ${STRICT_RELAY:-} ]] || relay=("$STRICT_RELAY")
    start net "$OUT/relay-$port.txt" "${relay[@]}" "$port" "${2:-working}"
    wait_for_port t "$port"
}

relay_said() { grep -c "$1" "$OUT/relay-${2:-7777}.txt" || true; } # PATTERN [PORT]

stock_server() {
    start net "$OUT/stock.txt" "$TOOLS/bin/matchbox_server" 0.0.0.0:3536
    wait_for_port t 3536
}

host() { # HOST FRAMES FLAGS...
    tandem host "$1" host --headless --seed 7 --frames "$2" "${@:3}"
    wait_for host '"event":"room"'
}

join() { # HOST [ROOM FLAGS...]: by the host's link if no room is given; returns at the start
    local place=$1 began; shift
    (($#)) || set -- "$(event host room .link)"
    began=$(now_ms)
    tandem guest "$place" join --headless "$@"
    wait_for guest '"event":"started"'
    JOIN_MS=$(($(now_ms) - began))
    STARTED_MS=$(now_ms)
}

# Both played the match out to one hash on this route, with pieces locked and rollbacks run, and
# the replay verifies.
finish() { # ROUTE
    local name hash
    wait "${PIDS[host]}"
    wait "${PIDS[guest]}"
    hash=$(event host result .hash)
    for name in host guest; do
        [[ $(event $name result '"\(.hash) \(.route) \(.outcome)"') =~ ^$hash\ ($1)\ (limit|win)$ ]]
        [[ $(event $name result '[.seats[].pieces] | min') -gt 1 ]]
    done
    expect "rollbacks" "$(event host result .rollbacks) + $(event guest result .rollbacks) > 0"
    "$TANDEM" replay verify --json "$(event guest result .replay)" | grep -q "$hash"
    echo "$(event guest result .route), $(event guest result .rollbacks) rollbacks."
}

joined_in_time() {
    echo "Started after $JOIN_MS ms."
    expect "a start within 2 s" "$JOIN_MS < 2000"
}

# Call it as the network returns. `back` is printed as the count of three starts.
back_in_time() {
    local began took; began=$(now_ms)
    wait_for host '"event":"back"'
    wait_for guest '"event":"back"'
    took=$(($(now_ms) - began))
    echo "Counting after $took ms."
    expect "a count within 5 s" "$took < 5000"
}

# It played, ended so, has a replay that verifies, and has these standings in its records.
ended() { # NAME OUTCOME WINNERS STANDINGS
    [[ $(event "$1" result '"\(.outcome) \(.winners)"') == "$2 $3" ]]
    [[ $(event "$1" result '[.seats[].pieces] | min') -gt 1 ]]
    "$TANDEM" replay verify --json "$(event "$1" result .replay)" | grep -q "$(event "$1" result .hash)"
    [[ $("$TANDEM" records --json --data-dir "$OUT/$1" 2>/dev/null | jq -sc '[.[].history[].standing]') == "$4" ]]
}

attacks_crossed() { expect "attacks" "$(event guest result '[.seats[].attack] | add') > 0"; }

# It ends within 20 s, with exit code 1 and this on its last line.
refused() { # PATTERN HOST ARGS...
    local began status=0 name=refused-$BASHPID-$SECONDS
    began=$(now_ms)
    tandem "$name" "${@:2}"
    wait "$PID" || status=$?
    expect "exit code 1" "$status == 1"
    tail -n 1 "$OUT/$name.log" | grep -qE "^error: .*$1"
    expect "an end within 20 s" "$(now_ms) - $began < 20000"
    echo "$((($(now_ms) - began + 500) / 1000)) s."
}

doctor() { # HOST NAT ROUTES FLAGS...
    tandem "doctor-$1" "$1" doctor "${@:4}"
    wait "$PID" || [[ $3 == '[]' ]]
    [[ $(event "doctor-$1" doctor '[.nat, .routes]') == "[\"$2\",$3]" ]]
}

checked() { # HOST CHECK PATTERN: what the last doctor there said, after "true" or "false"
    event "doctor-$1" check "select(.check == \"$2\") | \"\(.ok) \(.detail)\"" | grep -qE "$3"
}

# What a server, a relay and a stranger get to see.

wiretap() { # PORT UPSTREAM_PORT [tamper]: writes to $OUT/tap-PORT
    start net "$OUT/tap-$1.txt" env PYTHONPATH="$TOOLS/python" python3 "$HERE/wiretap.py" "$1" "ws://127.0.0.1:$2" "$OUT/tap-$1" "${@:3}"
    wait_for_port t "$1"
}

lacks() { PYTHONPATH="$TOOLS/python" python3 "$HERE/wiretap.py" lacks "$@"; } # FILE SECRET...

# Sets MEETING, and TAPS to the files that hear it. The last of them hears play.
tapped() { # server|nostr
    coturn
    if [[ $1 == server ]]; then
        serve --listen 3537
        wiretap 3536 3537
        MEETING=(--server "$SERVER") TAPS=("$OUT/tap-3536")
    else
        nostr_relay 7778 127.0.0.1
        wiretap 7777 7778
        fallback_relay 3341
        wiretap 3340 3341
        MEETING=("${WITH_FALLBACK[@]}") TAPS=("$OUT/tap-7777" "$OUT/tap-3340")
    fi
}

code_in() { grep -oE 'room=[^,]+' <<<"$1" | cut -d = -f 2; } # LINK

# The taps have heard play, and none of these, nor the room's codes, nor a key of anybody's.
nothing_overheard() { # SECRET...
    local tap codes keys
    codes=($(event host room .room) $(code_in "$(event host room .watch_link)"))
    keys=($(cat "$OUT"/*/identity/key) $(cat "$OUT"/*/replays/*.tandem | grep -aoE '"[0-9a-f]{64}"' | tr -d '"' | sort -u))
    expect "two codes, and the keys of two people" "${#codes[@]} == 2 && ${#keys[@]} >= 3"
    grep -hv '^{"event"' "$OUT"/*.log >"$OUT/logs"
    lacks "$OUT/logs" "${codes[@]}" "${keys[@]}" ice-pwd
    expect "play in the capture" "$(stat -c %s "${TAPS[-1]}") > 20000"
    for tap in "${TAPS[@]}"; do
        grep -aq '^[uU]ser-[aA]gent: Tandem/' "$tap"
        lacks "$tap" "$@" "${codes[@]}" "${codes[@]/-/}" "${keys[@]}" "a=fingerprint" "candidate:"
    done
    echo "$(cat "${TAPS[@]}" | wc -c) bytes overheard."
}

# A knockout of three with a watcher, none of whom has a direct path to the host.
scenario_evening() { # server|nostr
    up symmetric noudp 40
    export TANDEM_LOG=debug
    tapped "$1"
    local names=(Bartholomew Wilhelmina Anastasia Maximilian) name
    host b 300 "${MEETING[@]}" --name "${names[0]}" --tournament single --entrants 3 --web-url http://page.test
    tandem watcher c watch --headless "$(event host room .watch_link)" --name "${names[3]}"
    wait_for host "${names[3]} joined"
    for name in "${names[@]:1:2}"; do tandem "$name" a join --headless "$(event host room .link)" --name "$name"; done
    for name in host "${names[@]:1:2}" watcher; do
        wait "${PIDS[$name]}"
        [[ $(event "$name" standings '[.finished, (.bouts | length)]' | tail -n 1) == '[true,2]' ]]
    done
    expect "no key at the watcher" "$(cat "$OUT"/watcher/replays/*.tandem | grep -acE '"[0-9a-f]{64}"' || true) == 0"
    nothing_overheard "${names[@]}"
}

# Chromium behind a symmetric NAT, against a native peer in an ordinary home. It needs tests/web/run --build.
scenario_browser() { # server|nostr
    up symmetric restricted 100
    tapped "$1"
    tandem page net serve --listen 4000 --web "$ROOT/target/web"
    wait_for page serving
    local line="meet me at the old mill"
    host b 3600 "${MEETING[@]}" --name Bartholomew --bot-level 1 --web-url "http://$LAB_NAME:4000"
    # Drawing in software at real-time priority would starve the rest.
    start a "$OUT/guest.log" chrt -o 0 env NODE_PATH="$ROOT/target/web-tools/node_modules" timeout 100 \
        node "$HERE/browser.js" "$(event host room .link)" relay "$line"
    wait "$PID"
    wait_for host "$line" 0
    wait "${PIDS[host]}"
    [[ $(event host result '"\(.hash) \(.route)"') == "$(event guest result .hash) relay" ]]
    expect "pieces from both" "$(event host result '[.seats[].pieces] | min') > 1"
    nothing_overheard Bartholomew "$line"
}

scenario_tampering() {
    up restricted restricted 100
    serve --listen 3537
    wiretap 3536 3537 tamper
    host b 60 --server "$SERVER"
    refused "the server has altered" a join --headless "$(event host room .link)"
    expect "nobody let in" "$(grep -c joined "$OUT/host.log" || true) == 0"
}

# All that crosses the home's link goes to $OUT/HOST.pcap, and all that its peers decode to their logs.
capture() { # HOST
    export TANDEM_LOG=tandem_net::transport=trace
    start "$1" "$OUT/$1-capture.log" tcpdump -Z root -n -U --immediate-mode -i eth0 -w "$OUT/$1.pcap"
    wait_for "$1-capture" listening
}

# Whether the home at INDEX shows in a header, in a payload as text or STUN's way, or in what was decoded.
has_seen() { # HOST NAME INDEX
    python3 - "$OUT/$1.pcap" "$OUT/$2.log" "$LAB_NET.1$3" "192.168.$3.2" <<'EOF'
import socket, sys
seen = b"".join(open(file, "rb").read() for file in sys.argv[1:3])
assert len(seen) > 2000
raw = [socket.inet_aton(address) for address in sys.argv[3:]]
masked = [bytes(a ^ b for a, b in zip(it, bytes.fromhex("2112a442"))) for it in raw]
print(any(form in seen for form in raw + masked + [it.encode() for it in sys.argv[3:]]))
EOF
}

scenario_quick_match() { # SERVER_STEP ROUTE
    up restricted upnp 100
    "serve_with_$1"
    capture a
    capture b
    tandem host b join --headless --quick blocks --server "$SERVER" --bot-level 1
    wait_for host '"event":"room"'
    join a --quick blocks --server "$SERVER" --bot-level 1
    sleep 8
    [[ $(mappings b) == 0 ]]
    kill -INT "$(pgrep -P "${PIDS[host]}")"
    wait_for guest '"event":"result"'
    [[ $(event guest result '"\(.route) \([.seats[].pieces] | min > 1)"') == "$2 true" ]]
    [[ $(has_seen a guest 2) == False && $(has_seen b host 1) == False ]]
    wait_for guest "address is hidden from everybody" 0
    echo "$2 after $JOIN_MS ms."
}

# A watcher comes, and then somebody who finds the room locked. The friend shows what a sighting looks like.
scenario_outsiders() { # server|nostr
    strict_lab restricted restricted
    home d 3 restricted
    home e 4 restricted
    local meeting=("${WITH_FALLBACK[@]}") place
    if [[ $1 == server ]]; then serve --ice "$STUN" && meeting=(--server "$SERVER"); else fallback_relay; fi
    for place in a d e; do capture $place; done
    host b 900 "${meeting[@]}" --lock --web-url http://page.test
    tandem watcher d watch --headless "$(event host room .watch_link)" --name watcher
    wait_for host "watcher joined"
    join a
    tandem outsider e join --headless "$(event host room .link)"
    wait_for outsider "^error: the owner has locked"
    finish direct
    wait "${PIDS[watcher]}"
    [[ $(event watcher result .hash) == "$(event host result .hash)" ]]
    [[ $(has_seen a guest 2) == True ]]
    grep -q "heard.*$LAB_NET.12" "$OUT/guest.log"
    for place in 1 2; do [[ $(has_seen d watcher $place) == False && $(has_seen e outsider $place) == False ]]; done
}

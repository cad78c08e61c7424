# Kinds of home: routers that lend ports, IPv6, two NATs, and those with no path between them.

wait_for_mappings() { # HOST CONDITION SECONDS
    local until=$((SECONDS + $3))
    until (($(mappings "$1") $2)); do
        ((SECONDS < until)) || { echo "the router's mappings never were $2" >&2; return 1; }
        sleep 0.1
    done
}

# The router speaks `all` three protocols, `upnp` alone, or `pcp` with NAT-PMP. The host has it, unless swapped.
scenario_port_mapping() { # PROTOCOLS [SWAPPED]
    local -A settings=([all]='' [upnp]=enable_natpmp=no [pcp]=enable_upnp=no)
    local hosts=b guests=a
    [[ -z ${2:-} ]] || { hosts=a; guests=b; }
    UPNP_CONF=${settings[$1]} strict_lab symmetric upnp
    host $hosts 480 "${THROUGH_NOSTR[@]}"
    join $guests
    expect "one port" "$(mappings b) == 1"
    finish direct
    echo "Started after $JOIN_MS ms."
    expect "no port left" "$(mappings b) == 0"
    doctor b unknown '["direct"]' "${THROUGH_NOSTR[@]}"
    checked b router "^true it lends ports such as $LAB_NET.12"
    expect "no port left by the doctor" "$(mappings b) == 0"
}

# The router grants 8 s at a time, so the match outlasts several renewals.
scenario_mapping_expires() {
    UPNP_CONF="min_lifetime=4 max_lifetime=8" strict_lab symmetric upnp
    host b 3600 "${THROUGH_NOSTR[@]}" --bot-level 2
    join a "$(event host room .link)" --bot-level 2
    sleep 18
    expect "a port that was renewed" "$(mappings b) == 1"
    local began; began=$(now_ms)
    crash host
    wait_for_mappings b '== 0' 20
    echo "Gone $(($(now_ms) - began)) ms after the crash."
}

# Ctrl-C, to a peer with no window and to one with.
scenario_interrupted() {
    strict_lab restricted upnp
    start b "$OUT/xvfb.log" chrt -o 0 Xvfb -displayfd 1 -screen 0 640x360x24
    wait_for xvfb '^[0-9]+$'
    host a 60 "${THROUGH_NOSTR[@]}" --players 3
    local flags
    for flags in --headless ''; do
        DISPLAY=:$(grep -E '^[0-9]+$' "$OUT/xvfb.log") tandem guest b join $flags "$(event host room .link)"
        chrt -a -o -p 0 "$(for _ in {1..50}; do sleep 0.1; pgrep -P "$PID" && break; done)"
        wait_for_mappings b '== 1' 20
        kill -INT "$(pgrep -P "$PID")"
        wait "$PID" || true
        expect "no port left" "$(mappings b) == 0"
    done
}

scenario_mapping_declined() {
    strict_lab symmetric upnp
    host b 60 "${THROUGH_NOSTR[@]}" --no-port-mapping
    refused "symmetric NAT" a join --headless "$(event host room .link)" &
    sleep 3
    expect "no port" "$(mappings b) == 0"
    wait $!
}

scenario_three_homes() {
    strict_lab symmetric upnp
    home d 3 symmetric
    host b 720 "${THROUGH_NOSTR[@]}" --players 3
    tandem third d join --headless "$(event host room .link)"
    join a
    local name hash
    wait "${PIDS[host]}"
    hash=$(event host result .hash)
    for name in guest third; do
        wait "${PIDS[$name]}"
        [[ $(event $name result '"\(.hash) \(.route) \(.frames)"') == "$hash peer 720" ]]
        expect "pieces and rollbacks" "$(event $name result '[.rollbacks, .seats[].pieces] | min') > 1"
    done
    attacks_crossed
    echo "peer, $(event guest result .rollbacks) rollbacks, $(event guest result .stalled_ticks) stalled ticks."
}

scenario_ipv6() {
    strict_lab ipv6 ipv6
    host b 480 "${THROUGH_NOSTR[@]}"
    join a
    finish direct
    echo "Started after $JOIN_MS ms."
    doctor a ipv6_only '["direct"]' "${THROUGH_NOSTR[@]}"
    checked a ipv6 '^true STUN sees us at \[2001:db8:1::2\]'
}

scenario_dead_ipv6() {
    strict_lab dead_ipv6 restricted
    host b 480 "${THROUGH_NOSTR[@]}"
    join a
    finish direct
    echo "Started after $JOIN_MS ms."
    expect "no wait for the dead address" "$JOIN_MS < 5000"
    doctor a unknown '["direct"]' "${THROUGH_NOSTR[@]}"
    checked a ipv6 '^false no STUN server answers'
}

scenario_two_nats() {
    strict_lab double restricted
    host b 480 "${THROUGH_NOSTR[@]}"
    join a
    finish direct
    doctor a unknown '["direct"]' "${THROUGH_NOSTR[@]}"
    checked a router '^false .*behind another NAT'
}

# What a peer in the first kind of home is told, and then one in the second.
blame() { # KIND KIND
    case $1-$2 in
        noudp-noudp) printf '%s\n' "your network blocks UDP"{,} ;;
        noudp-*) printf '%s\n' {"your","the other player's"}" network blocks UDP" ;;
        *-noudp) blame "$2" "$1" | tac ;;
        ipv6-*) printf '%s\n' {"your","the other player's"}" network has only IPv6" ;;
        *-ipv6) blame "$2" "$1" | tac ;;
        symmetric-symmetric) printf '%s\n' "both networks have a symmetric NAT"{,} ;;
        symmetric-*) printf '%s\n' {"your","the other player's"}" network has a symmetric NAT" ;;
        *-symmetric) blame "$2" "$1" | tac ;;
        *) return 1 ;;
    esac
}

both_are_told() { # KIND_A KIND_B
    local told; mapfile -t told < <(blame "$1" "$2")
    wait_for guest "^error: found the room, but ${told[0]}.*tandem serve"
    wait_for host "tried to join, but ${told[1]}" 5
}

scenario_no_path() { # KIND_A KIND_B
    strict_lab "$1" "$2"
    host b 60 "${THROUGH_NOSTR[@]}"
    tandem guest a join --headless "$(event host room .link)"
    both_are_told "$1" "$2"
}

KINDS=(restricted upnp double symmetric ipv6 noudp)

# Prints the route. Once that is direct, the fallback relay is sent nothing.
scenario_cell() { # KIND_A KIND_B
    strict_lab "$1" "$2"
    fallback_relay
    host b 720 "${WITH_FALLBACK[@]}"
    join a
    sleep 7
    local bytes; bytes=$(bytes_sent_to 3340 3)
    finish 'direct|relay' >/dev/null
    [[ $(event guest result .route) == relay ]] || expect "nothing at the relay" "$bytes == 0"
    event guest result .route
}

table_cells() {
    local row
    for row in "${KINDS[@]}"; do printf '%s\n' "${KINDS[@]/#/cell-$row-}"; done
}

print_table() {
    local row column
    for row in "${KINDS[@]}"; do
        printf '| %s |' "$row"
        for column in "${KINDS[@]}"; do printf ' %s |' "$(cat "$LOGS/cell-$row-$column/figures")"; done
        echo
    done
}

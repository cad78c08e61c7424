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

# Prints the route, or `none` if both ends were told the true cause.
scenario_cell() { # KIND_A KIND_B nostr|server
    up "$1" "$2" 100
    coturn
    coturn 3480
    local stuns=(--ice "$STUN" --ice "stun:$LAB_NAME:3480")
    if [[ $3 == server ]]; then
        serve --listen '[::]' "${stuns[@]}"
        host b 480 --server "$SERVER"
    else
        strict_relay
        host b 480 --nostr "$NOSTR" "${stuns[@]}"
    fi
    tandem guest a join --headless "$(event host room .link)"
    wait_for guest '"event":"started"|^error'
    if grep -q '^error' "$OUT/guest.log"; then
        both_are_told "$1" "$2"
        echo none
    else
        finish 'direct|relay' >/dev/null
        event guest result .route
    fi
}

table_cells() {
    local row column
    for row in "${!KINDS[@]}"; do
        for column in "${KINDS[@]:row}"; do printf '%s\n' "cell-${KINDS[row]}-$column-"{nostr,server}; done
    done
}

print_table() {
    local row column cell
    for row in "${KINDS[@]}"; do
        printf '| %s |' "$row"
        for column in "${KINDS[@]}"; do
            cell=$LOGS/cell-$row-$column
            [[ -d $cell-nostr ]] || cell=$LOGS/cell-$column-$row
            printf ' %s / %s |' "$(cat "$cell-nostr/figures")" "$(cat "$cell-server/figures")"
        done
        echo
    done
}

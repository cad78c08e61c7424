# Meeting through relays that mind dates, keep events, limit rates and refuse.

THROUGH_NOSTR=(--nostr "$NOSTR" --ice "$STUN")

strict_lab() { # KIND_A KIND_B
    up "$1" "$2" 100
    coturn
    strict_relay
}

# The guest's clock is so many seconds slow and the host's so many fast, unless swapped.
scenario_wrong_clock() { # SLOW FAST [SWAPPED]
    local guests=-$1 hosts=+$2
    [[ -z ${3:-} ]] || { guests=+$2; hosts=-$1; }
    strict_lab restricted restricted
    CLOCK=$hosts host b 480 "${THROUGH_NOSTR[@]}"
    CLOCK=$guests join a
    finish direct
    echo "Started after $JOIN_MS ms."
    CLOCK=-$1 doctor a unknown '["direct"]' "${THROUGH_NOSTR[@]}"
    checked a clock '^false it is slow'
    CLOCK=+$2 doctor b unknown '["direct"]' "${THROUGH_NOSTR[@]}"
    checked b clock '^false it is fast by more than'
}

scenario_stored_events() {
    strict_lab restricted restricted
    local room=(--room 7KQ2M-X9TB4 "${THROUGH_NOSTR[@]}")
    host b 300 "${room[@]}"
    refused "already hosting" c host --headless "${room[@]}" >/dev/null
    crash host
    host b 480 "${room[@]}"
    join a
    finish direct
    expect "no refusal" "$(relay_said refused) == 0"
    refused "nobody is hosting" a join --headless "$(event host room .link)"
}

scenario_room_of_eight() {
    strict_lab restricted restricted
    local guests=(a d e f g h i) index=3 name began hash most=0 events
    for name in "${guests[@]:1}"; do home "$name" $((index++)) restricted; done
    tandem host b host treasure --headless --players 8 --seed 7 --frames 480 "${THROUGH_NOSTR[@]}"
    wait_for host '"event":"room"'
    began=$(now_ms)
    for name in "${guests[@]}"; do
        tandem "$name" "$name" join --headless "$(event host room .link)"
        sleep 0.3
    done
    wait_for host '"event":"started"' 40
    echo "Started after $(($(now_ms) - began)) ms."
    wait "${PIDS[host]}"
    hash=$(event host result .hash)
    for name in "${guests[@]}"; do
        wait "${PIDS[$name]}"
        [[ $(event "$name" result '"\(.hash) \(.frames) \(.route)"') == "$hash 480 direct" ]]
    done
    expect "rollbacks" "$(event a result .rollbacks) > 0"
    for index in 1 {3..8}; do
        events=$(relay_said "^\(taken\|refused\) $LAB_NET.1$index")
        most=$((events > most ? events : most))
    done
    echo "Events: $(relay_said "^taken $LAB_NET.12") from the host, $most at most from a guest, $(relay_said refused) refused."
    expect "four events a guest at most" "$most <= 4"
}

# Sets BAD_RELAYS.
bad_relays() {
    local port=7001 manner
    BAD_RELAYS=(--nostr "ws://$LAB_NAME:1" --nostr "ws://$LAB_NET.254")
    for manner in "pow: 28 bits needed" "blocked: not on the list" "error: disk full" closed mute; do
        strict_relay $port "$manner"
        BAD_RELAYS+=(--nostr "ws://$LAB_NAME:$((port++))")
    done
}

scenario_one_living_relay() {
    strict_lab restricted restricted
    bad_relays
    host b 600 "${BAD_RELAYS[@]}" "${THROUGH_NOSTR[@]}"
    join a
    finish direct
    echo "Started after $JOIN_MS ms, with $(relay_said "^taken $LAB_NET.12") and $(relay_said "^taken $LAB_NET.11") events."
    expect "four events a side at most" "$(relay_said "^taken $LAB_NET.12") <= 4 && $(relay_said "^taken $LAB_NET.11") <= 4"
    expect "no second dial after a refusal" "$(relay_said connected 7001) == 2"
    expect "three dials at most after an error" "$(relay_said connected 7003) <= 6"
}

scenario_refusals() {
    up restricted restricted 100
    bad_relays
    local causes=':1: Connection refused.*254: .*7001: [^;]*pow.*7002: [^;]*blocked.*7003: [^;]*disk full.*7004: [^;]*auth-required.*7005: '
    refused "$causes" b host --headless "${BAD_RELAYS[@]}" &
    local hosting=$!
    refused "$causes" a join --headless 7KQ2M-X9TB4 "${BAD_RELAYS[@]}"
    wait $hosting
}

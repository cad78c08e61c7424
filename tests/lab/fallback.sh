# Play through iroh's own relay program, when nothing else connects two homes.

FALLBACK=http://$LAB_NAME:3340
WITH_FALLBACK=("${THROUGH_NOSTR[@]}" --fallback "$FALLBACK")

fallback_relay() { # [PORT [BYTES_PER_SECOND]]
    local port=${1:-3340}
    printf '%s\n' "http_bind_addr = \"[::]:$port\"" "enable_metrics = false" >"$OUT/iroh-$port.toml"
    [[ -z ${2:-} ]] || printf '%s\n' "[limits.client.rx]" "bytes_per_second = $2" >>"$OUT/iroh-$port.toml"
    start net "$OUT/iroh-$port.txt" "$TOOLS/bin/iroh-relay" --dev --config-path "$OUT/iroh-$port.toml"
    PIDS[iroh-$port]=$PID
    wait_for_port t "$port"
}

connections_to() { on net ss -Htn state established "sport = $1" | wc -l; } # PORT

# How much that port is sent in so many seconds, as TCP's payload.
bytes_sent_to() { # PORT SECONDS
    start net "$OUT/sent-to-$1.txt" timeout "$2" tcpdump -lnq --immediate-mode -i lan "tcp dst port $1"
    wait "$PID" || true
    grep -q "packets captured" "$OUT/sent-to-$1.txt"
    awk '/: tcp / { sum += $NF } END { print sum + 0 }' "$OUT/sent-to-$1.txt"
}

scenario_starts_on_fallback() {
    strict_lab restricted restricted
    fallback_relay
    host b 600 "${WITH_FALLBACK[@]}"
    join a
    sleep 5
    expect "no connection to the relay" "$(connections_to 3340) == 0"
    finish direct
    joined_in_time
    echo "Ping $(event guest result .ping_ms) ms."
    doctor a unknown '["direct","relay"]' "${WITH_FALLBACK[@]}" --fallback "http://$LAB_NAME:7777"
    checked a fallback '^true it lets us in'
    checked a fallback '^false '
}

scenario_throttled() { # BYTES_PER_SECOND
    strict_lab symmetric restricted
    fallback_relay 3340 "$1"
    host b 1800 "${WITH_FALLBACK[@]}" --bot-level 3
    join a "$(event host room .link)" --bot-level 3
    if (($1 < 4096)); then
        wait_for guest "the fallback relay $FALLBACK throttles us"
        wait_for host "the fallback relay $FALLBACK throttles us"
        return
    fi
    sleep 4
    local rate; rate=$(($(bytes_sent_to 3340 10) / 10 / 2))
    finish relay
    attacks_crossed
    echo "$rate B/s each way, $(event guest result .stalled_ticks) stalled ticks, ping $(event guest result .ping_ms) ms."
    expect "a duel to fit" "$rate > 1000 && $rate < 4096"
    expect "full speed" "$(event guest result .stalled_ticks) + $(event host result .stalled_ticks) < 18"
    expect "no word of throttling" "$(cat "$OUT"/{host,guest}.log | grep -c throttles || true) == 0"
}

# SIGKILL resets its connections, and SIGSTOP leaves them silent.
scenario_fallback_dies() { # KILL|STOP
    strict_lab symmetric noudp
    fallback_relay 3340
    fallback_relay 3341
    host b 1080 "${WITH_FALLBACK[@]}" --fallback "http://$LAB_NAME:3341" --bot-level 2
    join a "$(event host room .link)" --bot-level 2
    sleep 8
    local used=3340 other=3341 lost_ms
    (($(connections_to $used))) || { used=3341; other=3340; }
    expect "both at one relay" "$(connections_to $used) == 2 && $(connections_to $other) == 0"
    kill -"$1" "${PIDS[iroh-$used]}"
    wait_for guest '"event":"result"'
    lost_ms=$(($(now_ms) - STARTED_MS - 1080 * 1000 / 60))
    kill -CONT "${PIDS[iroh-$used]}" 2>/dev/null || true
    finish relay
    [[ $(event guest result .frames) == 1080 ]]
    echo "Play lost $lost_ms ms."
    expect "play to go on within 5 s" "$lost_ms < 5000"
}

# Only the proxy can reach the server.
scenario_proxy() {
    club
    local url=wss://$LAB_SERVER
    export SSL_CERT_FILE=$OUT/fullchain.pem
    printf '%s\n' "Port 8888" "BasicAuth me secret" >"$OUT/tinyproxy.conf"
    start net "$OUT/tinyproxy.txt" tinyproxy -d -c "$OUT/tinyproxy.conf"
    wait_for_port t 8888
    on ra nft add rule inet lab outage tcp dport 443 drop
    host b 480 --server "$url" --public
    HTTPS_PROXY=http://me:wrong@$LAB_SERVER:8888 refused "the proxy in HTTPS_PROXY" a join --headless "$(event host room .link)" >/dev/null
    export HTTPS_PROXY=http://me:secret@$LAB_SERVER:8888
    tandem rooms a rooms --server "$url"
    wait_for rooms "$(event host room .room)"
    join a
    finish relay
}

# The longest come first, so that the labs finish together.
BRIEF=(long_outage cut_off_organiser pool-split pool-crash broadcast outage mapping_expires relay_blackout stored_events
    new_address sudden_move blackout udp_cut bandwidth no_path-symmetric-restricted no_path-restricted-noudp three_homes
    mapping_declined evening-server quick_match-turn-turn proxy interrupted bad_input host_killed server_killed refusals
    room_of_eight wrong_clock-90-3600 one_living_relay port_mapping-all port_mapping-upnp ipv6 two_nats dead_ipv6 few_files
    nginx nostr serve_direct serve_turn serve_relay serve_no_udp one_router lan offline doctor)
# The others take a minute each, or need a relay or a server that is built from source.
SCENARIOS=(loss_25 loss_10 throttled-4096 "${BRIEF[@]}" fallback_dies-KILL evening-nostr outsiders-nostr starts_on_fallback
    throttled-1500 tampering stock stock_empty)

scenario_nostr() {
    up restricted restricted 100
    coturn
    nostr_relay
    # One relay is dead, and one ICE server cannot be used.
    host b 480 --nostr "ws://$LAB_SERVER:1" --nostr "$NOSTR" --ice "$STUN" \
        --ice "turns:user:password@$LAB_SERVER"
    join a
    finish direct
    echo "Started after $JOIN_MS ms."
}

scenario_stock() {
    up restricted restricted 100
    coturn
    stock_server
    host b 480 --server "$SERVER" --ice "$STUN" --room 7KQ2M-X0TB1
    refused "already hosting" c host --headless --server "$SERVER" --room 7KQ2M-X0TB1
    join a "7kq2m xotbl" --server "$SERVER" --ice "$STUN"
    finish direct
}

through_serve() { # NAT SERVER_STEP ROUTE
    up "$1" "$1" 100
    $2
    host b 600 --server "$SERVER"
    join a
    finish "$3"
    joined_in_time
    echo "Ping $(event guest result .ping_ms) ms."
}

scenario_serve_direct() { through_serve restricted serve_with_stun direct; }
scenario_serve_turn() { through_serve symmetric serve_with_turn turn; }
scenario_serve_relay() { through_serve symmetric serve relay; }
scenario_serve_no_udp() { through_serve noudp serve_with_turn relay; }

scenario_one_router() {
    up symmetric restricted 100
    serve_with_stun
    host c 480 --server "$SERVER"
    join a
    finish direct
    joined_in_time
}

scenario_lan() {
    up restricted restricted
    host c 480 --listen 0.0.0.0:0 --name Ann
    doctor a unknown '[]' --server "$SERVER"
    event doctor-a check 'select(.check == "mdns").detail' | grep -q "Ann.* at $(event host room .room)"
    join a "$(event host room .room)"
    finish direct
}

scenario_offline() {
    up restricted restricted
    on a ip link del eth0
    host a 480 --listen 0.0.0.0:0
    join a
    finish relay
    wait_for host "goes over the relay" 0
    wait_for guest "goes over the relay" 0
    expect "no panic message" "$(cat "$OUT"/*.log | grep -c panicked || true) == 0"
}

# Two servers behind the documented configuration.
club() {
    up symmetric symmetric 100
    openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 1 -subj /CN=lab \
        -addext "subjectAltName=IP:$LAB_SERVER" -addext basicConstraints=CA:FALSE \
        -keyout "$OUT/privkey.pem" -out "$OUT/fullchain.pem" 2>/dev/null
    echo "daemon off; master_process off; pid $OUT/nginx.pid; events {}
        http { $(from_docs nginx | sed "s|/etc/tandem|$OUT|; s|/var/cache/tandem|$OUT/cache|; s|access_log off|access_log $OUT/paths.txt|") }" >"$OUT/nginx.conf"
    echo $SECRET >"$OUT/pool-secret"
    club_servers
    club_cache
}

club_servers() {
    for port in 3536 3537; do
        tandem "server-$port" net serve --listen "127.0.0.1:$port" --behind-proxy --pool-secret-file "$OUT/pool-secret"
        wait_for_port t $port
    done
}

club_cache() {
    start net "$OUT/nginx.log" nginx -e stderr -c "$OUT/nginx.conf"
    wait_for_port t 443
}

scenario_broadcast() {
    club
    local address viewer status url=wss://$LAB_SERVER
    export SSL_CERT_FILE=$OUT/fullchain.pem
    host b 1200 --server "$url" --broadcast --public --bot-level 2
    address=$(event host room .broadcast)
    tandem early c watch --headless "$address"
    join a "$(event host room .link)" --bot-level 2
    tandem rooms c rooms --server "$url"
    wait_for rooms "$(event host room .room)"
    # A well-formed upload, with the key 7.
    status=$(printf '\7\1\1\0\0' | on c curl -s --noproxy '*' --cacert "$SSL_CERT_FILE" -o /dev/null \
        -w '%{http_code}' --data-binary @- "$address")
    expect "a stranger to be refused" "$status == 403"
    wait_for early '"event":"started"'
    sleep 2
    crash server-3536
    crash server-3537
    sleep 1
    club_servers
    sleep 6
    kill -KILL "$(<"$OUT/nginx.pid")"
    rm -r "$OUT/cache"
    sleep 1
    club_cache
    tandem late c watch --headless "$address"
    finish relay
    for viewer in early late; do
        wait "${PIDS[$viewer]}"
        [[ $(event $viewer result .hash) == "$(event host result .hash)" ]]
    done
}

scenario_nginx() {
    club
    local port room url=wss://$LAB_SERVER
    refused "certificate" b host --headless --server "$url"
    export SSL_CERT_FILE=$OUT/fullchain.pem
    # A second host of a code is refused only if it reaches the same server as the first.
    for room in AAAAA-0000{1..6}; do
        tandem "$room" b host --headless --server "$url" --room "$room" --public
        wait_for "$room" '"event":"room"'
        refused "already hosting" c host --headless --server "$url" --room "$room" >/dev/null
    done
    for port in 3536 3537; do
        on net curl -sf --noproxy '*' "http://127.0.0.1:$port/metrics" | grep -q '^tandem_rooms [1-9]'
    done
    tandem rooms c rooms --server "$url"
    wait "$PID"
    expect "the rooms of both servers in the list" "$(event rooms listed .room | wc -l) == 6"
    host b 480 --server "$url"
    join a
    finish relay
    kill -TERM "${PIDS[server-3536]}"
    wait "${PIDS[server-3536]}"
}

# A match at this round trip that has been on its direct route for a moment.
direct_match() { # RTT_MS FRAMES [HOST_FLAGS...]
    up restricted restricted "$1"
    serve_with_stun
    # The gentler bots play for longer.
    host b "$2" --server "$SERVER" --bot-level 2 "${@:3}"
    join a "$(event host room .link)" --bot-level 2
    sleep 5
}

scenario_server_killed() {
    direct_match 100 720
    crash server
    finish direct
    expect "no stall" "$(event guest result .stalled_ticks) < 30"
}

scenario_udp_cut() {
    direct_match 100 900
    local began moved_ms
    began=$(now_ms)
    block_udp
    wait_for guest "moved to the relay"
    wait_for host "moved to the relay"
    moved_ms=$(($(now_ms) - began))
    echo "On the relay after $moved_ms ms."
    expect "a move within 2 s" "$moved_ms < 2000"
    sleep 2
    unblock
    finish direct
}

scenario_host_killed() {
    direct_match 100 3600 --wait 6
    local began took; began=$(now_ms)
    crash host
    wait_for guest '"event":"result"'
    took=$(($(now_ms) - began))
    wait "${PIDS[guest]}"
    ended guest forfeit '[1]' '["won"]'
    echo "Forfeit after $took ms."
    expect "an end when the wait runs out, 3 s and 6 s on" "$took > 8000 && $took < 11000"
}

# The same with a Nostr relay and STUN as all the help there is.
nostr_match() { # FRAMES [HOST_FLAGS...]
    up restricted restricted 100
    coturn
    nostr_relay
    host b "$1" --nostr "$NOSTR" --ice "$STUN" --bot-level 2 "${@:2}"
    join a "$(event host room .link)" --bot-level 2
    sleep 5
}

scenario_outage() {
    nostr_match 720
    blackout 25
    back_in_time
    finish direct
}

# As from Wi-Fi to mobile data, with a gap in which both sides stop.
scenario_new_address() {
    nostr_match 720
    cut_off
    sleep 5
    move
    unblock
    back_in_time
    finish direct
}

# With no gap, the link may be back before either side counts as away.
scenario_sudden_move() {
    nostr_match 720
    local lost_ms
    move
    wait_for guest '"event":"result"'
    lost_ms=$(($(now_ms) - STARTED_MS - 720 * 1000 / 60))
    echo "Play lost $lost_ms ms."
    finish direct
    expect "no more lost than 5 s and a count of three" "$lost_ms < 8000"
}

# The wait is long enough for the relay to witness that the host was there.
scenario_long_outage() {
    nostr_match 3600 --wait 35
    cut_off
    wait_for host '"event":"result"' 45
    wait_for guest '"event":"result"' 10
    unblock
    wait "${PIDS[host]}"
    wait "${PIDS[guest]}"
    ended host forfeit '[0]' '["won"]'
    ended guest interrupted '[]' '[]'
    echo "A forfeit for the host, interrupted for the guest."
}

scenario_relay_blackout() {
    up symmetric symmetric 100
    serve
    host b 720 --server "$SERVER" --bot-level 2
    join a "$(event host room .link)" --bot-level 2
    sleep 5
    blackout 12
    back_in_time
    finish relay
}

scenario_bandwidth() {
    direct_match 100 1200
    local began out in took
    counters >/dev/null
    began=$(now_ms)
    sleep 10
    read -r out in < <(counters)
    took=$(($(now_ms) - began))
    echo "$((out * 1000 / took)) B/s out, $((in * 1000 / took)) B/s in."
    finish direct
    expect "under 3.5 kB/s each way" "10 * $out / $took < 35 && 10 * $in / $took < 35"
}

# Speed is the share of the impaired time in which frames advanced. One burst of loss weighs too much in under a minute.
lossy() { # PERCENT LEAST_PERMILLE
    direct_match 120 3600
    local clean_ticks impaired_ticks stalled speed
    clean_ticks=$((($(now_ms) - STARTED_MS) * 60 / 1000))
    loss "$1"
    finish 'direct|relay'
    attacks_crossed
    impaired_ticks=$(($(event guest result .frames) - clean_ticks))
    expect "ten seconds of loss" "$impaired_ticks >= 600"
    stalled=$( (event host result .stalled_ticks; event guest result .stalled_ticks) | sort -n | tail -n 1)
    speed=$((1000 * impaired_ticks / (impaired_ticks + stalled)))
    echo "Speed $((speed / 10)).$((speed % 10))%."
    expect "enough speed" "$speed >= $2"
}

scenario_loss_10() { lossy 10 990; }
scenario_loss_25() { lossy 25 950; }

scenario_blackout() {
    direct_match 120 900
    blackout 5
    finish direct
    echo "Stalled for $(event guest result .stalled_ticks) ticks."
}

scenario_few_files() {
    up restricted restricted
    start net "$OUT/server.log" prlimit --nofile=70 "$TANDEM" serve --listen 3536
    wait_for server "70 open files allows 6 connections"
    wait_for server Serving
    local room
    for room in AAAAA-0000{1..6}; do
        tandem "$room" b host --headless --server "$SERVER" --room "$room"
        wait_for "$room" '"event":"room"'
    done
    refused "limit on open files" a host --headless --server "$SERVER"
    crash AAAAA-00001
    sleep 1
    host a 60 --server "$SERVER"
}

scenario_bad_input() {
    up restricted restricted
    nostr_relay
    serve --listen 4000
    local join=(a join --headless 7KQ2M-X9TB4) waits=() job black_hole=ws://$LAB_NET.254
    refused "nobody is hosting room" "${join[@]}" --nostr "$NOSTR" & waits+=($!)
    refused "nobody is hosting room" "${join[@]}" --server "ws://$LAB_SERVER:4000" & waits+=($!)
    refused "cannot reach the server" "${join[@]}" --server $black_hole & waits+=($!)
    refused "no Nostr relay works" "${join[@]}" --nostr $black_hole & waits+=($!)
    refused "no Nostr relay works" "${join[@]}" --nostr "ws://$LAB_SERVER:4000" & waits+=($!)
    refused "cannot reach the server" "${join[@]}" --server "$NOSTR" & waits+=($!)
    refused "not a WebSocket URL" "${join[@]}" --server "http:/nowhere" & waits+=($!)
    refused "not a room code" a join --headless 7KQ2M-X9TB --nostr "$NOSTR" & waits+=($!)
    for job in "${waits[@]}"; do wait "$job"; done
}

scenario_stock_empty() {
    up restricted restricted
    stock_server
    refused "nobody is hosting room" a join --headless 7KQ2M-X9TB4 --server "$SERVER"
}

scenario_doctor() {
    up symmetric restricted
    serve_with_turn
    coturn 3480
    nostr_relay
    local stuns=(--ice "$STUN" --ice "stun:$LAB_SERVER:3480")
    doctor b ordinary '["direct"]' --nostr "$NOSTR" "${stuns[@]}"
    doctor a symmetric '[]' --nostr "$NOSTR" "${stuns[@]}" --ice "turn:wrong:login@$LAB_SERVER"
    doctor a symmetric '["turn","relay"]' --server "$SERVER" "${stuns[@]}"
    on b timeout 60 "$TANDEM" --data-dir "$OUT/words" doctor --server "$SERVER" >"$OUT/words.txt"
    grep -q '^ok     server   ws' "$OUT/words.txt"
    block_udp
    doctor a udp_blocked '["relay"]' --server "$SERVER"
}

# The host of a knockout of four loses its network in the first bout.
scenario_cut_off_organiser() {
    up restricted restricted 40
    serve_with_stun
    local name status=0
    host a 600 --server "$SERVER" --name host --tournament single --entrants 4 --wait 6 --level 20 --bot-level 1 \
        --standings "$OUT/standings.zip"
    for name in p1 p2 p3; do
        tandem $name b join --headless "$(event host room .link)" --name $name --bot-level $((${name#p} * 2 - 1))
        wait_for host "$name joined"
    done
    wait_for host '"event":"started"'
    sleep 4
    cut_off
    wait "${PIDS[host]}" || status=$?
    expect "exit code 1 for the host" "$status == 1"
    [[ $(event host standings '[.finished, .bouts]' | tail -n 1) == '[false,[]]' ]]
    [[ $(python3 -m zipfile -e "$OUT/standings.zip" "$OUT/export" && jq .finished "$OUT/export/standings.json") == false ]]
    for name in p1 p2 p3; do
        wait "${PIDS[$name]}"
        [[ $(event $name standings . | tail -n 1) == "$(event p1 standings . | tail -n 1)" ]]
        [[ $(event $name result 'select(.role == "player") | [.seats[].pieces] | min' | head -n 1) -gt 1 ]]
    done
    [[ $(event p1 standings '[.finished, (.standings[] | select(.name == "host") | .wins)]' | tail -n 1) == '[true,0]' ]]
    event p1 standings '[.bouts[] | "\(.winner) beat \(.loser) (\(.how))"] | join(", ") + "."' | tail -n 1
}

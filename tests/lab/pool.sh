# A room behind the documented nginx, whose server stops and returns in mid-match.

peers_at() { on net curl -sf --noproxy '*' "http://127.0.0.1:$1/metrics" | sed -n 's/^tandem_peers //p'; }

wait_for_peers() { # PORT COUNT
    local until=$((SECONDS + 15))
    until [[ $(peers_at "$1") == "$2" ]]; do
        ((SECONDS < until)) || { echo "the server on $1 never had $2 peers, but $(peers_at "$1")" >&2; return 1; }
        sleep 0.1
    done
}

# Both ends of each connection that these machines have to nginx get a reset.
reset_connections() { # HOST...: in home a
    local place port
    for place; do
        for port in $(on "$place" ss -Htn state established 'dport = 443' | awk '{ sub(/.*:/, "", $3); print $3 }'); do
            on ra nft add rule inet lab faults tcp sport "$port" reject with tcp reset
            on ra nft add rule inet lab faults tcp dport "$port" reject with tcp reset
        done
    done
}

rejoin_after_crash() {
    crash guest
    mv "$OUT/guest.log" "$OUT/guest-before.log"
    tandem guest a join --headless "$(event host room .link)" --bot-level 2
}

# split: the guest and the spectator land on the returned server, and later the guest crashes.
# crash: the guest crashes while the room is still at the other server, and a second host tries the code.
scenario_pool() { # split|crash
    club
    local own=3536 other=3537 name url=wss://$LAB_SERVER
    export SSL_CERT_FILE=$OUT/fullchain.pem
    host b 1320 --server "$url" --wait 12 --bot-level 2
    tandem spectator c watch --headless "$(event host room .link)"
    join a "$(event host room .link)" --bot-level 2
    wait_for spectator '"event":"started"'
    [[ $(peers_at $own) == 3 ]] || { own=3537; other=3536; }
    sleep 2

    kill -TERM "${PIDS[server-$own]}"
    wait "${PIDS[server-$own]}"
    wait_for_peers $other 3
    # The host must not find the returned server before the others have.
    on rb nft add rule inet lab outage tcp flags syn reject with tcp reset
    tandem "server-$own" net serve --listen "127.0.0.1:$own" --behind-proxy
    # nginx shuns a server for 10 s after it has refused a connection, and then until one request to it has ended.
    sleep 11.5
    on c curl -s --noproxy '*' --cacert "$SSL_CERT_FILE" -o /dev/null "https://$LAB_SERVER$(grep -om 1 '/[0-9a-f]\{32\}' "$OUT/paths.txt" | head -n 1)"
    expect "the room to be at the other server" "$(peers_at $other) == 3"

    if [[ $1 == split ]]; then
        reset_connections a c
        wait_for_peers $own 2
        on rb nft flush chain inet lab outage
        wait_for_peers $own 3 || { say_results; false; }
        sleep 3
        rejoin_after_crash
    else
        on rb nft flush chain inet lab outage
        rejoin_after_crash
        wait_for guest '"event":"started"|^error'
        wait_for guest '"event":"started"' 0
        refused "already hosting" c host --headless --server "$url" --room "$(event host room .room)" >/dev/null
    fi
    wait_for guest '"event":"back"'
    finish relay
    wait "${PIDS[spectator]}"
    for name in host guest spectator; do
        [[ $(event $name result '"\(.frames) \(.hash)"') == "1320 $(event host result .hash)" ]]
    done
}

say_results() {
    local name
    for name in host guest; do
        wait_for $name '"event":"result"' 10
        echo "$name: $(event $name result '"\(.outcome) \(.winners)"')."
    done
}

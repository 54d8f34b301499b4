#!/usr/bin/env bash
# CPU time and peak memory of `stats` and `replay`, on a match of two halves and on one of twenty.
# Usage: benches/long_logs.sh [DIR]. Logs that DIR already holds are used again. Needs GNU time,
# and reasm on the PATH or its absolute path in REASM.
set -euo pipefail
reasm="${REASM:-reasm}"
logs="${1:-logs/long}"
port="${REASM_PORT:-6000}"
rounds=3

# Serves a match of so many halves, and keeps its logs and the left team's recordings.
play() {
    local out="$logs/$1"
    [ -e "$out/game.rcg" ] && return
    export RUST_LOG=error
    "$reasm" serve --synch --port "$port" --seed 1 --out "$out" --set auto_mode=true \
        --set nr_normal_halfs="$1" --set nr_extra_halfs=0 --set penalty_shoot_outs=false >&2 &
    "$reasm" team --port "$port" --name Reds --record "$out" >/dev/null &
    "$reasm" team --port "$port" --name Blues >/dev/null
    wait
    mv "$out"/game-*.rcl "$out/game.rcl"
    mv "$out"/game-*.rcg "$out/game.rcg"
}

# Runs a command by turns ten times on the short match and once on the long one, so that both meet
# the same load. Gives the mean CPU time and the peak memory of each.
measure() {
    for _ in $(seq "$rounds"); do
        time_runs 2 10 "$@"
        time_runs 20 1 "$@"
    done | awk -v name="$*" -v rounds="$rounds" '
        { cpu[$1] += ($3 + $4) / $2 / rounds; if ($5 > kb[$1]) kb[$1] = $5 }
        END {
            printf "%-40s %.3f s, %.3f s (x%.1f)   %.1f MB, %.1f MB\n",
                name, cpu[2], cpu[20], cpu[20] / cpu[2], kb[2] / 1000, kb[20] / 1000
        }'
}

time_runs() (
    cd "$logs/$1"
    command time -f "$1 $2 %U %S %M" \
        bash -ec 'for _ in $(seq "$0"); do "$@" >/dev/null; done' "$2" "$reasm" "${@:3}" 2>&1
)

play 2
play 20
measure stats game.rcg game.rcl
measure replay Reds-7.rec.gz
measure replay Reds-7.rec.gz --truth game.rcg

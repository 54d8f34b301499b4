#!/bin/sh
# Stops the agents on this machine that run this directory's binary, and no other process.

here=$(CDPATH= cd -P -- "$(dirname -- "$0")" && pwd) || exit 1

agents() {
    for process in /proc/[0-9]*; do
        read -r name 2>/dev/null <"$process/comm" && [ "$name" = reasm ] || continue
        case $(readlink "$process/exe" 2>/dev/null) in
            # A binary that was replaced while it ran counts as deleted.
            "$here/reasm" | "$here/reasm (deleted)") echo "${process#/proc/}" ;;
        esac
    done
}

# They get three seconds to say goodbye to the server.
for signal in TERM 0 0 KILL; do
    running=$(agents)
    [ -n "$running" ] || exit 0
    kill -"$signal" $running 2>/dev/null
    sleep 1
done
[ -z "$(agents)" ]

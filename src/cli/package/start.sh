#!/bin/sh
# start SERVER TEAMDIR NUM MODE
# start_challenge SERVER TEAMDIR NUM NAME
# Starts one agent: NUM 1 is the goalie, 2 to 11 the field, 12 the coach. The team's files are found
# beside this script, whatever TEAMDIR says, and every MODE plays alike. Under the name
# start_challenge the agent joins the team NAME, which it shares with agents of another program.

case $3 in
    1) agent='player --goalie' ;;
    [2-9] | 10 | 11) agent=player ;;
    12) agent=coach ;;
    *)
        echo "usage: $0 SERVER TEAMDIR NUM [MODE or NAME], with NUM from 1 to 12" >&2
        exit 2
        ;;
esac
here=$(CDPATH= cd -P -- "$(dirname -- "$0")" && pwd) || exit 1

# A static binary cannot be trusted with this machine's name services, so the system asks them.
address=$(getent ahostsv4 -- "$1" 2>/dev/null | { read -r first _ && printf %s "$first"; })

unset REASM_NAME
if [ "${0##*/}" = start_challenge ] && [ -n "$4" ]; then
    export REASM_NAME="$4"
fi
exec "$here/reasm" $agent --host="${address:-$1}" --team="$here/team/team.toml" --seed=$(($3 - 1))

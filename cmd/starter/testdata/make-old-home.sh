#!/usr/bin/env bash
# Uses a released Factflow as people do, kills it in the middle of its work, and zips what is left for upgrade_test.go.
#
#   make-old-home.sh PROGRAM ARCHIVE
#
# It needs Linux, python3 and sqlite3. The key, the secret and the token in the archive guard nothing.
set -euo pipefail

# The home notes its host, its user and its paths, so it gets ones that tell nothing of this machine.
if [[ $(hostname) != example ]]; then
	exec unshare --map-root-user --uts sh -c 'hostname example && exec bash "$@"' - "$0" "$@"
fi
program=$(realpath "$1")
archive=$(realpath "$2")
work=/tmp/factflow-old-home
mkdir "$work"
trap 'kill -KILL $(jobs -p) 2>/dev/null || true; rm -rf "$work"' EXIT
cd "$work"
mkdir kept site documents
ln -s "${FACTFLOW_CACHE:-$HOME/.cache/factflow}" cache
export FACTFLOW_HOME=$work/kept/home FACTFLOW_CACHE=$work/cache TZ=UTC

factflow() { "$program" "$@"; }
await() { until "$@" >/dev/null 2>&1; do sleep 0.1; done; }
newest_run() { ls -t kept/home/store/runs | head -1; }
has_runs() { (($(ls kept/home/store/runs | wc -l) == $1)); }
count_verified() { find kept/home/store/cache/verify -type f | wc -l; }
has_verified() { (($(count_verified) > $1)); }
# note keeps a value under a name, for the test to find.
note() { printf %s "$2" >"kept/$1"; }
post() { echo "The Harvey shelter is $1. Sandbags are free at the fire station." >site/status.txt; }

# The site answers a POST with an error, so it is also a receiver that takes no alert. The variables let the test choose other ports.
port=$(python3 -c 'import socket; print(socket.create_server(("127.0.0.1", 0)).getsockname()[1])')
python3 -m http.server "$port" --bind 127.0.0.1 --directory site 2>/dev/null &
export STATUS_URL=http://127.0.0.1:$port/status.txt RECEIVER_URL=http://127.0.0.1:$port/alerts

towns=(Alton Benton Canton Dayton Elgin Fulton Galena Hebron Irving Joliet)
for town in "${towns[@]}"; do
	echo "The bridge in $town is closed." >"documents/$town.txt"
	echo "The bridge in $town is closed to traffic" >>claims.txt
	echo "{\"claim\": \"The bridge in $town is closed\", \"label\": \"supported\"}"
	echo "{\"claim\": \"The bridge in $town is open\", \"label\": \"refuted\"}"
	echo "{\"claim\": \"The library in $town has a new roof\", \"label\": \"not_enough_info\"}"
done >labelled.jsonl

factflow check "The bridge in Alton is closed" "The bridge in Benton is open" --source documents --json >kept/results.jsonl
note check "$(newest_run)"
factflow audit export "$(newest_run)" --out kept/bundle.zip
factflow audit key --json >kept/key.json
factflow eval claims labelled.jsonl --corpus documents --k 1 --out figures >/dev/null
note experiment "$(newest_run)"
note token "$(factflow token create desk --role operator)"

post open
factflow watch create shelter "The Harvey shelter is open" "Sandbags are free at the fire station" --source env:STATUS_URL \
	--every 1000d --paused --notify env:RECEIVER_URL --secret not-a-secret
factflow watch run shelter
factflow review shelter 2 --verdict refuted --by "Duty officer" --note "They have run out"
post closed
factflow watch run shelter
factflow watch resume shelter
factflow store backup --out kept/backup.zip

# Two commands are killed while their models work.
for name in killed unwanted; do
	verified=$(count_verified)
	sed "s/\$/ for the $name run/" claims.txt >"$name.txt"
	"$program" check --claims "$name.txt" --source documents &
	await has_verified "$verified"
	kill -KILL $!
	note "$name" "$(newest_run)"
done

# The shared workers are killed with a tick and a check that have read their sources and wait for the models.
"$program" worker cpu 2>cpu.log &
doomed=($!)
"$program" worker gpu 2>gpu.log &
doomed+=($!)
await grep "Polling the cpu queue" cpu.log
await grep "Polling the gpu queue" gpu.log
kill -STOP $!
post open
"$program" watch run shelter &
doomed+=($!)
await has_runs 7
note tick "$(newest_run)"
"$program" check "The bridge in Canton is open" --source documents &
doomed+=($!)
await has_runs 8
note shared "$(newest_run)"
sleep 10
kill -KILL "${doomed[@]}"
flock kept/home/temporal/server.lock true

find kept/home/temporal -maxdepth 1 -type f -delete
await sqlite3 kept/home/temporal/db-*/temporal.sqlite 'PRAGMA journal_mode = DELETE' VACUUM
cd kept
python3 -m zipfile --create "$archive" *

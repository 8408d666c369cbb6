#!/bin/sh
# A UCI engine that misbehaves when it is asked for a move.
# Usage: mock-engine.sh hang|die|illegal|die-once [ENGINE...]
# With die-once it dies only the first time that it is asked, and is ENGINE from then on.
mode=$1
shift
if [ "$mode" = die-once ] && [ -e died ]; then
    exec "$@"
fi
echo $$ >>pids
while read -r command _; do
    case $command:$mode in
    uci:*) printf 'id name mock\nuciok\n' ;;
    isready:*) echo readyok ;;
    go:hang)
        sleep 1000 &
        echo $! >>pids
        wait
        ;;
    go:die*)
        : >died
        exit 1
        ;;
    go:illegal) echo 'bestmove a1h8' ;;
    quit:*) exit ;;
    esac
done

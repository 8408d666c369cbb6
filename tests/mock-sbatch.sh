#!/bin/sh
# Stands in for sbatch, squeue and scontrol. It runs each job at once, so the queue is always empty.
last=0
while [ "$1" != --chdir ]; do
    case $1 in
    '') exit 0 ;;
    --array=*) last=${1##*-} ;;
    esac
    shift
done
cd "$2" || exit
shift 2
for task in $(seq 0 "$last"); do
    SLURM_ARRAY_TASK_ID=$task sh "$@" >&2 || exit
done
echo 1

#!/bin/sh
# Every job of a study runs this, in the folder of its submission. No text from a rule set or a path is ever put here.
exec ./rulesmith slurm-job "$@"

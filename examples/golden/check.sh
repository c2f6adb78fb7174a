#!/bin/sh
# For CI: fails, showing the difference, if any NAME.ll in a folder no longer gives its NAME.ptx.
# usage: check.sh [--record] FOLDER [PTXC OPTION...]
set -eu
record=false
if [ "$1" = --record ]; then record=true && shift; fi
folder=$1
shift

status=0
for module in "$folder"/*.ll; do
    if $record; then
        "${PTXC:-ptxc}" "$@" "$module"
    else
        "${PTXC:-ptxc}" "$@" "$module" -o - | diff -u "${module%.ll}.ptx" - || status=1
    fi
done
exit $status

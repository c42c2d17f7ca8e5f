#!/bin/sh
# usage: run.sh [pytest arguments, such as -k pi]
# Drives the real clients, in a network of their own where the system allows one.
set -eu
here=$(dirname "$0")
if unshare -rn ip link set lo up 2>/dev/null; then
  exec unshare -rn sh -c 'ip link set lo up && exec python -m pytest "$@"' sh "$here" "$@"
fi
exec python -m pytest "$here" "$@"

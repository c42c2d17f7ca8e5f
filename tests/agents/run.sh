#!/bin/sh
# usage: run.sh [CLIENT]
# Drives one real client, or all of them, in a network of its own where the system allows one.
set -eu
here=$(dirname "$0")
python "$here/clients.py" "$@" >/dev/null
set -- python -m pytest --quiet "$here" ${1:+-k "client_$1"}
if unshare -rn ip link set lo up 2>/dev/null; then
  exec unshare -rn sh -c 'ip link set lo up && exec "$@"' sh "$@"
fi
exec "$@"

#!/usr/bin/env bash
# Moves the saved networks out of netplan, into files that NetworkManager only reads.
#
# On Raspberry Pi OS Trixie, NetworkManager rewrites /etc/netplan/90-NM-*.yaml at each start without
# flushing them, so a pulled plug can leave them empty. A network that is added or changed later
# goes there too, so NetworkManager runs this script again whenever a connection comes up.
set -euo pipefail
shopt -s nullglob
umask 077

root=${TABLEHAND_ROOT:-}
kept=$root/etc/NetworkManager/system-connections
aside=$root/etc/netplan/set-aside-by-tablehand
sources=("$root"/etc/netplan/90-NM-*.yaml)
profiles=("$root"/run/NetworkManager/system-connections/netplan-*.nmconnection)

[ ${#sources[@]} -gt 0 ] || exit 0
# netplan makes one profile from each file that is not empty. Without it, that file is the only copy.
if [ ${#profiles[@]} -lt "$(find "${sources[@]}" -size +0 | wc -l)" ]; then
  echo "netplan has not made a profile for each saved network, so they stay where they are." >&2
  exit 1
fi

mkdir -p "$kept" "$aside"
for profile in "${profiles[@]}"; do
  # The file is named by its UUID where it has one, so that a changed network replaces its old copy.
  name=$(sed -n 's/^uuid=//p' "$profile")
  [ -n "$name" ] || name=$(basename "${profile##*/netplan-}" .nmconnection)
  # NetworkManager ignores a name that starts with a dot, so it never sees half a file.
  cat "$profile" >"$kept/.unfinished"
  sync "$kept/.unfinished"
  mv "$kept/.unfinished" "$kept/$name.nmconnection"
done
sync "$kept"
mv "${sources[@]}" "$aside"
sync "$aside" "$root/etc/netplan"

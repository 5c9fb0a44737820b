#!/usr/bin/env bash
# NetworkManager never leaves a hotspot by itself. While no phone is on it, try the home networks.
# Also opens the hotspot if the Wi-Fi is on no network at all.
set -euo pipefail

HOTSPOT=tablehand-hotspot

saved=$(nmcli --get-values NAME,AUTOCONNECT connection show)
grep -qx "$HOTSPOT:yes" <<<"$saved" || exit 0

active=$(nmcli --get-values NAME connection show --active)
if ! grep -qx "$HOTSPOT" <<<"$active"; then
  state=$(nmcli --get-values GENERAL.STATE device show wlan0)
  # 30 is "disconnected": the radio is on, and is neither on a network nor joining one.
  [ "${state%% *}" != 30 ] || nmcli connection up id "$HOTSPOT"
  exit
fi
phones=$(iw dev wlan0 station dump)
[ -z "$phones" ] || exit 0

left=false
for uuid in $(nmcli --get-values UUID,TYPE,AUTOCONNECT connection show |
  sed -n 's/:802-11-wireless:yes$//p'); do
  [ "$(nmcli --get-values 802-11-wireless.mode connection show uuid "$uuid")" != ap ] || continue
  left=true
  # This displaces the hotspot. Taking it down first would stop it from opening by itself again.
  ! nmcli --wait 30 connection up uuid "$uuid" ifname wlan0 || exit 0
done
! $left || nmcli connection up id "$HOTSPOT"

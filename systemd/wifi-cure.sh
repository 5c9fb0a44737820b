#!/usr/bin/env bash
# Lets the Pi's Wi-Fi join a router that offers both WPA2 and WPA3 (raspberrypi/linux#7634), from the
# next start on. tablehand-wifi-cure.service runs this after such a join has failed.
#
# The mask's bits mean other things in other kernels. So apt runs this too, with the version of each
# kernel that it installs, and then it takes the mask away again.
set -euo pipefail

KNOWN_FOR=6.18.
CURE=brcmfmac.feature_disable=0x2282000
root=${TABLEHAND_ROOT:-}
file=$root/boot/firmware/cmdline.txt

[ -f "$file" ] || exit 0
old=$(tr -d '\r' <"$file")
new=$old
if [ $# -gt 0 ]; then
  [[ $1 == "$KNOWN_FOR"* ]] || new=${old/ $CURE/}
elif [[ $(uname -r) == "$KNOWN_FOR"* && -d $root/sys/module/brcmfmac && $old != *"${CURE%=*}"* ]]; then
  new="$old $CURE"
fi
[ "$new" != "$old" ] || exit 0
# Without a whole kernel line the Pi does not start. On this drive a power cut can spoil a renamed
# file, so the line is written over the old one, and is never shorter.
printf '%-*s\n' "${#old}" "$new" 1<>"$file"
sync "$file"

#!/usr/bin/env bash
# While the hotspot is open, gives the box the address to which hotspot-names.conf leads every name.
# NetworkManager runs this, since it gives a hotspot no second address itself.
[ "${CONNECTION_ID:-}" = tablehand-hotspot ] || exit 0
case $2 in
  up) ip address replace 203.0.113.1/32 dev lo ;;
  down) ip address delete 203.0.113.1/32 dev lo ;;
esac

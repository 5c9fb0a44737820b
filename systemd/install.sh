#!/usr/bin/env bash
# Makes a Raspberry Pi into the table. Run it again to upgrade: games and settings are kept.
set -euo pipefail
umask 022

usage() {
  cat <<'END'
Usage: sudo systemd/install.sh [OPTION]...
Installs or upgrades Tablehand on Raspberry Pi OS Bookworm or Trixie.

  --hotspot    open a Wi-Fi network of its own wherever it finds none that it knows
  --serial     free the serial port on the pins, for a PN532 or an RDM6300 that is wired to them
  --no-piper   leave out the natural voice, which a 64-bit system otherwise gets
  --piper      ask for the natural voice, and stop if the system is not 64-bit
  --unattended for a run that nobody watches: mend a cut-off apt first, and print no password
  --dry-run    print each step and change nothing
  --uninstall  remove the program; keep the games, the deck and the settings
  --root DIR   rehearse under DIR: steps that would touch this machine are only printed

The install from the card and the updater run these parts of an install:
  --hotspot-only  set up the hotspot, which needs no network
  --voices-only   fetch the voices that are still missing
  --build-beside  upgrade the copy of the program in /opt/tablehand.new, and start nothing
  --files-only    put the units and rules in place, and start nothing
END
}

# The libraries for pins, SPI, input and PC/SC come from apt: pip would have to compile them.
APT_PACKAGES=(
  python3-venv python3-packaging python3-rpi-lgpio python3-lgpio python3-spidev python3-evdev
  espeak-ng alsa-utils avahi-daemon polkitd dnsmasq-base iw pcscd python3-pyscard
)
APT=(env DEBIAN_FRONTEND=noninteractive apt-get -o DPkg::Lock::Timeout=600)
PIPER=('piper-tts>=1.5,<2' 'onnx>=1.18,<2')
export TMPDIR=${TMPDIR:-/var/tmp} # Trixie keeps /tmp in memory, where pip's downloads may not fit
VENV=/opt/tablehand
COMMAND=/usr/local/bin/tablehand
DATA=/var/lib/tablehand
SETTINGS=/etc/tablehand/settings.toml
AVAHI=/etc/avahi/services/tablehand.service
declare -A FILES=(
  [tablehand.service]=/etc/systemd/system/tablehand.service
  [sysusers.conf]=/etc/sysusers.d/tablehand.conf
  [polkit.rules]=/etc/polkit-1/rules.d/60-tablehand.rules
  [polkit-update.rules]=/etc/polkit-1/rules.d/60-tablehand-update.rules
  [udev.rules]=/etc/udev/rules.d/70-tablehand.rules
  [modprobe.conf]=/etc/modprobe.d/tablehand.conf
  [wifi-cure.sh]=/etc/kernel/postinst.d/tablehand-wifi-cure
  [tablehand-wifi-cure.service]=/etc/systemd/system/tablehand-wifi-cure.service
  [avahi.xml]=$AVAHI
  [wifi-awake.conf]=/etc/NetworkManager/conf.d/tablehand-wifi-awake.conf
  [tablehand-update@.service]=/etc/systemd/system/tablehand-update@.service
  [tablehand-undo-update.service]=/etc/systemd/system/tablehand-undo-update.service
)
UPDATE_UNITS=(tablehand-update@card.service tablehand-undo-update.service)
UPDATER=/usr/local/lib/tablehand
UPDATER_WORK=/var/lib/tablehand-updater
VOICES_MISSING=$UPDATER_WORK/voices-missing
UPDATE_SOURCE=/etc/tablehand/update-source
KEEP_WIFI=/etc/NetworkManager/dispatcher.d/90-tablehand-keep-wifi
HOTSPOT=/etc/NetworkManager/system-connections/tablehand-hotspot.nmconnection
REJOIN=tablehand-rejoin-wifi
declare -A HOTSPOT_FILES=(
  [hotspot-address.sh]=/etc/NetworkManager/dispatcher.d/50-tablehand-hotspot
  [hotspot-names.conf]=/etc/NetworkManager/dnsmasq-shared.d/tablehand.conf
  [rejoin-wifi.sh]=/usr/local/lib/$REJOIN.sh
  [$REJOIN.service]=/etc/systemd/system/$REJOIN.service
  [$REJOIN.timer]=/etc/systemd/system/$REJOIN.timer
)

here=$(dirname "$(realpath "${BASH_SOURCE[0]}")")
clone=$(dirname "$here")
bits=$(getconf LONG_BIT)
root='' piper='' hotspot=false serial=false unattended=false dry_run=false action=install_all

fail() {
  echo "install.sh: $*" >&2
  exit 1
}

# A step that may fail.
attempt() {
  echo "+ $*"
  $dry_run || "$@"
}

step() {
  attempt "$@" || fail "this step failed: $*"$'\n'"Mend the cause above, then run me again."
}

# A step that cannot be confined to --root.
machine_step() {
  if [ -n "$root" ]; then echo "skipped: $*"; else step "$@"; fi
}

# The same, for a step without which the table still works.
machine_attempt() {
  if [ -n "$root" ]; then echo "skipped: $*"; else attempt "$@" 2>/dev/null || true; fi
}

read_options() {
  while [ $# -gt 0 ]; do
    case $1 in
      --hotspot) hotspot=true ;;
      --serial) serial=true ;;
      --piper) piper=true ;;
      --no-piper) piper=false ;;
      --unattended) unattended=true ;;
      --dry-run) dry_run=true ;;
      --uninstall) action=uninstall_all ;;
      --build-beside) action=build_beside ;;
      --files-only) action=files_only ;;
      --hotspot-only) action=hotspot_only ;;
      --voices-only) action=voices_only ;;
      --root)
        shift
        [ -d "${1:-}" ] || fail "--root needs a directory that exists"
        root=$(realpath -- "$1")
        [ "$root" != / ] || fail "--root is for a rehearsal; leave it out to install here"
        ;;
      -h | --help) usage && exit ;;
      *) fail "unknown option '$1'; try --help" ;;
    esac
    shift
  done
  [ -n "$root" ] || $dry_run || [ "$(id -u)" = 0 ] || fail "this needs root: put sudo in front"
}

apt_install() {
  machine_step "${APT[@]}" install --yes --no-install-recommends "$@"
}

# apt's own patience does not cover the lock on its lists, which a new system takes at odd times.
when_unlocked() {
  local said
  for _ in {1..40}; do
    said=$(LC_ALL=C "$@" 2>&1) && echo "$said" && return
    [[ $said == *"not get lock"* ]] || break
    sleep 15
  done
  echo "$said" && false
}

prepare_apt() {
  ! $unattended || machine_attempt env DEBIAN_FRONTEND=noninteractive dpkg --configure -a
  machine_step when_unlocked apt-get update
  ! $unattended || apt_install --fix-broken
}

install_packages() {
  local packages=("${APT_PACKAGES[@]}")
  # The real RPi.GPIO cannot live beside rpi-lgpio. To apt, a minus at the end means remove.
  if dpkg-query --admindir="$root/var/lib/dpkg" --status python3-rpi.gpio &>/dev/null; then
    packages+=(python3-rpi.gpio-)
  fi
  # The 32-bit wheel of Pillow needs libraries that it does not bring.
  [ "$bits" = 64 ] || packages+=(python3-pil)
  prepare_apt
  apt_install "${packages[@]}"
}

# Pico is in Debian's non-free component, which some systems lack. The table speaks without it.
install_pico() {
  local command=("${APT[@]}" install --yes --no-install-recommends libttspico-utils)
  if [ -n "$root" ]; then echo "skipped: ${command[*]}"; else attempt "${command[@]}"; fi
}

# On a 32-bit system pip must see that apt's Pillow is there, and nothing else of apt's.
show_pillow_to_pip() {
  local shown=$root$VENV/seen-by-pip
  rm -rf "$shown" && mkdir "$shown" && export PYTHONPATH=$shown &&
    find "$root/usr/lib/python3/dist-packages" -maxdepth 1 -iname 'pillow-*-info' \
      -exec cp -r {} "$shown" ';'
}

install_program() {
  [ "$bits" = 64 ] || attempt show_pillow_to_pip || true
  if [ "$bits" = 64 ]; then
    step "${pip[@]}" install --only-binary :all: "$clone"
  elif ! attempt "${pip[@]}" install --only-binary :all: "$clone"; then
    # msgspec publishes no 32-bit wheel, and Raspberry Pi's own builds can lag behind.
    echo "Compiling what has no 32-bit wheel. This takes some minutes."
    apt_install gcc libc6-dev python3-dev
    step "${pip[@]}" install --prefer-binary "$clone"
  fi
  # mfrc522 asks for the real RPi.GPIO, which fails on a Pi 5 and would hide apt's rpi-lgpio.
  step "${pip[@]}" install --only-binary :all: --no-deps mfrc522==0.0.7
  local stray
  for stray in "$root$VENV"/lib/python*/site-packages/{RPi,[Rr][Pp]i[._][Gg][Pp][Ii][Oo]-*}; do
    [ ! -e "$stray" ] || step rm -r "$stray"
  done
}

# The table can speak without Piper, so a failure here does not stop the install.
install_natural_voice() {
  machine_step install -d -m 700 -o tablehand -g tablehand "$DATA"
  attempt "${pip[@]}" install --only-binary :all: "${clone}[piper]" && download_voices
}

# As the table's user, since root must not write where the table could have left a link.
download_voices() {
  local as_table=(setpriv --reuid=tablehand --regid=tablehand --init-groups)
  [ -z "$root" ] || as_table=()
  attempt "${as_table[@]}" "$root$VENV/bin/tablehand" voice download --data "$root$DATA" --language all
}

has_piper() {
  compgen -G "$root$VENV/lib/python*/site-packages/piper" >/dev/null
}

# Adds Piper to a program that is in use. Its files are whole before any is moved in, it comes last
# itself, and nothing of the table's is replaced. So a power cut does no harm.
add_piper() {
  local new=$root$VENV/piper.new packages=("$root$VENV"/lib/python*/site-packages) path
  rm -rf "$new" && "${pip[@]}" install --only-binary :all: --target "$new" "${PIPER[@]}" &&
    sync --file-system "$new" || return
  for path in "$new"/*; do
    [[ $path == */piper || -e ${packages[0]}/${path##*/} ]] || mv "$path" "${packages[0]}" || return
  done
  mv "$new/piper" "${packages[0]}" && rm -rf "$new"
}

# The file names what is missing, so that the updater tries again after each start.
note_missing_voice() {
  mkdir -p "$root$UPDATER_WORK" && echo "$1" >>"$root$VOICES_MISSING"
}

voices_only() {
  if grep -qsx piper "$root$VOICES_MISSING" && { has_piper || attempt add_piper; } && download_voices; then
    step sed -i /piper/d "$root$VOICES_MISSING"
  fi
  if grep -qsx pico "$root$VOICES_MISSING"; then
    prepare_apt
    # A system that does not offer it at all is not asked again.
    if install_pico || [[ $(LC_ALL=C apt-cache policy libttspico-utils) != *"Candidate: "[0-9]* ]]; then
      step sed -i /pico/d "$root$VOICES_MISSING"
    fi
  fi
  [ ! -s "$root$VOICES_MISSING" ] || fail "a voice could not be fetched"
  step rm -f "$root$VOICES_MISSING"
}

# It leaves the running connection alone, since the installer may be running over it.
keep_wifi() {
  step install -D -m 755 "$here/keep-wifi.sh" "$root$KEEP_WIFI"
  attempt env TABLEHAND_ROOT="$root" "$root$KEEP_WIFI" || wifi_at_risk=true
}

# The file in conf.d applies from the next connection on, so also change the current one.
wake_wifi() {
  machine_attempt nmcli general reload conf
  machine_attempt iw dev wlan0 set power_save off
}

# To raspi-config, 0 means on and 1 means off.
free_serial_port() {
  machine_step raspi-config nonint do_serial_hw 0
  machine_step raspi-config nonint do_serial_cons 1
}

write_settings() {
  mkdir -p "${1%/*}" &&
    sed 's/^# readers = .*/readers = ["auto"]/' \
      "$clone/device/tablehand/settings.example.toml" >"$1.new" && sync "$1.new" && mv "$1.new" "$1"
}

write_hotspot() {
  local password
  # The password leaves out letters and digits that look alike.
  password=$(head -c 1000 /dev/urandom | LC_ALL=C tr -dc 'a-hjkmnp-z2-9')
  mkdir -p "${1%/*}" &&
    (umask 077 && sed "s/^psk=.*/psk=${password:0:12}/" "$here/hotspot.nmconnection" >"$1")
}

install_hotspot_files() {
  local name
  # Pi OS keeps the radio off unless Imager was given a Wi-Fi. An upgrade switches it on only once.
  [ -e "$root${HOTSPOT_FILES[hotspot-names.conf]}" ] || machine_attempt nmcli radio wifi on
  for name in "${!HOTSPOT_FILES[@]}"; do
    step replace_file "$here/$name" "$root${HOTSPOT_FILES[$name]}"
  done
}

install_hotspot() {
  [ -s "$root$HOTSPOT" ] || step write_hotspot "$root$HOTSPOT"
  install_hotspot_files
  step systemctl ${root:+"--root=$root"} --quiet enable "$REJOIN.timer"
  ! $unattended || machine_attempt nmcli radio wifi on
  # Only this one is loaded, since having all of them read again may stall Pi OS.
  machine_attempt nmcli connection load "$HOTSPOT"
  machine_step systemctl daemon-reload
  machine_step systemctl restart "$REJOIN.timer"
}

# Imager 1 sets no name, and the manual and the phones need to know one.
name_the_box() {
  echo tablehand >"$root/etc/hostname" && sed -i 's/\braspberrypi\b/tablehand/' "$root/etc/hosts"
}

hotspot_only() {
  local name
  if grep -qsx raspberrypi "$root/etc/hostname"; then
    step name_the_box
    machine_attempt hostname tablehand
    machine_attempt systemctl try-restart --no-block avahi-daemon.service
  fi
  keep_wifi
  for name in wifi-cure.sh tablehand-wifi-cure.service; do
    step replace_file "$here/$name" "$root${FILES[$name]}"
  done
  install_hotspot
  machine_step sync
}

describe_hotspot() {
  echo "Where it finds no Wi-Fi that it knows, it opens its own. Write this down:"
  echo "  network   $(sed -n 's/^ssid=//p' "$root$HOTSPOT")"
  echo "  password  $(sed -n 's/^psk=//p' "$root$HOTSPOT")"
  echo "  page      http://10.42.0.1"
}

# A power cut leaves the old file or the new. To systemd, an empty unit is one that is switched off.
replace_file() {
  local mode=644
  [[ $1 != *.sh ]] || mode=755
  rm -f "$2.new"
  cmp --quiet "$1" "$2" || { install -D -m $mode "$1" "$2.new" && sync "$2.new" && mv "$2.new" "$2"; }
}

# "Check for updates" fetches from here alone. The address may hold a password, so only root reads it.
record_source() {
  local git=(git -c "safe.directory=$clone" -C "$clone") address
  if [ -e "$clone/.git" ] && address=$("${git[@]}" remote get-url origin 2>/dev/null); then
    (umask 077 && printf '%s\n' "$address" "$("${git[@]}" branch --show-current)" >"$1")
  else
    rm -f "$1"
  fi
}

install_files() {
  local name
  for name in "${!FILES[@]}"; do
    step replace_file "$here/$name" "$root${FILES[$name]}"
  done
  for name in "$here"/updater/*.py; do
    step replace_file "$name" "$root$UPDATER/updater/${name##*/}"
  done
  step systemctl ${root:+"--root=$root"} --quiet enable "${UPDATE_UNITS[@]}"
  step systemd-sysusers ${root:+"--root=$root"} "$root${FILES[sysusers.conf]}"
}

announce_port() {
  port=$("$root$VENV/bin/python" -I - "$root$SETTINGS" <<'END'
import pathlib, sys
from tablehand.settings import parse_settings
from tablehand.model.errors import TablehandError
from tablehand.model.text import decode
try:
    print(parse_settings(decode(pathlib.Path(sys.argv[1]).read_bytes())).web.port)
except TablehandError as error:
    sys.exit(f"{sys.argv[1]}: {error}")
END
  ) || return
  sed -i "s|<port>.*</port>|<port>$port</port>|" "$root$AVAHI"
  page=http://$(uname -n).local
}

# The last SPI line wins. "on" counts only outside a section for one model, such as [cm4].
spi_is_on() {
  awk '
    { sub(/#.*/, ""); gsub(/[ \t\r]/, "") }
    /^\[/ { for_some = ($0 != "[all]") }
    /^dtparam=(.*,)?spi=/ { on = /spi=on(,|$)/ && (on || !for_some) }
    END { exit !on }
  ' "$1"
}

# The second SPI bus takes GPIO 18 to 21, so it stays off if something else has one of those.
second_bus_can_go_on() {
  ! grep -Eq '^[[:space:]]*(dtoverlay=(spi1-|max98357a|hifiberry|googlevoicehat|iqaudio|i2s)|dtparam=(.*,)?i2s=on)' "$1" &&
    ! sed -n 's/#.*//; /^\[pins\]/I,/^\[/p' "$root$SETTINGS" 2>/dev/null | grep -Eqw '18|19|20|21'
}

switch_second_bus_on() {
  printf '\n[all]\n# For colour lights on GPIO 20 and 21 (Tablehand)\ndtoverlay=spi1-1cs\n' >>"$1"
}

switch_spi_on() {
  printf '\n[all]\n# For the RC522 card reader (Tablehand)\ndtparam=spi=on\n' >>"$1"
}

install_all() {
  local boot=$root/boot/firmware/config.txt page='' port='' voice_failed=false pico_failed=false wifi_at_risk=false
  [ -f "$clone/pyproject.toml" ] || fail "run me from a clone of Tablehand; $clone is none"
  [ -f "$boot" ] || [ -n "$root" ] || $dry_run ||
    fail "there is no $boot, so this is not Raspberry Pi OS Bookworm or Trixie. Try 'make run'."
  [ "$piper" != true ] || [ "$bits" = 64 ] || fail "--piper needs the 64-bit system"
  [ "$bits" = 64 ] || piper=false
  [ ! -e "$root$HOTSPOT" ] || hotspot=true
  ! $hotspot || [ -n "$root" ] || $dry_run || nmcli general status &>/dev/null ||
    fail "the hotspot needs NetworkManager, which is not running"

  keep_wifi
  install_packages
  install_pico || pico_failed=true
  step "${PYTHON:-/usr/bin/python3}" -m venv --system-site-packages "$root$VENV"
  install_program
  step mkdir -p "$root${COMMAND%/*}"
  step ln -sfn "$VENV/bin/tablehand" "$root$COMMAND"
  install_files
  [ -e "$root$SETTINGS" ] || step write_settings "$root$SETTINGS"
  step record_source "$root$UPDATE_SOURCE"
  step rm -f "$root$UPDATER_WORK/status.json"
  wake_wifi
  step announce_port
  [ "$piper" = false ] || install_natural_voice || voice_failed=true
  step rm -f "$root$VOICES_MISSING"
  ! $voice_failed || step note_missing_voice piper
  ! $pico_failed || step note_missing_voice pico
  ! $hotspot || install_hotspot
  [ ! -f "$boot" ] || spi_is_on "$boot" || step switch_spi_on "$boot"
  [ ! -f "$boot" ] || ! second_bus_can_go_on "$boot" || step switch_second_bus_on "$boot"
  ! $serial || free_serial_port
  step systemctl ${root:+"--root=$root"} --quiet enable tablehand.service
  # Otherwise a plug that is pulled in the next half minute could leave the new files empty.
  machine_step sync
  machine_step udevadm control --reload
  machine_step systemctl daemon-reload
  machine_step systemctl restart tablehand.service

  ! $dry_run || return 0
  echo
  echo "Tablehand is installed: $page, and $page:$port"
  [ -e "$root/dev/spidev0.0" ] || echo "An RC522 works only after a restart: sudo reboot"
  ! $serial || echo "A reader on the serial pins works only after a restart: sudo reboot"
  ! $wifi_at_risk ||
    echo "A power cut could still erase the saved Wi-Fi. Restart the Pi, then run me again."
  ! $pico_failed ||
    echo "Pico (libttspico-utils) could not be installed, so outside English the plain voice is" \
      "hard to follow. 64-bit Pi OS has it, in Debian's non-free component."
  ! $voice_failed ||
    echo "A natural voice could not be fetched, so the plain one stands in. Each start tries again."
  ! $hotspot || $unattended || describe_hotspot
  echo "Open $page/setup on a phone to set the table up."
}

build_beside() {
  VENV=$VENV.new
  pip[0]=$root$VENV/bin/python
  install_packages
  install_pico || step note_missing_voice pico
  install_program
  ! has_piper || step "${pip[@]}" install --only-binary :all: "${clone}[piper]"
  # Nobody chose to leave the natural voice out of an install from the card.
  if [ "$bits" = 64 ] && grep -qs Tablehand "$root/etc/cloud/cloud-init.disabled"; then
    step note_missing_voice piper
  fi
}

# This also runs early in a start, to undo an update, so it must not need the network.
files_only() {
  step install -D -m 755 "$here/keep-wifi.sh" "$root$KEEP_WIFI"
  install_files
  [ ! -e "$root$HOTSPOT" ] || install_hotspot_files
  machine_step systemctl daemon-reload
  step announce_port
}

uninstall_all() {
  if [ -e "$root${FILES[tablehand-update@.service]}" ]; then
    machine_step systemctl stop 'tablehand-update@*.service'
    step systemctl ${root:+"--root=$root"} --quiet disable "${UPDATE_UNITS[@]}"
  fi
  if [ -e "$root${FILES[tablehand.service]}" ]; then
    machine_step systemctl stop tablehand.service
    step systemctl ${root:+"--root=$root"} --quiet disable tablehand.service
  fi
  if [ -e "$root${HOTSPOT_FILES[$REJOIN.timer]}" ]; then
    machine_step systemctl stop "$REJOIN.timer"
    step systemctl ${root:+"--root=$root"} --quiet disable "$REJOIN.timer"
  fi
  # Nothing would be left to take the cure away when the kernel changes.
  step env TABLEHAND_ROOT="$root" bash "$here/wifi-cure.sh" any-other-kernel
  local path
  # The hotspot stays open until the next restart, since this may be running over it.
  for path in "${FILES[@]}" "${HOTSPOT_FILES[@]}" "$HOTSPOT" "$KEEP_WIFI" "$COMMAND" \
    "$VENV"{,.new,.old} "$UPDATER" "$UPDATER_WORK" "$UPDATE_SOURCE"; do
    step rm -rf "$root$path"
  done
  machine_step systemctl daemon-reload
  $dry_run || echo "Removed. Kept: $DATA, its user, $SETTINGS, Wi-Fi, SPI and apt's packages."
}

read_options "$@"
pip=("$root$VENV/bin/python" "$here/isolated_pip.py" --quiet --disable-pip-version-check)
$action
! $dry_run || echo "That was a dry run: nothing has changed."

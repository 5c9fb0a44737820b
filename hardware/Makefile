PYTHON ?= python3
OUT := $(abspath ../build/hardware)

.PHONY: all wiring
.DELETE_ON_ERROR:

all: $(addprefix $(OUT)/,uid_reader.hex base.stl lid.stl ring-lid.stl both.png closed.png)

wiring:
	$(PYTHON) wiring.py

# Debian's AVR core needs DECIMAL_DIG spelt out.
$(OUT)/uid_reader.hex: uid_reader/uid_reader.ino
	mkdir -p "$(OUT)/sketch"
	arduino-builder -compile -fqbn arduino:avr:uno -build-path "$(OUT)/sketch" \
		-hardware /usr/share/arduino/hardware -hardware /usr/share/arduino-builder -tools /usr/bin \
		-prefs 'compiler.cpp.extra_flags=-DDECIMAL_DIG=__DECIMAL_DIG__' $<
	cp "$(OUT)/sketch/uid_reader.ino.hex" "$@"

$(OUT)/ring-lid.stl: enclosure.scad
	mkdir -p "$(OUT)"
	openscad --hardwarnings -D 'part="lid"' -D 'colour_ring=[86,72]' -o "$@" $<

$(OUT)/%.stl: enclosure.scad
	mkdir -p "$(OUT)"
	openscad --hardwarnings -D 'part="$*"' -o "$@" $<

$(OUT)/%.png: enclosure.scad
	mkdir -p "$(OUT)"
	xvfb-run -a openscad --hardwarnings -D 'part="$*"' --render --colorscheme Tomorrow \
		--imgsize 1000,700 --camera 0,0,0,40,0,20,0 --viewall --autocenter -o "$@" $<

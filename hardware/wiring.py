"""Writes the pin table and the wiring pictures from the default pins. Run `make wiring` here."""

from dataclasses import dataclass
from math import cos, sin, tau
from pathlib import Path

from gpiozero.pins.mock import MockFactory

from tablehand.settings import Pins

RESISTOR = "330 Ω"
POWER, READER_GROUND, RAIL_GROUND = 17, 20, 39
RING_POWER, RING_GROUND = 4, 34
INK, PAPER = "#4a2c1a", "#fffaf0"
TOP, PITCH, HEIGHT = 120, 30, 790


@dataclass(frozen=True)
class Wire:
    name: str
    pin: int
    colour: str
    part: str = "reader"


def _header() -> dict[int, str]:
    """Physical pin numbers with their names, as gpiozero knows them."""
    pins = MockFactory().board_info.headers["J8"].pins
    return {number: pin.name for number, pin in pins.items()}


HEADER = _header()
PHYSICAL = {int(name[4:]): pin for pin, name in HEADER.items() if name.startswith("GPIO")}


def reader_wires(pins: Pins) -> list[Wire]:
    """In the order of the RC522's own pins. SPI bus 0 fixes the first four."""
    return [
        Wire("SDA", PHYSICAL[8], "#d9a400"),
        Wire("SCK", PHYSICAL[11], "#ec7f32"),
        Wire("MOSI", PHYSICAL[10], "#4f9150"),
        Wire("MISO", PHYSICAL[9], "#3f7fc0"),
        Wire("GND", READER_GROUND, "#333333"),
        Wire("RST", PHYSICAL[pins.rc522_reset], "#9a5f9c"),
        Wire("3.3V", POWER, "#d6302f"),
    ]


def other_wires(pins: Pins) -> list[Wire]:
    parts = [
        *((f"Seat {seat}", gpio, "#d9a400", "LED") for seat, gpio in enumerate(pins.seats, 1)),
        ("Clockwise", pins.clockwise, "#4f9150", "LED"),
        ("Counterclockwise", pins.counterclockwise, "#4f9150", "LED"),
        ("Status", pins.status, "#d6302f", "LED"),
        ("Passive", pins.buzzer, "#9a5f9c", "buzzer"),
        ("GO", pins.go, "#3f7fc0", "button"),
        ("OOPS", pins.oops, "#ec7f32", "button"),
    ]
    return [Wire(name, PHYSICAL[gpio], colour, part) for name, gpio, colour, part in parts]


def ring_wires() -> list[Wire]:
    """For an APA102 or SK9822 ring. SPI bus 1 fixes the data and the clock."""
    return [
        Wire("5V", RING_POWER, "#d6302f", "5V"),
        Wire("Ring ground", RING_GROUND, "#333333", "GND"),
        Wire("Data", PHYSICAL[20], "#4f9150", "DI"),
        Wire("Clock", PHYSICAL[21], "#d9a400", "CI"),
    ]


def pin_table(pins: Pins) -> str:
    routes = {
        "LED": f"{RESISTOR}, long leg; short leg to the ground rail",
        "buzzer": f"{RESISTOR}, + leg; other leg to the ground rail",
        "button": "one leg; other leg to the ground rail",
    }
    lines = [
        "<!-- Made by wiring.py from the default pins. Do not edit. -->",
        "# Wiring",
        "",
        "Unplug the Pi first. **Its pins and the RC522 stand 3.3 V only. Pins 2 and 4 carry 5 V,",
        "for a colour ring alone.** Count physical pins; the settings file takes the GPIO numbers.",
        "",
        "## Reader",
        "",
        "![The RC522's seven wires](wiring-reader.svg)",
        "",
        "| RC522 | Physical pin | Pin's name |",
        "|---|---|---|",
        *(f"| {wire.name} | {wire.pin} | {HEADER[wire.pin]} |" for wire in reader_wires(pins)),
        "",
        "IRQ stays unconnected. Keep these wires at 20 cm or less.",
        "",
        "## A colour ring",
        "",
        "A WLED ring needs no wire to the Pi. This is for APA102 or SK9822.",
        "**It has never been lit.**",
        "",
        "![The ring's four wires](wiring-ring.svg)",
        "",
        "| Wire | Physical pin | Pin's name | At the ring's input end |",
        "|---|---|---|---|",
        *(f"| {one.name} | {one.pin} | {HEADER[one.pin]} | {one.part} |" for one in ring_wires()),
        "",
        "These chips expect signals of 5 V, and the Pi's are 3.3 V. If they flicker or stay dark,",
        "put a 74AHCT125 in between: data into its leg 2 and out of 3, the clock into 5 and out of",
        "6, 5 V to leg 14, and ground to legs 1, 4 and 7.",
        "",
        "## Lights, buzzer and buttons",
        "",
        "![Nine LEDs, a buzzer and two buttons](wiring-lights.svg)",
        "",
        "| Part | Physical pin | Pin's name | From the pin |",
        "|---|---|---|---|",
        *(
            f"| {wire.name} {wire.part} | {wire.pin} | {HEADER[wire.pin]} | {routes[wire.part]} |"
            for wire in other_wires(pins)
        ),
        f"| Ground rail | {RAIL_GROUND} | {HEADER[RAIL_GROUND]} | the breadboard's blue line |",
        "",
        f"Each part is optional. {RESISTOR} (orange, orange, brown) lets about 4 mA through a red,",
        "yellow or green LED; anything up to 1 kΩ works, more dimly. Buttons need no resistor.",
    ]
    return "\n".join(lines) + "\n"


def text(x, y, words, anchor="middle", size=15, colour=INK) -> str:
    place = f'x="{x}" y="{y + size // 3}" text-anchor="{anchor}"'
    return f'<text {place} font-size="{size}" fill="{colour}">{words}</text>'


def path(data, colour=INK, width=2, fill="none") -> str:
    return f'<path d="{data}" stroke="{colour}" stroke-width="{width}" fill="{fill}"/>'


def circle(x, y, radius, fill) -> str:
    return f'<circle cx="{x}" cy="{y}" r="{radius}" fill="{fill}" stroke="{INK}"/>'


def box(x, y, width, height, fill) -> str:
    return f'<rect x="{x}" y="{y}" width="{width}" height="{height}" rx="6" fill="{fill}"/>'


def place(pin: int, middle: int) -> tuple[int, int]:
    return middle + (-17 if pin % 2 else 17), TOP + (pin - 1) // 2 * PITCH


def picture(title: str, middle: int, wires: list[Wire], drawing: list[str]) -> str:
    """The header stands as on a Pi seen from above, with its memory card at the top."""
    colours = {2: "#f7c6bf", 4: "#f7c6bf"} | {wire.pin: wire.colour for wire in wires}
    used = {wire.pin for wire in wires}
    shapes = [
        '<svg xmlns="http://www.w3.org/2000/svg" font-family="sans-serif" stroke-linecap="round" '
        f'viewBox="0 0 860 {HEIGHT}" width="860" height="{HEIGHT}">',
        box(0, 0, 860, HEIGHT, PAPER),
        text(430, 28, title, size=22),
        text(
            430, 56, "Hold the Pi chips up, memory card at the top: the pins are on its right edge."
        ),
        text(middle, 90, "↑ memory card", size=13),
        box(middle - 36, TOP - 18, 72, 19 * PITCH + 36, "#ddd5c6"),
        *drawing,
    ]
    for pin in HEADER:
        x, y = place(pin, middle)
        shapes.append(circle(x, y, 11, colours.get(pin, "#ffffff")))
        shapes.append(text(x, y, pin, size=12, colour="#ffffff" if pin in used else INK))
    warning = "5 V: for the ring alone" if RING_POWER in used else "5 V: leave these two free"
    shapes.append(text(middle + 44, TOP, warning, "start", colour="#b5301f"))
    return "\n".join([*shapes, "</svg>\n"])


def reader_picture(pins: Pins) -> str:
    middle, edge, wires = 110, 500, reader_wires(pins)
    pads = [wire.name for wire in wires]
    pads.insert(pads.index("GND"), "IRQ")
    drawing = [
        box(edge - 20, 270, 360, 270, "#2c5f9e"),
        *(circle(745, 405, size, fill) for size, fill in ((70, "#5b8cc7"), (45, "#2c5f9e"))),
        text(745, 405, "RC522", size=18, colour="#ffffff"),
        text(660, 565, "Go by the names printed on your board."),
    ]
    for wire in wires:
        x, y = place(wire.pin, middle)
        # An odd pin's wire slips out between two even pins.
        start = f"M{x} {y}l15 15" if wire.pin % 2 else f"M{x} {y}"
        level, end = y + 15 * (wire.pin % 2), 300 + PITCH * pads.index(wire.name)
        curve = f"H200C340 {level} 340 {end} {edge - 30} {end}H{edge}"
        drawing.append(path(start + curve, wire.colour, 5))
    notes = {wire.name: f"pin {wire.pin}" for wire in wires}
    for row, name in enumerate(pads):
        y = 300 + PITCH * row
        drawing.append(circle(edge, y, 7, "#f8c846"))
        drawing.append(text(edge + 16, y, name, "start", colour="#ffffff"))
        drawing.append(text(edge + 72, y, notes.get(name, "no wire"), "start", colour="#fae3a0"))
    return picture("The reader: seven wires", middle, wires, drawing)


def lights_picture(pins: Pins) -> str:
    middle, reach, bottom, wires = 430, 380, 735, other_wires(pins)
    ground = Wire("Ground", RAIL_GROUND, "#333333")
    x, y = place(ground.pin, middle)
    drawing = [
        path(f"M{x} {y}V{bottom}M{middle - reach} 190V{bottom}h{2 * reach}V190", ground.colour, 5),
        text(middle, bottom + 24, "Ground rail. Each LED's long leg (+) faces its resistor."),
    ]
    for wire in wires:
        x, y = place(wire.pin, middle)
        side = -1 if wire.pin % 2 else 1
        resistor, part, label = (middle + side * step for step in (235, 320, 48))
        drawing += [
            path(f"M{x} {y}H{middle + side * reach}", wire.colour, 3),
            text(label, y - 11, f"{wire.name} {wire.part}", "end" if side < 0 else "start", 13),
        ]
        if wire.part == "button":
            drawing += [box(part - 13, y - 13, 26, 26, "#333333"), circle(part, y, 8, wire.colour)]
            continue
        drawing += [
            box(resistor - 25, y - 9, 50, 18, "#e3b678"),
            text(resistor, y, RESISTOR, size=12),
            text(part - side * 22, y - 10, "+"),
        ]
        if wire.part == "LED":
            dome = f"M{part - 11} {y + 9}h22m-3 0v-13a8 8 0 0 0-16 0v13"
            drawing.append(path(dome, fill=wire.colour))
        else:
            drawing += [circle(part, y, 13, "#333333"), circle(part, y, 3, PAPER)]
    return picture("Lights, buzzer and buttons", middle, [*wires, ground], drawing)


def ring_picture() -> str:
    middle, edge, wires = 110, 440, ring_wires()
    drawing = [circle(690, 405, 150, "#333333"), circle(690, 405, 110, PAPER)]
    for turn in (tau * pixel / 24 for pixel in range(24)):
        drawing.append(circle(round(690 + 130 * sin(turn)), round(405 + 130 * cos(turn)), 9, PAPER))
    drawing += [box(edge - 20, 335, 130, 140, "#333333"), text(690, 405, "APA102 or SK9822")]
    for row, wire in enumerate(wires):
        (x, y), end = place(wire.pin, middle), 360 + PITCH * row
        drawing += [
            path(f"M{x} {y}H200C320 {y} 320 {end} {edge - 30} {end}H{edge}", wire.colour, 5),
            circle(edge, end, 7, "#f8c846"),
            text(edge + 16, end, f"{wire.part}, pin {wire.pin}", "start", 14, "#ffffff"),
        ]
    drawing.append(text(640, 590, "Use the end marked DI and CI, not DO and CO."))
    return picture("A colour ring: four wires", middle, wires, drawing)


def documents(pins: Pins) -> dict[str, str]:
    return {
        "wiring.md": pin_table(pins),
        "wiring-reader.svg": reader_picture(pins),
        "wiring-ring.svg": ring_picture(),
        "wiring-lights.svg": lights_picture(pins),
    }


if __name__ == "__main__":
    for name, content in documents(Pins()).items():
        Path(__file__).with_name(name).write_text(content, encoding="utf-8")

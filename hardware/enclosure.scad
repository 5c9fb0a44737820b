// A box for the Pi and a half-size breadboard, with the reader, lights and buttons in its lid.
// Millimetres. Both parts print as they lie, without supports. Use no metal- or carbon-filled
// filament: it shields the reader.

part = "both"; // [base, lid, both, closed]
// "full" is a Pi 3, 4 or 5
board = "full"; // [full, zero]
// Holes for the plain LEDs and buttons
lights = true;
// The outer and inner diameters of a colour ring, which takes the plain LEDs' place; or [0, 0]
colour_ring = [0, 0];
led_hole = 5.2;
button_hole = 16.4;
// The gap between the lid's lip and the wall: raise it if the lid is too tight
play = 0.25;

/* [Hidden] */
$fn = 48;
inside = [160, 128, 54];
wall = 2;
corner = 5;
post = 5;
lip = 6;
engraving = 0.6;
cut = 0.01;
reader = [41, 61];
// The lid is laid out from its middle. The antenna fills the reader's end away from its pins.
target = [0, 6];
antenna_from_end = 20;
pi = board == "zero" ? [65, 30] : [85, 56];
pi_holes = [for (x = [3.5, 61.5], y = [3.5, pi.y - 3.5]) [x, y]];
seats = [for (seat = [0:5]) target + 52 * [sin(60 * seat - 150), cos(60 * seat - 150)]];
buttons = [["OOPS", [-58, -38]], ["GO", [58, -38]]];
arrows = [[-1, [-60, 46]], [1, [60, 46]]];
status = [0, 52];
has_ring = colour_ring[0] > 0;
has_leds = lights && !has_ring;

module outline(grow)
  offset(corner + grow) square([inside.x, inside.y] - 2 * [corner, corner], center = true);

// The Pi lies in the back left corner, its sockets facing those two walls.
module at_pi() translate([-inside.x / 2 + pi.x + 3, inside.y / 2 - 2, wall]) rotate(180) children();

module base() {
  difference() {
    linear_extrude(wall + inside.z) outline(wall);
    translate([0, 0, wall]) linear_extrude(inside.z + cut) outline(0);
    at_pi() {
      translate([3, -10, post - 3]) cube([59, 12, 14]);  // power, HDMI, sound; a Zero's USB
      if (board == "full") translate([pi.x, 1, post]) cube([10, pi.y - 2, 19]);  // USB, network
    }
    for (x = [-60:10:60], side = [-1, 1])
      translate([x, side * inside.y / 2, 36]) cube([3, 4 * wall, 18], center = true);
  }
  at_pi() for (hole = pi_holes) translate([hole.x, hole.y, -cut]) difference() {
    cylinder(d = 6, h = post);
    cylinder(d = 2.2, h = post + cut);  // an M2.5 screw cuts its own thread
  }
}

module label(words, size = 6)
  text(words, size = size, font = "sans:style=Bold", halign = "center", valign = "center");

module ring(radius, width = 1.4) difference() {
  circle(radius + width / 2);
  circle(radius - width / 2);
}

module clockwise_arrow() {
  difference() {
    ring(8);
    translate([0, -10]) square(10);
  }
  translate([8, -1]) rotate(-90) circle(3.5, $fn = 3);
}

module markings() {
  translate(target) {
    ring(20);
    ring(25);
    label("TAP", 8);
  }
  if (has_ring) translate(target)
    ring((colour_ring[0] + colour_ring[1]) / 4, (colour_ring[0] - colour_ring[1]) / 2 + 1);
  if (lights) for (button = buttons) translate(button[1] - [0, 16]) label(button[0]);
  if (has_leds) {
    for (seat = [0:5]) translate(target + (seats[seat] - target) * 0.83) label(str(seat + 1));
    for (arrow = arrows) translate(arrow[1]) scale([arrow[0], 1]) clockwise_arrow();
  }
}

module holes() {
  if (has_ring) translate(target + [0, (colour_ring[0] + colour_ring[1]) / 4])
    square([14, 6], center = true);  // for the ring's wires
  if (has_leds) for (led = [each seats, status, for (arrow = arrows) arrow[1]])
    translate(led) circle(d = led_hole);
  if (lights) for (button = buttons) translate(button[1]) circle(d = button_hole);
}

// Its top is at z = 0.
module lid() {
  difference() {
    translate([0, 0, -wall]) linear_extrude(wall) outline(wall);
    translate([0, 0, -engraving]) linear_extrude(wall) markings();
    linear_extrude(4 * wall, center = true) holes();
  }
  translate([0, 0, -wall - lip]) linear_extrude(lip + cut) difference() {
    outline(-play);
    outline(-play - wall);
  }
  // A fence for the reader, open at the end with the pins.
  translate([target.x - reader.x / 2, target.y + antenna_from_end - reader.y, -wall - 3])
    linear_extrude(3 + cut) difference() {
      translate([-1.2, 18]) square(reader + [2.4, 1.2 - 18]);
      square(reader);
    }
}

module lid_face_down() rotate([0, 180, 0]) lid();

if (part == "base" || part == "both" || part == "closed") base();
if (part == "lid") lid_face_down();
if (part == "both") translate([inside.x + 15, 0, 0]) lid_face_down();
if (part == "closed") translate([0, 0, inside.z + 2 * wall]) lid();

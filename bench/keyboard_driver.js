// A simulated keyboard driver that sees only what the page draws. It knows nothing of lag.
// Frozen: tuning it would make the figures with and without lead incomparable.

window.driveByKeys = (centre) => {
  const held = new Set();
  let index = centre.length - 5;

  const ahead = (samples) => centre[(index + samples) % centre.length];
  const press = (code, down) => {
    if (held.has(code) === down) return;
    held[down ? "add" : "delete"](code);
    dispatchEvent(new KeyboardEvent(down ? "keydown" : "keyup", { code }));
  };
  const wrap = (angle) => Math.atan2(Math.sin(angle), Math.cos(angle));

  addEventListener("drawn", ({ detail: { racers } }) => {
    const { x, y, vx, vy, heading } = racers.find(({ seat }) => seat !== null);
    const gap = (samples) => Math.hypot(ahead(samples)[0] - x, ahead(samples)[1] - y);
    const near = Array.from({ length: 80 }, (_, n) => centre.length - 40 + n);
    index = (index + near.reduce((a, b) => (gap(a) < gap(b) ? a : b))) % centre.length;

    const speed = Math.hypot(vx, vy);
    const bearing = (samples) =>
      wrap(Math.atan2(ahead(samples)[1] - y, ahead(samples)[0] - x) - heading);
    const aim = bearing(Math.round(4 + speed / 70));
    const bend = Math.abs(bearing(20));
    press("ArrowLeft", aim < -0.06);
    press("ArrowRight", aim > 0.06);
    press("ArrowUp", speed < 560 - 250 * bend || speed < 200);
  });
};

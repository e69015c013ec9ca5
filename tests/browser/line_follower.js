// A simulated player with a gamepad, who follows a route's racing line by what the page draws.
// The page must have been opened with FAKE_GAMEPAD. `pace` is a share of the line's speeds.

window.followLine = ({ dashes, speeds }, pace) => {
  pad.mapping = "standard"; // or a stick held over on the grid is taken for an axis that rests there
  const wrap = (angle) => Math.atan2(Math.sin(angle), Math.cos(angle));
  let progress = { dash: 0, atMs: performance.now() };
  const steer = ({ detail: { racers } }) => {
    const { x, y, vx, vy, heading } = racers.find(({ seat }) => seat !== null);
    const speed = Math.hypot(vx, vy);
    const distances = dashes.map((dash) => Math.hypot(dash[0] - x, dash[1] - y));
    const nearest = distances.indexOf(Math.min(...distances));
    let ahead = nearest;
    for (let n = 0; n < dashes.length && distances[ahead] < 70 + 0.25 * speed; n++)
      ahead = (ahead + 1) % dashes.length;
    const bearing = wrap(Math.atan2(dashes[ahead][1] - y, dashes[ahead][0] - x) - heading);
    const wanted = pace * Math.min(speeds[nearest], speeds[ahead]);
    const turn = Math.max(-1, Math.min(2 * bearing, 1));
    pad.axes[0] = Math.sign(turn) * (0.18 + 0.82 * Math.abs(turn)); // past the dead zone
    pad.buttons[7].value = Number(speed < wanted);
    pad.buttons[6].value = Number(speed > wanted + 50);
    // A car that is getting nowhere is put back on the road, or in a trial starts again.
    const isStuck = performance.now() - progress.atMs > 3000;
    if (isStuck || Math.abs(nearest - progress.dash) > 8)
      progress = { dash: nearest, atMs: performance.now() };
    if (isStuck) pad.buttons[3].value = 1;
    else if (performance.now() - progress.atMs > 100) pad.buttons[3].value = 0;
  };
  window.letGo?.();
  addEventListener("drawn", steer);
  window.letGo = () => {
    removeEventListener("drawn", steer);
    pad.axes[0] = 0;
    for (const button of pad.buttons) button.value = 0;
  };
};

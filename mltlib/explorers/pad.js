// Lay a pad over the lattice on `picture`, and call `move([column, row])` as the pointer drags
// across it, or as an arrow key steps from `site()`. The pad covers no more than the lattice, so
// a finger elsewhere scrolls.
function addPad(picture, { columns, rows }, site, move) {
  const margin = 0.04;
  const percent = (fraction) => `${100 * Math.max(fraction - margin, 0)}%`;
  const pad = picture.appendChild(document.createElement("div"));
  Object.assign(pad, {
    className: "explorer-pad",
    tabIndex: 0,
    role: "application",
    ariaLabel: "The point. Move it with the arrow keys.",
  });
  pad.dataset.lmSuppressShortcuts = ""; // JupyterLab would take the arrow keys for itself.
  picture.style.position = "relative";
  Object.assign(pad.style, {
    position: "absolute",
    left: percent(Math.min(...columns)),
    right: percent(1 - Math.max(...columns)),
    top: percent(Math.min(...rows)),
    bottom: percent(1 - Math.max(...rows)),
    cursor: "move",
    touchAction: "none",
  });

  const nearest = (sites, at) => {
    const distances = sites.map((site) => Math.abs(site - at));
    return distances.indexOf(Math.min(...distances));
  };
  const follow = (event) => {
    if (!pad.hasPointerCapture(event.pointerId)) return;
    const box = picture.getBoundingClientRect();
    move([
      nearest(columns, (event.clientX - box.left) / box.width),
      nearest(rows, (event.clientY - box.top) / box.height),
    ]);
  };
  pad.addEventListener("pointermove", follow);
  pad.addEventListener("pointerdown", (event) => {
    event.preventDefault();
    pad.focus({ preventScroll: true });
    pad.setPointerCapture(event.pointerId);
    follow(event);
  });

  const arrows = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
  pad.addEventListener("keydown", (event) => {
    if (!arrows[event.key] || event.altKey || event.metaKey) return;
    event.preventDefault();
    move([columns, rows].map((sites, axis) => {
      const next = site()[axis] + arrows[event.key][axis] * Math.sign(sites[1] - sites[0]);
      return next in sites ? next : site()[axis];
    }));
  });
}

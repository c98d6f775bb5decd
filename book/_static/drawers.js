// On a phone the two sidebars are drawers, each held open by a hidden checkbox.
for (const side of ["primary", "secondary"]) {
  document.querySelector(`.bd-sidebar-${side}`)?.addEventListener("click", ({ target }) => {
    if (target.closest("a")) document.querySelector(`#pst-${side}-sidebar-checkbox`).checked = false;
  });
  // The theme focuses the button when its drawer closes, which would scroll the page.
  const button = document.querySelector(`.${side}-toggle`);
  if (button) button.focus = button.focus.bind(button, { preventScroll: true });
}

// On opening the list of chapters the theme focuses its first link. Go to the present one instead.
const drawer = document.querySelector(".bd-sidebar-primary");
const current = drawer.querySelector("a.current");
if (current) drawer.querySelector("a, button").focus = current.focus.bind(current);

// Paper cannot be unfolded, so everything is opened for printing and folded again afterwards.

/** @type {HTMLDetailsElement[]} */
let folded = [];

window.addEventListener("beforeprint", () => {
  folded = [...document.querySelectorAll("details")].filter((part) => !part.open);
  folded.forEach((part) => (part.open = true));
});

window.addEventListener("afterprint", () => folded.forEach((part) => (part.open = false)));

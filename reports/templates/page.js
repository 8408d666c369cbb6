// What the page itself does: copying text, unfolding what a link leads to, and unfolding for paper.

for (const button of document.querySelectorAll("button.copy")) {
  const text = button.parentElement?.nextElementSibling;
  button.addEventListener("click", () => {
    if (!text) return;
    // It stays selected, for a browser that does not let a page write to the clipboard.
    getSelection()?.selectAllChildren(text);
    Promise.resolve()
      .then(() => navigator.clipboard.writeText(text.textContent ?? ""))
      .then(() => "Copied")
      .catch(() => "Selected, ready to copy")
      .then((words) => (button.textContent = words));
  });
}

function unfoldTarget() {
  const target = document.getElementById(location.hash.slice(1));
  if (target instanceof HTMLDetailsElement) target.open = true;
}

window.addEventListener("hashchange", unfoldTarget);
unfoldTarget();

/**
 * Paper cannot be unfolded, so everything but the solutions is opened for printing and folded again afterwards.
 * @type {HTMLDetailsElement[]}
 */
let folded = [];

window.addEventListener("beforeprint", () => {
  folded = [...document.querySelectorAll("details")].filter((part) => !part.open && !part.matches(".solution"));
  folded.forEach((part) => (part.open = true));
});

window.addEventListener("afterprint", () => folded.forEach((part) => (part.open = false)));

// The example games. The address names the game and the move on the board, as in `#rebirth-game-17/42`, so both can be
// linked to and come back to.

import { find, MoveStepper } from "./stepper.js";

/** @typedef {import("./stepper.js").Line & {id: string, pgn: string}} Game */

/** @param {HTMLElement} viewer */
function connectViewer(viewer) {
  /** @type {Game[]} */
  const games = JSON.parse(find(viewer, "script", HTMLScriptElement).text);
  const choice = find(viewer, "select", HTMLSelectElement);
  const stepper = find(viewer, "move-stepper", MoveStepper);
  const [download, link] = [".download", ".link"].map((selector) => find(viewer, selector, HTMLAnchorElement));
  let game = games[0];

  const address = () => `#${game.id}${stepper.shown > 0 ? `/${stepper.shown}` : ""}`;

  /** @type {(id: string, shown: number) => boolean} */
  const open = (id, shown) => {
    const found = games.find((one) => one.id === id);
    if (!found) return false;
    game = found;
    choice.value = id;
    // A closed list does not show the group of its choice.
    find(viewer, ".rules", HTMLElement).textContent = choice.selectedOptions[0].closest("optgroup")?.label ?? "";
    download.download = `${id}.pgn`;
    download.href = `data:application/x-chess-pgn;charset=utf-8,${encodeURIComponent(game.pgn)}`;
    stepper.load(game, shown);
    link.href = address();
    return true;
  };

  /** @param {string} hash */
  const follow = (hash) => {
    const [id, shown] = hash.slice(1).split("/");
    if (open(id, Number.parseInt(shown) || 0)) viewer.scrollIntoView();
  };

  const record = () => {
    link.href = address();
    history.replaceState(null, "", address());
  };

  stepper.addEventListener("step", record);
  choice.addEventListener("change", () => open(choice.value, 0) && record());
  window.addEventListener("hashchange", () => follow(location.hash));
  // A link to the address that the page already has changes nothing that `hashchange` would tell of.
  document.addEventListener("click", ({ target }) => {
    if (target instanceof HTMLAnchorElement && target.href === location.href) follow(target.hash);
  });
  // A browser may restore the list's old choice after the script has run.
  window.addEventListener("pageshow", () => (choice.value = game.id));

  open(game.id, 0);
  follow(location.hash);
}

const gameViewer = document.getElementById("viewer");
if (gameViewer) connectViewer(gameViewer);

"use strict";

function openTarget() {
  const target = document.getElementById(location.hash.slice(1));
  for (let part = target; part; part = part.parentElement) {
    if (part.tagName === "DETAILS") part.open = true;
  }
  target?.scrollIntoView();
  (target?.tagName === "DETAILS" ? target.querySelector("summary") : target)?.focus({ preventScroll: true });
}

// Only the browser knows where the run folder lies now.
function locateReplayFiles() {
  if (location.protocol !== "file:") return;
  const quoted = (path) => (/^[\w./:=-]+$/.test(path) ? path : `'${path.replaceAll("'", "'\\''")}'`);
  for (const file of document.querySelectorAll("[data-file]")) {
    const path = decodeURIComponent(new URL(file.dataset.file, location.href).pathname);
    file.textContent = quoted(path.replace(/^\/(?=[A-Za-z]:)/, ""));
  }
  document.querySelectorAll(".until-located").forEach((hint) => hint.remove());
}

function addCopyButton(command) {
  const text = command.querySelector("pre");
  const button = command.appendChild(document.createElement("button"));
  button.textContent = "Copy";
  button.ariaLive = "polite";
  button.addEventListener("click", async () => {
    try {
      await navigator.clipboard.writeText(text.textContent);
      button.textContent = "Copied";
    } catch {
      // A page that is served over plain HTTP has no clipboard.
      getSelection().selectAllChildren(text);
      button.textContent = "Selected";
    }
  });
  button.addEventListener("blur", () => (button.textContent = "Copy"));
}

// A grid has hundreds of cells. Tab stops only at findings, or else at the first cell, and arrow keys reach the rest.
function steerGrid(grid) {
  grid.querySelectorAll("a.cell").forEach((cell, index) => {
    cell.tabIndex = index === 0 && !grid.querySelector(".violated") ? 0 : -1;
  });
  const moves = { ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowUp: [-1, 0], ArrowDown: [1, 0] };
  grid.addEventListener("keydown", (event) => {
    const from = event.target.closest("td");
    if (!from || !(event.key in moves) || event.altKey) return;
    event.preventDefault();
    const [down, right] = moves[event.key];
    let [row, column] = [from.parentElement.rowIndex, from.cellIndex];
    let next;
    do {
      next = grid.rows[(row += down)]?.cells[(column += right)];
    } while (next && !next.querySelector("a"));
    next?.querySelector("a").focus();
  });
}

addEventListener("hashchange", openTarget);
locateReplayFiles();
document.querySelectorAll(".command").forEach(addCopyButton);
document.querySelectorAll(".grid").forEach(steerGrid);
openTarget();

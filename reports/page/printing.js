// Paper cannot be clicked, so for printing every list is shown whole and every finding is open.

function expandForPrinting() {
  let undo = [];
  const all = (selector) => /** @type {any[]} */ ([...document.querySelectorAll(selector)]);
  addEventListener("beforeprint", () => {
    // What is opened may hold more to open.
    for (let closed = []; (closed = all("details.printed:not([open]), button.more:not([hidden])")).length > 0;) {
      for (const node of closed) {
        if (node.showAll) undo.push(node.showAll());
        else if (node.expand()) undo.push(() => (node.open = false));
      }
    }
  });
  addEventListener("afterprint", () => {
    for (const step of undo.reverse()) step();
    undo = [];
  });
}

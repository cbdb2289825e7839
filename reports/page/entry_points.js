// The table of entry points and checks, and the view of one of its rows or cells.

const MOST_COLUMNS = 26; // that fit a narrow window, or paper

// By check, then by entry point: the worst status.
function worstStatuses(run) {
  const columns = new Map();
  for (const { check, entryPoints } of run.cases) {
    for (const [name, status] of entryPoints) {
      if (!columns.has(check)) columns.set(check, new Map());
      const column = columns.get(check);
      if (!column.has(name) || STATUSES.indexOf(status) < STATUSES.indexOf(column.get(name))) column.set(name, status);
    }
  }
  return columns;
}

// One tab stop for the whole table, and the arrow keys within it.
function useArrowKeys(table) {
  table.querySelector("tbody td a")?.setAttribute("tabindex", 0);
  table.addEventListener("keydown", (event) => {
    const step = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] }[event.key];
    let cell = event.target.closest("tbody :is(td, th)");
    if (!step || !cell) return;
    event.preventDefault();
    do cell = table.rows[cell.parentNode.rowIndex + step[0]]?.cells[cell.cellIndex + step[1]];
    while (cell && !cell.querySelector("a"));
    if (!cell) return;
    event.target.tabIndex = -1;
    Object.assign(cell.querySelector("a"), { tabIndex: 0 }).focus();
  });
  return table;
}

function matrixCell(name, check, column) {
  const status = column.get(name);
  if (!status && !column.has(UNKNOWN_ENTRY_POINT)) return el("td");
  const label = `${name || "Unknown entry points"}, ${check}: ${status ?? "not known, as a case did not run to its end"}`;
  return el(status ? `td.${toneOf(status)}` : "td.unknown",
    el("a", { href: addressOf({ entry: name, check }), title: label, "aria-label": label, tabindex: -1 },
      status ? LOOKS[status][1] : "?"));
}

function matrixSection(run) {
  const columns = worstStatuses(run);
  if (columns.size === 0) return null;
  const checks = [...columns.keys()];
  const width = Math.ceil(checks.length / Math.ceil(checks.length / MOST_COLUMNS));
  const bands = checks.flatMap((_, i) => (i % width === 0 ? [checks.slice(i, i + width)] : []));
  const statusesOf = (name) => checks.map((check) => columns.get(check).get(name));
  const hasUnknown = statusesOf(UNKNOWN_ENTRY_POINT).some(Boolean);

  const row = (name, band) => el("tr",
    el("th", { scope: "row" }, el("a", { href: addressOf({ entry: name }), tabindex: -1 }, name || "(not known)")),
    band.map((check) => matrixCell(name, check, columns.get(check))));
  const holder = el("div.matrix");
  const show = (names) => holder.replaceChildren(...bands.map((band) => el("div.card", { style: `max-width: ${16 + 3 * band.length}rem` }, useArrowKeys(el("table",
    headings("Entry point", ...band.map((check) => el("span", check))),
    el("tbody", [...(hasUnknown ? [UNKNOWN_ENTRY_POINT] : []), ...names].map((name) => row(name, band))))))));
  return section("matrix", "Entry points",
    ["The worst result of each check on each entry point. A blank: that check does not call it. ",
      hasUnknown && "A case that did not run to its end leaves a ? wherever it might have. ",
      "A cell opens its cases; the arrow keys move between cells."],
    filtered({ key: "with", noun: "entry point", items: run.entryPoints, choices: badgeChoices(STATUSES), namesOf: statusesOf, show }),
    holder);
}

function entryPointRows(run, name, check) {
  const inCheck = run.cases.filter((result) => !check || result.check === check);
  const statusHere = (result) => result.entryPoints.get(name) ?? result.entryPoints.get(UNKNOWN_ENTRY_POINT);
  const explanation = (result) => {
    if (!result.entryPoints.has(name) || !name) return "It did not run to its end, so what it would have checked is not known.";
    if (result.status === statusHere(result)) return result.reason;
    return [`The case as a whole is ${result.status}, `, STATUSES.indexOf(result.status) < STATUSES.indexOf(statusHere(result))
      ? "but not for a value that this entry point wrote." : "with other entry points."];
  };
  const cases = sortedBy(inCheck.filter(statusHere), (result) => STATUSES.indexOf(statusHere(result)));
  const row = (result) => el("tr",
    el("td", badge(statusHere(result))),
    el("td", el("code", caseLink(run, result.name))),
    el("td.wide", el("div", explanation(result)),
      result.status === statusHere(result) && result.findings.map((finding) => el("div", findingLink(run, finding)))));
  return cases.length > 0
    ? el("table.list.entry", headings("Result", "Case", "Remarks"), el("tbody", cases.map(row)))
    : el("p", "No case of this run checks it.");
}

function entryPointView(name, order, address) {
  if (name !== UNKNOWN_ENTRY_POINT && !runs.some((run) => run.entryPoints.includes(name))) return null;
  const check = address.get("check");
  return itemView("Entry point", `${name || "Not known"}${check ? ` in ${check}` : ""}`,
    check && el("p", link({ entry: name }, "All its checks")),
    order.map((run) => runBlock(run, null, entryPointRows(run, name, check))));
}

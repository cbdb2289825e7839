// The page of `compare`: a column per driver, each held against the first.

const columns = data.columns.map((column) => ({
  ...column,
  statuses: new Map(Object.entries(column.statuses)),
  changes: new Map(Object.entries(column.changes)),
  findings: new Map(Object.entries(column.findings)),
}));
const KINDS = { regression: "Regressions", fix: "Fixes", other: "Other changes" };

const countOf = (column, kind) => [...column.changes.values()].filter(([found]) => found === kind).length +
  (kind === "regression" ? column.regressions.length : 0);
const row = (title, cell) => el("tr", el("th", { scope: "row" }, title), columns.map((column) => el("td", cell(column))));
const table = (title, body) =>
  el("div.card.wide", el("table.list.columns", headings(title, ...columns.map((column) => column.name)), body));

function overview() {
  const total = (kind) => columns.reduce((sum, column) => sum + countOf(column, kind), 0);
  const incomplete = columns.some((column) => column.verdict === "incomplete");
  const state = total("regression") > 0 ? "regression" : incomplete ? "incomplete" : "fix";
  const title = total("regression") > 0 ? counted(total("regression"), "regression") : "No regression";
  const node = el(`div.card.verdict.${LOOKS[state][0]}`,
    el("h1", glyph(state), title),
    el("p", "Each later run is held against ", el("b", columns[0].name), ". ", incomplete && "A run is incomplete."));
  return { title, node };
}

function driversSection() {
  const labels = [...new Set(columns.flatMap((column) => column.identity.map(([label]) => label)))];
  const valuesOf = (column, label) => column.identity.filter(([found]) => found === label).map(([, value]) => value);
  const differs = (label) => columns.some((column) => `${valuesOf(column, label)}` !== `${valuesOf(columns[0], label)}`);
  const changes = (column) => column === columns[0] ? tag("quiet", "reference") : [
    Object.entries(KINDS).filter(([kind]) => countOf(column, kind) > 0)
      .map(([kind, title]) => el("div", badge(kind, `${title}: ${number(countOf(column, kind))}`))),
    column.changes.size + column.regressions.length === 0 && "None",
    column.regressions.map((text) => el("p", text))];
  return section("drivers", "Drivers", "Beyond the renderer and version, only what differs is shown.",
    table("Run", el("tbody",
      row("Verdict", (column) => [badge(column.verdict), el("span.source", column.reasons.join(" "))]),
      row("Changes", changes),
      row("Cases", (column) => statusBar(column.counts)),
      labels.filter((label) => label === "Renderer" || label === "Version" || differs(label))
        .map((label) => row(label, (column) => valuesOf(column, label).map((value) => el("div", value)))))));
}

function findingsSection() {
  const has = (column, finding) => column.findings.has(finding.name);
  const changed = (finding) => columns.some((column) => has(column, finding) !== has(columns[0], finding));
  const cell = (column, finding) => {
    if (column.vanished.includes(finding.name)) return badge("fix", "vanished");
    if (!has(column, finding)) return badge("Skip", has(columns[0], finding) ? "not tested" : "not found");
    return [badge(finding.warning ? "Warn" : "Fail", counted(column.findings.get(finding.name), "case")), " ",
      !has(columns[0], finding) && tag("bad", "new")];
  };
  const holder = el("tbody");
  const list = pagedList(holder, 100, (finding) => row(
    lazyDetails("details", [el("code", finding.name), " ", finding.what],
      () => [disagreement(finding, (id) => id), reproducer(finding)]),
    (column) => cell(column, finding)));
  list.show([...data.findings].sort((a, b) => changed(b) - changed(a)));
  if (data.findings.length === 0) return section("findings", "Findings", "None.");
  return section("findings", "Findings", "New and vanished findings come first.", table("Finding", holder), list.more);
}

function casesSection() {
  const kindsOf = (name) => {
    const kinds = columns.map((column) => column.changes.get(name)?.[0]).filter(Boolean);
    return kinds.length > 0 ? kinds : ["same"];
  };
  const order = [...Object.keys(KINDS), "same"];
  const cases = [...new Set(columns.flatMap((column) => [...column.statuses.keys()]))]
    .map((name) => ({ name, kinds: kindsOf(name) }))
    .map((entry) => ({ ...entry, rank: order.findIndex((kind) => entry.kinds.includes(kind)) }))
    .sort((a, b) => a.rank - b.rank);
  const cell = (column, name) => {
    const [kind, text] = column.changes.get(name) ?? [];
    return [badge(column.statuses.get(name) ?? "Missing"), " ",
      kind && [tag(LOOKS[kind][0], kind === "other" ? "changed" : kind), el("span.source", text)]];
  };

  const holder = el("tbody");
  const list = pagedList(holder, 30, ({ name }) => row(el("code", name), (column) => cell(column, name)));
  const count = el("span.count", { role: "status" });
  const search = searchBox("Search cases ( / )", update);
  const filter = chips("Show", order.map((kind) => [kind, kind === "same" ? "Unchanged" : badge(kind, KINDS[kind]),
    cases.filter(({ kinds }) => kinds.includes(kind)).length]), update);
  function update() {
    const shown = cases.filter(({ name, kinds }) => filter.accepts(...kinds) && search.accepts(name));
    list.show(shown);
    count.textContent = `${number(shown.length)} of ${counted(cases.length, "case")}`;
  }
  filter.choose(Object.keys(KINDS).filter((kind) => cases.some(({ kinds }) => kinds.includes(kind))));
  update();
  return section("cases", "Cases", "", el("div.filters", search, filter, count), table("Case", holder), list.more);
}

const heading = overview();
showPage(heading.title, [driversSection(), casesSection(), findingsSection()], heading.node);

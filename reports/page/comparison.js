// The front of the page of `compare`: a column for each run, each held against the first.

const CHANGES = { regression: "Regressions", "newly tested": "Newly tested", fix: "Fixes", other: "Other changes" };

const changeCount = (run, kind) => [...run.changes.values()].filter((change) => change.kind === kind).length +
  (kind === "regression" ? run.regressions.length : 0);

const comparedRow = (title, cellOf) =>
  el("tr", el("th", { scope: "row" }, title), runs.map((run) => el("td", { "data-run": run.name }, cellOf(run))));

const comparedTable = (title, body) =>
  el("div.card", el(`table.list.compared${runs.length > 3 ? ".many" : ""}`, headings(title, ...runs.map((run) => run.name)), body));

function pagedTable(title, pageSize, rowOf) {
  const holder = el("tbody");
  const list = pagedList(holder, pageSize, rowOf);
  return { show: list.show, nodes: [comparedTable(title, holder), list.more] };
}

function comparedFindings(keys) {
  const having = (key) => runs.flatMap((run) => run.findings.filter((finding) => finding.key === key).map((finding) => ({ run, finding })));
  const rank = (entries) => Math.min(DEFECT_STATES.length,
    ...entries.filter(({ run }) => run.hasBaseline).map(({ finding }) => DEFECT_STATES.indexOf(finding.state) + finding.prerequisite / 2));
  const cell = (run, finding) => el("div", findingLink(run, finding, [
    run.hasBaseline ? badge(finding.state) : badge(lookOf(run, finding), ""), " ",
    finding.seen && counted(finding.cases.length, "case")]));
  const table = pagedTable("Finding", 150, (entries) => {
    const { run: last, finding } = entries.filter((entry) => entry.finding.seen).at(-1) ?? entries[0];
    return comparedRow([findingLink(last, finding), " ", finding.prerequisite && tag("info", "prerequisite"),
      finding.warning && tag("warn", "warning")], (run) => {
      const own = entries.filter((entry) => entry.run === run);
      return own.length > 0 ? own.map((entry) => cell(run, entry.finding)) : el("span.source", "not found");
    });
  });
  table.show(sortedBy(keys.map(having), rank));
  return table.nodes;
}

function comparedCases(names, changedFirst = false) {
  const kindsOf = (name) => {
    const kinds = runs.map((run) => run.changes.get(name)?.kind).filter(Boolean);
    return kinds.length > 0 ? kinds : ["same"];
  };
  const order = [...Object.keys(CHANGES), "same"];
  const table = pagedTable("Case", 30, (name) => comparedRow(el("code", link({ case: name }, name)), (run) => {
    const change = run.changes.get(name);
    const result = run.casesByName.get(name);
    const findings = change && result?.findings.map((finding) => el("div.small", findingLink(run, finding)));
    return [caseLink(run, name, badge(result?.status ?? "Missing")), " ",
      change && tag(toneOf(change.kind), change.kind === "other" ? "changed" : change.kind),
      findings?.length > 0 ? findings : change?.text.includes(": ") && el("span.source", change.text.replace(/^.*?: /, ""))];
  }));
  return [
    filtered({
      key: "change", noun: "case", namesOf: kindsOf, show: table.show, initially: changedFirst ? Object.keys(CHANGES) : [],
      items: sortedBy(names, (name) => Math.min(...kindsOf(name).map((kind) => order.indexOf(kind)))),
      choices: order.map((kind) => [kind, kind === "same" ? "Unchanged" : badge(kind, CHANGES[kind])]),
    }), table.nodes];
}

function comparedRules(ids) {
  const table = pagedTable("Rule", 30, (id) => comparedRow(
    [ruleLink(id), " ", prose(runs.find((run) => run.rulesById.has(id)).rulesById.get(id).statement)],
    (run) => link(inRun(run, { rule: id }), badge(run.rulesById.get(id)?.state ?? "not run"))));
  table.show(ids);
  return table.nodes;
}

function comparedDrivers() {
  const valuesOf = (run, label) => run.identity.filter(([found]) => found === label).map(([, value]) => value);
  const differs = (label) => runs.some((run) => `${valuesOf(run, label)}` !== `${valuesOf(runs[0], label)}`);
  const labels = distinct(runs.flatMap((run) => run.identity.map(([label]) => label)));
  return comparedTable("Run", el("tbody",
    comparedRow("Verdict", (run) => [badge(run.verdict), el("span.source", run.reasons.join(" "))]),
    comparedRow("Cases", statusBar),
    labels.filter((label) => label === "Renderer" || label === "Version" || differs(label))
      .map((label) => comparedRow(label, (run) => valuesOf(run, label).map((value) => el("div", value))))));
}

function comparisonSummary(title, look) {
  const changes = (run) => Object.entries(CHANGES).filter(([kind]) => changeCount(run, kind) > 0)
    .map(([kind, label]) => badge(kind, `${label}: ${number(changeCount(run, kind))}`));
  return el(`div.card.verdict.${toneOf(look)}`,
    el("h1", glyph(look), title),
    el("p", "Each later run is held against ", el("b", runs[0].name), ", as against a baseline. ",
      runs.some((run) => run.verdict === "incomplete") && "A run is incomplete."),
    runs.slice(1).map((run) => el("div.headline.later",
      el("div", el("b", run.name), el("div.tally", el("p", changes(run).length > 0 ? changes(run) : "No change in any case.")),
        run.regressions.map((text) => el("p", text))),
      defectTiles(run))));
}

function comparisonFront() {
  const regressions = runs.reduce((sum, run) => sum + changeCount(run, "regression"), 0);
  const title = regressions > 0 ? counted(regressions, "regression") : "No regression";
  const look = regressions > 0 ? "regression" : runs.some((run) => run.verdict === "incomplete") ? "incomplete" : "fix";
  const all = (listOf, key) => distinct(runs.flatMap((run) => listOf(run).map((item) => item[key])));
  const keys = all((run) => run.findings, "key");
  const isNews = (key) => runs.slice(1).some((run) => run.findings.some((finding) => finding.key === key && finding.state !== "known"));
  const [news, known] = [keys.filter(isNews), keys.filter((key) => !isNews(key))];
  const rules = all((run) => run.rules, "id")
    .filter((id) => runs.some((run) => run.rulesById.get(id)?.state !== runs[0].rulesById.get(id)?.state));
  return {
    title,
    node: el("div", comparisonSummary(title, look),
      section("findings", "Findings", news.length === 0 && "None is new or gone.", news.length > 0 && comparedFindings(news),
        known.length > 0 && lazyDetails("details.printed.group", `In every run (${number(known.length)})`, () => comparedFindings(known))),
      section("cases", "Cases", "", comparedCases(all((run) => run.cases, "name"), true)),
      section("rules", "Rules", rules.length > 0 ? "Those whose result differs." : "Each has the same result in every run.",
        rules.length > 0 && comparedRules(rules)),
      section("driver", "Drivers", "Beyond the renderer and version, only what differs is shown.", comparedDrivers())),
  };
}

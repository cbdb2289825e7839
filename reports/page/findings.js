// Findings: their rows, their groups and the view of one.

const STATE_LEADS = {
  "newly tested": "These show only in cases that could not be tested before.",
  fixed: "Their own programs now pass.",
  vanished: "Their cases no longer fail at their places.",
};

const lookOf = (run, finding) => (finding.warning && finding.seen ? "Warn" : run.hasBaseline ? finding.state : "Fail");

// Those that make no difference share a row.
function conditionTable(conditions) {
  const isIdle = ({ shows, spares }) => shows === "any" && !spares;
  const idle = conditions.filter(isIdle).map(({ subject }) => subject);
  const row = ({ subject, shows, spares }) => el("tr", el("th", { scope: "row" }, subject), el("td", shows), el("td", spares || "–"));
  return conditions.length > 0 && el("table.list.conditions", headings("Condition", "Shows with", "Not with"),
    el("tbody", conditions.filter((condition) => !isIdle(condition)).map(row),
      idle.length > 0 && row({ subject: idle.join(", "), shows: "any", spares: "" })));
}

function findingActions(run, finding) {
  const file = `${finding.name}.c`;
  const save = () => el("a.button",
    { href: URL.createObjectURL(new Blob([finding.reproducer], { type: "text/plain" })), download: file }, "Save C source");
  return [
    el("div.actions",
      copyButton("Copy as bug report", () => bugReport(run, finding)),
      finding.reproducer && [copyButton("Copy C source", () => finding.reproducer), save()]),
    finding.reproducer && lazyDetails("details.reproducer", ["Reproducer, with all its set-up: ", el("code", `repro/${file}`)],
      () => sourceText(finding.reproducer))];
}

function caseGroup(run, title, cases) {
  const details = lazyDetails("details.printed", `${title} (${number(cases.length)})`, () => caseLinks(run, cases));
  return cases.length > 0 && (cases.length <= 8 ? details.expand() : details);
}

function findingBody(run, finding) {
  const { source, described } = describedFinding(run, finding);
  const form = ({ title, calls, rerun }) => el("div.failure", el("h4", title), callList(calls), rerunCommand(rerun));
  return [
    finding.remark && el("p", `${capitalised(finding.state)}: ${finding.remark}.`, source !== run && ` As ${source.name} showed it:`),
    disagreement(source, described),
    conditionTable(described.conditions),
    driverOutput(described.output),
    described.caveat && el("p.caveat", described.caveat),
    described.erratic && el("p.caveat", "What it gives varies from run to run, as uninitialised memory does."),
    rerunCommand(described.rerun),
    described.calls.length + described.output.length + described.reproducer.length > 0 && findingActions(source, described),
    described.otherForms.length > 0 && lazyDetails("details.printed",
      `Other programs that show it (${described.otherForms.length})`, () => described.otherForms.map(form)),
    caseGroup(run, finding.seen ? "Cases that show it" : "Cases that showed it", finding.cases),
    caseGroup(run, "Cases that it blocks", finding.blocked)];
}

function findingRow(run, finding) {
  const look = lookOf(run, finding);
  const extent = [finding.seen ? counted(finding.cases.length, "case") : finding.state === "known" && "not seen",
    finding.blocked.length > 0 && `blocks ${number(finding.blocked.length)}`];
  return lazyDetails(`details.row.finding.printed.${toneOf(look)}`, [
    glyph(look), el("span.title", finding.title, " ", finding.warning && tag("warn", "warning")),
    el("span.meta", joined([...extent, ruleLink(finding.rule)].filter(Boolean), " · ")),
    el("span.meta.own-link", findingLink(run, finding, "link"))],
  () => findingBody(run, finding));
}

function findingRows(run, findings, opened = 0) {
  const holder = el("div.card.rows");
  const list = pagedList(holder, 150, (finding, position) => {
    const row = findingRow(run, finding);
    return position < opened ? row.expand() : row;
  });
  list.show(findings);
  return [holder, list.more];
}

// Texture coordinates come before prerequisites, within each state.
function findingGroups(run) {
  const groups = DEFECT_STATES.flatMap((state) => [false, true].map((prerequisite) => ({
    state, prerequisite,
    findings: run.findings.filter((finding) => finding.state === state && finding.prerequisite === prerequisite),
  }))).filter(({ findings }) => findings.length > 0);
  // Titles come first: a finding opens by itself only where it would push no other news off the screen.
  const news = run.findings.filter((finding) => DEFECT_STATES.indexOf(finding.state) < DEFECT_STATES.indexOf("known"));
  const opened = (state) => Number(state === "new" && (!run.hasBaseline || news.length === 1) && groups[0].state === state);

  return groups.map(({ state, prerequisite, findings }, position) => {
    const title = run.hasBaseline
      ? `${capitalised(state)}${prerequisite ? ": broken prerequisites" : ""}`
      : prerequisite ? "Broken prerequisites" : "Texture coordinates";
    const lead = STATE_LEADS[state] ?? (prerequisite && "These concern no texture coordinate, but checks lean on them.");
    return el("div.group", { "data-state": state },
      el("h3", `${title} (${number(findings.length)}) `, lead && el("span.lead", lead)),
      findingRows(run, findings, position === 0 ? opened(state) : 0));
  });
}

function findingView(name, order) {
  const keys = runs.map((run) => run.findingsByName.get(name)?.key);
  const isIt = (finding) => finding.name === name || keys.includes(finding.key);
  const first = order.flatMap((run) => run.findings.filter(isIt))[0];
  if (!first) return null;
  const block = (run, finding) => runBlock(run,
    [run.hasBaseline && badge(finding.state), finding.warning && tag("warn", "warning"),
      finding.prerequisite && tag("info", "prerequisite"), el("code", finding.name)],
    findingBody(run, finding));
  return itemView("Finding", first.title, order.map((run) => {
    const findings = run.findings.filter(isIt);
    return findings.length > 0 ? findings.map((finding) => block(run, finding)) : runBlock(run, "Not found in this run.");
  }));
}

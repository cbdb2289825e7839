// The runs of this page, as reports/page_data.cpp wrote them: one in a report, several in a comparison.

function indexed(run, position) {
  const text = (index) => run.texts[index];
  const byName = (items, key) => new Map(items.map((item) => [item[key], item]));
  const casesByName = byName(run.cases, "name");
  const present = (names) => names.map((name) => casesByName.get(name)).filter(Boolean);
  const withImages = (failure) => failure.images && (failure.images.pngs = failure.images.pngs.map(text));

  for (const result of run.cases) {
    const statuses = Object.entries(result.entryPoints ?? {});
    result.entryPoints = new Map(statuses.flatMap(([status, names]) => names.map((name) => [text(name), status])));
    result.description = text(result.description);
    result.notes = result.notes?.map(text) ?? [];
    (result.failures ??= []).forEach(withImages);
    Object.assign(result, { check: result.name.split(".")[0], rules: [], findings: [], blockedBy: [] });
  }
  for (const rule of run.rules) {
    rule.cases = present(rule.cases.map(text));
    for (const result of rule.cases) result.rules.push(rule.id);
  }
  const earlierNames = new Map(Object.entries(run.earlierNames ?? {}));
  for (const finding of run.findings) {
    withImages(finding);
    finding.key = earlierNames.get(finding.name) ?? finding.name; // the same in every run
    finding.cases = present(finding.cases.map(text));
    finding.blocked = present(finding.blocked.map(text));
    if (finding.seen) for (const result of finding.cases) result.findings.push(finding);
    for (const result of finding.blocked) result.blockedBy.push(finding);
  }
  return Object.assign(run, {
    position,
    casesByName,
    findingsByName: byName(run.findings, "name"),
    rulesById: byName(run.rules, "id"),
    changes: new Map(Object.entries(run.changes ?? {})),
  });
}

const runs = JSON.parse(document.getElementById("data").textContent).map(indexed);
const isComparison = runs.length > 1;

// Stands for the entry points that a case would have checked had it run to its end.
const UNKNOWN_ENTRY_POINT = "";

const distinct = (items) => [...new Set(items)];
const sortedBy = (items, rank) => [...items].sort((a, b) => rank(a) - rank(b));
const worstFirst = (cases) =>
  sortedBy(cases, (result) => STATUSES.indexOf(result.status) + (result.news ? 0 : STATUSES.length));

// A defect that a later run no longer shows is described by the run that did.
function describedFinding(run, finding) {
  const shows = (other) => other.key === finding.key && other.calls.length > 0;
  const source = shows(finding) ? run : runs.find((other) => other.findings.some(shows)) ?? run;
  return { source, described: source === run ? finding : source.findings.find(shows) };
}

// One search over entry points, findings, cases, rules and the driver's output.

const textOfFinding = (run, finding) => [finding.name, finding.title, finding.rule, finding.what, finding.expected,
  finding.observed, finding.calls, finding.output, run.hasBaseline ? finding.state : "",
  finding.conditions.map(({ shows }) => shows)];

const textOfCase = (result) => [result.name, result.description, result.reason, result.output, result.notes, result.rules,
  [...result.entryPoints.keys()], result.findings.map(({ name, title }) => [name, title]),
  result.failures.map(({ subcase }) => subcase)];

const textOfRule = (rule) => [rule.id, rule.statement, rule.category, rule.source, rule.remarks];

function searchView(query) {
  const words = query.toLowerCase().split(/\s+/).filter(Boolean);
  const matches = (item, textOf) => {
    item.searched ??= textOf(item).flat(Infinity).join(" ").toLowerCase();
    return words.every((word) => item.searched.includes(word));
  };
  const hasWord = (line) => words.some((word) => line.toLowerCase().includes(word));
  const printedLine = (result) => {
    const line = result.output?.split("\n").find(hasWord);
    return line && ["The driver printed: ", el("code", line.slice(0, 200))];
  };
  const part = (name, title, items, show) => items.length > 0 && section(name, `${title} (${number(items.length)})`, "", show(items));
  const acrossRuns = (listOf, textOf, key) =>
    distinct(runs.flatMap((run) => listOf(run).filter((item) => matches(item, (found) => textOf(found, run))).map((item) => item[key])));

  const [run] = runs;
  const entryPoints = run.entryPoints.filter((name) => matches({}, () => [name]));
  const findings = acrossRuns((each) => each.findings, (finding, each) => textOfFinding(each, finding), "key");
  const cases = acrossRuns((each) => each.cases, textOfCase, "name");
  const rules = acrossRuns((each) => each.rules, textOfRule, "id");
  const parts = words.length === 0 ? [] : [
    part("matrix", "Entry points", entryPoints, (names) => el("ul.links", names.map((name) => el("li", entryPointLink(name))))),
    part("findings", "Findings", findings, (keys) =>
      (isComparison ? comparedFindings(keys) : findingRows(run, keys.map((key) => run.findingsByName.get(key))))),
    part("cases", "Cases", cases, (names) =>
      (isComparison ? comparedCases(names) : caseList(run, names.map((name) => run.casesByName.get(name)), printedLine))),
    part("rules", "Rules", rules, (ids) =>
      (isComparison ? comparedRules(ids) : ruleTable(run, ids.map((id) => run.rulesById.get(id))))),
  ].filter(Boolean);
  return itemView("Search", query || "Everything in this page", parts.length > 0 ? parts : el("p.lead",
    words.length > 0 ? "Nothing has all of these words. " : "",
    "The search covers entry points, findings, cases, rules and the driver's output."));
}

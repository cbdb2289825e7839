// Rules: their counts, their table and the view of one.

const RULE_STATES = {
  violated: "A failure names it.",
  crashed: "A case that cites it crashed or timed out, for no known rule.",
  warned: "A warning names it.",
  unfinished: "A case that cites it did not run to its end.",
  inconclusive: "Its cases ran, but each failed for another rule.",
  blocked: "Its cases need an observer that is broken.",
  held: "A case that cites it passed, and no failure names it.",
  recorded: "The specification leaves this free, so what the driver does is only recorded.",
  "not applicable": "This context lacks what its cases need.",
  untested: "No case can exercise it.",
  "not run": "None of its cases was selected.",
};

const ruleRank = (rule) => Object.keys(RULE_STATES).indexOf(rule.state);
const findingsOfRule = (run, id) => run.findings.filter((finding) => finding.rule === id && finding.seen);
const remarkList = (remarks) => el("ul.remarks", remarks.map((remark) => el("li", prose(remark))));

// "53 held, 3 violated, 50 not applicable": every required rule is in one of the counts.
function ruleCounts(run) {
  const required = run.rules.filter((rule) => rule.category === "required");
  return joined(Object.keys(RULE_STATES).flatMap((state) => {
    const count = required.filter((rule) => rule.state === state).length;
    return count > 0 ? [`${number(count)} ${state}`] : [];
  }));
}

function ruleRow(run, rule) {
  return el("tr",
    el("th", { scope: "row" }, ruleLink(rule.id)),
    el("td", { title: RULE_STATES[rule.state] }, badge(rule.state)),
    el("td.wide", prose(rule.statement), " ", sourceOf(rule),
      findingsOfRule(run, rule.id).map((finding) => el("div.small", findingLink(run, finding))),
      rule.remarks.length > 3
        ? lazyDetails("details.printed", counted(rule.remarks.length, "note"), () => remarkList(rule.remarks))
        : remarkList(rule.remarks)));
}

function ruleTable(run, rules) {
  const holder = el("tbody");
  const list = pagedList(holder, 25, (rule) => ruleRow(run, rule));
  return [
    filtered({
      key: "state", noun: "rule", items: sortedBy(rules, ruleRank), show: list.show,
      choices: badgeChoices(Object.keys(RULE_STATES)), namesOf: (rule) => [rule.state],
    }), el("div.card", el("table.list.rules", headings("Rule", "Result", "Statement"), holder)), list.more];
}

function ruleView(id, order) {
  const stated = order.find((run) => run.rulesById.has(id))?.rulesById.get(id);
  return stated && itemView("Rule", id, el("p", prose(stated.statement), " ", sourceOf(stated)), order.map((run) => {
    const rule = run.rulesById.get(id);
    if (!rule) return runBlock(run, "Not in this run.");
    const findings = findingsOfRule(run, id);
    return runBlock(run, [badge(rule.state), RULE_STATES[rule.state]], [
      rule.remarks.length > 0 && remarkList(rule.remarks),
      findings.length > 0 && [el("h4", "Findings"), findingRows(run, findings)],
      rule.cases.length > 0 && [el("h4", "Cases"), caseLinks(run, rule.cases)]]);
  }));
}

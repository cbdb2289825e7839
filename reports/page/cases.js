// Cases: their rows, the list of a report and the view of one.

const NEWS = ["new failure", "newly tested", "lost coverage", "broken observer", "improved"];

function failureBlock(run, failure) {
  const finding = run.findingsByName.get(failure.finding);
  return el("div.failure",
    el("h4", failure.subcase ? ["Subcase ", el("code", failure.subcase)] : "Failure", finding && [": ", findingLink(run, finding)]),
    disagreement(run, failure),
    rerunCommand(failure.rerun));
}

function entryPointsOfCase(result) {
  const groups = STATUSES.map((status) => ({
    status,
    names: [...result.entryPoints].filter(([name, found]) => found === status && name !== UNKNOWN_ENTRY_POINT).map(([name]) => name),
  })).filter(({ names }) => names.length > 0);
  return groups.map(({ status, names }) => (names.length > 4
    ? lazyDetails("details", badge(status, `${status}: ${names.length}`), () => el("div", joined(names.map(entryPointLink))))
    : el("div", badge(status), " ", joined(names.map(entryPointLink)))));
}

function caseBody(run, result) {
  const findingLines = (findings) => findings.map((finding) =>
    el("div", findingLink(run, finding), " ", run.hasBaseline && tag(toneOf(finding.state), finding.state)));
  const work = [counted(result.checks, "check"), result.sequences && counted(result.sequences, "sequence"),
    `${(result.seconds * 1000).toFixed(1)} ms`];
  const endedEarly = ["Crash", "Timeout"].includes(result.status); // then its last words matter most
  const control = `Observer.${result.brokenObserver}`;
  return [
    result.description && el("p", prose(result.description)),
    facts([
      [isComparison ? "Change" : "Unexpected", run.changes.get(result.name)?.text ?? result.why],
      ["Reason", result.status === "Missing" ? "The run ended before this case had a result." : result.reason],
      ["Findings", result.untriaged ? "The run ended before its failures were traced." : findingLines(result.findings)],
      ["Broken observer", result.brokenObserver &&
        [run.casesByName.has(control) ? caseLink(run, control) : result.brokenObserver, findingLines(result.blockedBy)]],
      ["Rules", joined(result.rules.map(ruleLink))],
      ["Entry points", entryPointsOfCase(result)],
      ["Fails at", result.places?.map((line) => el("div", el("code", line)))],
      ["Notes", result.notes.map((note) => el("div", note))],
      ["Work", result.status !== "Missing" && work.filter(Boolean).join(", ")]]),
    endedEarly && driverOutput(result.output),
    rerunCommand(run.rerunPrefix && run.rerunPrefix + result.name),
    result.failures.map((failure) => failureBlock(run, failure)),
    result.moreFailures && el("p.lead", `results.jsonl holds ${counted(result.moreFailures, "more failure")}.`),
    !endedEarly && driverOutput(result.output)];
}

// Without a baseline every failure is a new one, which its status says already.
function standingTag(run, result) {
  if (result.news) return (run.hasBaseline || result.news !== "new failure") && tag(toneOf(result.news), result.news);
  return result.label && tag("quiet", result.label === "KnownFlake" ? "flake" : "known");
}

function caseRow(run, result, hint) {
  hint ||= result.findings[0]?.title ?? result.why ?? result.reason ?? prose(result.description);
  return lazyDetails("details.row.case", [
    badge(result.status), el("span.title", el("code", result.name), " ", standingTag(run, result)),
    el("span.hint", hint), el("span.meta.own-link", caseLink(run, result.name, "link"))], () => caseBody(run, result));
}

/** @param {(result: any) => any} hintOf */
function caseList(run, cases, hintOf = () => null) {
  const holder = el("div.card.rows");
  const list = pagedList(holder, 50, (result) => caseRow(run, result, hintOf(result)));
  return [
    filtered({
      key: "status", noun: "case", items: worstFirst(cases), show: list.show,
      choices: badgeChoices([...(run.hasBaseline ? NEWS : []), ...STATUSES]),
      namesOf: (result) => [result.status, result.news],
    }), holder, list.more];
}

function caseView(name, order) {
  if (!runs.some((run) => run.casesByName.has(name))) return null;
  return itemView("Case", name, order.map((run) => {
    const result = run.casesByName.get(name);
    return result ? runBlock(run, [badge(result.status), standingTag(run, result)], caseBody(run, result))
      : runBlock(run, "Not in this run.");
  }));
}

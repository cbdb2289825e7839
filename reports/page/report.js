// The front of report.html: one run.

// "1 new defect, 2 fixed", or empty.
function defectNews(run) {
  const parts = ["new", "newly tested", "fixed", "vanished"]
    .map((state) => ({ state, count: run.findings.filter((finding) => finding.state === state).length }))
    .filter(({ count }) => count > 0);
  return parts.map(({ state, count }, i) => (i === 0 ? counted(count, `${state} defect`) : `${number(count)} ${state}`)).join(", ");
}

function defectTiles(run) {
  return el("div.tiles", DEFECT_STATES.map((state) => {
    const count = run.findings.filter((finding) => finding.state === state).length;
    return (count > 0 || ["new", "fixed", "known"].includes(state)) &&
      el(`div.tile.${count > 0 ? toneOf(state) : "quiet"}`, el("b", number(count)), ` ${state}`);
  }));
}

// With a baseline, what changed matters more than the verdict.
function headlineOf(run) {
  if (!run.hasBaseline || run.exitStatus === 2) return { look: run.verdict, title: capitalised(run.verdict) };
  if (run.exitStatus === 0) return { look: "Pass", title: "Against the baseline: nothing unexpected" };
  const unexpected = run.cases.filter((result) => result.news);
  const worse = run.regressions.length > 0 || unexpected.some((result) => result.news !== "improved");
  const defects = run.findings.some((finding) => finding.unexpected) && defectNews(run);
  return {
    look: worse ? "Fail" : "fixed",
    title: `Against the baseline: ${defects || counted(unexpected.length + run.regressions.length, "unexpected result")}`,
  };
}

function reportSummary(run, { look, title }) {
  const work = [counted(run.checks, "check"), counted(run.sequences, "searched sequence"), `${run.seconds.toFixed(1)} s`];
  return el(`div.card.verdict.${toneOf(look)}`,
    el("div.headline", el("h1", glyph(look), title), run.hasBaseline && defectTiles(run)),
    el("p", el("b.renderer", run.renderer), " ", el("span.lead", run.version), " ",
      run.identity.filter(([name]) => name === "Label").map(([, label]) => tag("info", label))),
    run.regressions.map((text) => el("p", badge("lost coverage", text))),
    el("div.columns",
      facts([
        ["Verdict", [run.hasBaseline && [badge(run.verdict, `${capitalised(run.verdict)}.`), " "], run.reasons.join(" ")]],
        [`Exit ${run.exitStatus}`, run.gate],
        ["Required rules", ruleCounts(run)],
        ["Notes", run.notices.map((notice) => el("div", notice))]]),
      el("div", statusBar(run), el("span.source", work.join(", ")))));
}

// Unexpected results that no new defect explains.
function otherNews(run) {
  const cases = run.cases.filter((result) => result.news && !result.explained);
  const holder = el("div.card.rows");
  const list = pagedList(holder, 8, (result) => caseRow(run, result, result.why));
  list.show(sortedBy(cases, (result) => NEWS.indexOf(result.news)));
  return cases.length > 0 && el("div.group", el("h3", `Unexpected cases (${number(cases.length)}) `,
    el("span.lead", "No new or fixed defect explains these.")), holder, list.more);
}

function reportFront(run) {
  const headline = headlineOf(run);
  const groups = findingGroups(run);
  const firstKnown = groups.findIndex((group) => ["known", "not tested"].includes(group.dataset.state));
  groups.splice(firstKnown < 0 ? groups.length : firstKnown, 0, otherNews(run));
  const runFacts = [["Suite", `${run.suiteVersion}, seed ${run.seed}`], ["Started", run.started]];
  return {
    title: `${headline.title}: ${run.renderer}`,
    node: el("div", reportSummary(run, headline),
      section("findings", "Findings", run.findings.length === 0 && "None.", groups),
      section("cases", "Cases", "", caseList(run, run.cases)),
      section("rules", "Rules", "", ruleTable(run, run.rules)),
      matrixSection(run),
      section("driver", "Driver", "", el("div.card.padded", facts([...run.identity, ...runFacts])))),
  };
}

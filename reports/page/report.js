// report.html: one run.

const ruleLink = (id) => (rulesById.has(id) ? link("rule", id) : id);
const rankOf = (result) => WORST_FIRST.indexOf(result.status) + (result.unexpected ? 0 : WORST_FIRST.length);
const worstFirst = (cases) => [...cases].sort((a, b) => rankOf(a) - rankOf(b));
const caseLinks = (numbers) => el("ul.links", worstFirst(numbers.map((i) => data.cases[i])).map((result) =>
  el(`li.${LOOKS[result.status][0]}`, { title: result.status }, glyph(result.status), link("case", result.name))));

function overview() {
  const isDetail = ([label]) => ["Extensions", "Library", "Variable"].includes(label);
  const figure = (value, label) => el("div", el("b", value), el("span", label));
  const required = data.rules.filter((rule) => rule.category === "required");
  const held = required.filter((rule) => rule.state === "held").length;
  const runFacts = [["Suite", `${data.suiteVersion}, seed ${data.seed}`], ["Started", data.started]];
  return el("div.overview",
    el(`div.card.verdict.${LOOKS[data.verdict][0]}`,
      el("h1", glyph(data.verdict), capitalised(data.verdict)),
      el("p.renderer", data.renderer),
      el("p", data.reasons.join(" ")),
      el("p.gate", tag(data.exitStatus === 0 ? "good" : "bad", `exit ${data.exitStatus}`), " ", data.gate, " ",
        data.regressions.join(" ")),
      data.unknownEntries.length > 0 && lazyDetails("details",
        `Baseline entries that name no case (${number(data.unknownEntries.length)})`,
        () => sourceText(data.unknownEntries.join("\n"))),
      statusBar(data.counts),
      el("div.figures",
        figure(number(data.findings.length), data.findings.length === 1 ? "finding" : "findings"),
        figure(`${held} / ${required.length}`, "required rules held"),
        figure(number(data.checks), "checks"),
        figure(number(data.sequences), "sequences searched"),
        figure(`${data.seconds.toFixed(1)} s`, "run time"))),
    el("div.card.identity", el("h2", "Driver"),
      facts([...data.identity.filter((fact) => !isDetail(fact)), ...runFacts]),
      el("details", el("summary", "Libraries, variables and extensions"), facts(data.identity.filter(isDetail)))));
}

function findingCard(finding, position) {
  const standing = finding.warning ? tag("warn", "warning") : !finding.unexpected && tag("quiet", "known");
  const card = lazyDetails(`details.card.row.finding.${finding.warning ? "warn" : "bad"}`, [
    glyph(finding.warning ? "Warn" : "Fail"), el("b", el("code", finding.name)), standing,
    el("span.hint", `${finding.what}: expected ${finding.expected}, observed ${finding.observed}`),
    el("span.count", counted(finding.cases.length, "case"))], () => [
    disagreement(finding, ruleLink),
    finding.caveat && el("p.caveat", finding.caveat),
    command(finding.rerun),
    reproducer(finding),
    lazyDetails("details", "Cases affected", () => caseLinks(finding.cases))]);
  if (position < 3) card.expand();
  return card;
}

function findingsPart() {
  const holder = el("div.stack");
  const list = pagedList(holder, 50, findingCard);
  list.show(data.findings);
  const lead = data.findings.length > 0
    ? "Each failure is shrunk to the fewest calls that show it. Failures that shrink alike are one finding."
    : "None.";
  const find = (name) => {
    const i = data.findings.findIndex((finding) => finding.name === name);
    list.showUpTo(i + 1);
    holder.children[i]?.expand();
    return holder.children[i];
  };
  return { node: section("findings", "Findings", lead, holder, list.more), find };
}

// One tab stop for the whole table, and the arrow keys within it.
function useArrowKeys(table) {
  table.querySelector("tbody a")?.setAttribute("tabindex", 0);
  table.addEventListener("keydown", (event) => {
    const step = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] }[event.key];
    let cell = event.target.closest("td");
    if (!step || !cell) return;
    event.preventDefault();
    do cell = table.rows[cell.parentNode.rowIndex + step[0]]?.cells[cell.cellIndex + step[1]];
    while (cell && !cell.querySelector("a"));
    if (!cell) return;
    event.target.tabIndex = -1;
    Object.assign(cell.querySelector("a"), { tabIndex: 0 }).focus();
  });
}

function matrixSection() {
  const checks = Object.keys(data.matrix);
  if (checks.length === 0) return null;
  const cellsOf = (entryPoint) => checks.map((check) => data.matrix[check][entryPoint]);
  const statusesOf = (entryPoint) => cellsOf(entryPoint).map((cell) => cell?.[0]);
  const cell = (entryPoint, found, check) => {
    if (!Array.isArray(found)) return el("td");
    const [status, i] = found;
    const label = `${entryPoint}, ${check}: ${status}`;
    return el(`td.${LOOKS[status][0]}`,
      el("a", { href: `#case=${data.cases[i].name}`, title: label, "aria-label": label, tabindex: -1 }, LOOKS[status][1]));
  };
  const row = (entryPoint) => el("tr", el("th", { scope: "row" }, entryPoint),
    cellsOf(entryPoint).map((found, column) => cell(entryPoint, found, checks[column])));

  const holder = el("div.card.scroll.matrix");
  const filter = chips("Show entry points with", WORST_FIRST.map((status) =>
    [status, badge(status), data.entryPoints.filter((name) => statusesOf(name).includes(status)).length]), update);
  function update() {
    const table = el("table", headings("Entry point", ...checks.map((check) => el("span", check))),
      el("tbody", data.entryPoints.filter((name) => filter.accepts(...statusesOf(name))).map(row)));
    useArrowKeys(table);
    holder.replaceChildren(table);
  }
  update();
  return section("matrix", "Entry points",
    "The worst result of each check on each entry point. A blank was not checked. A cell opens its case; the arrow keys move between cells.",
    el("div.filters", filter), holder);
}

function ruleRow(rule) {
  const remarks = () => el("ul.remarks", rule.remarks.map((remark) => el("li", prose(remark))));
  return el("tr",
    el("th", { scope: "row" }, link("rule", rule.id)),
    el("td", badge(rule.state)),
    el("td.wide", prose(rule.statement), " ",
      sourceOf(rule),
      rule.remarks.length > 3 ? lazyDetails("details", counted(rule.remarks.length, "note"), remarks) : remarks(),
      rule.cases.length > 0 && lazyDetails("details", counted(rule.cases.length, "case"), () => caseLinks(rule.cases))));
}

function rulesPart() {
  const states = ["violated", "warned", "inconclusive", "held", "recorded", "skipped", "untested", "not run"];
  const rules = states.flatMap((state) => data.rules.filter((rule) => rule.state === state));
  const holder = el("tbody");
  const list = pagedList(holder, 150, ruleRow);
  const search = searchBox("Search rules", update);
  const filter = chips("Show rules that are", states.map((state) =>
    [state, badge(state), rules.filter((rule) => rule.state === state).length]), update);
  function update() {
    list.show(rules.filter((rule) =>
      filter.accepts(rule.state) && search.accepts([rule.id, rule.statement, rule.category, rule.remarks].join(" "))));
  }
  update();
  const find = (id) => {
    const i = rules.findIndex((rule) => rule.id === id);
    search.value = "";
    filter.choose([]);
    update();
    list.showUpTo(i + 1);
    return holder.children[i];
  };
  const node = section("rules", "Rule coverage",
    "Behaviour that the specification leaves undefined, or to the implementation, is recorded and never failed.",
    el("div.filters", search, filter),
    el("div.card.scroll", { tabindex: 0 }, el("table.list", headings("Rule", "Result", "Statement"), holder)), list.more);
  return { node, find };
}

// The square around every pixel that differs from its image's corner, as a CSS shape; null if that is most of it.
function drawnArea(images) {
  const { naturalWidth: width, naturalHeight: height } = images[0];
  const context = new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true });
  let [left, top, right, bottom] = [width, height, 0, 0];
  for (const image of images) {
    context.drawImage(image, 0, 0);
    new Uint32Array(context.getImageData(0, 0, width, height).data.buffer).forEach((pixel, i, pixels) => {
      if (pixel === pixels[0]) return;
      const [x, y] = [i % width, Math.floor(i / width)];
      [left, top, right, bottom] = [Math.min(left, x), Math.min(top, y), Math.max(right, x), Math.max(bottom, y)];
    });
  }
  const side = Math.max(right - left, bottom - top) + 5;
  return right >= left && side < Math.min(width, height) / 2 ? `xywh(${left - 2}px ${top - 2}px ${side}px ${side}px)` : null;
}

function imageRow(numbers) {
  const labels = ["Expected", "Observed", "Difference"];
  const images = numbers.map((text, i) =>
    el("img", { src: `data:image/png;base64,${data.texts[text]}`, alt: `${labels[i]} image` }));
  const row = el("div.images", images.map((image, i) => el("figure", image, el("figcaption.label", labels[i]))));
  Promise.all(images.map((image) => image.decode())).then(() => {
    const area = CSS.supports("object-view-box: none") && drawnArea(images);
    if (!area) return;
    for (const image of images) image.style.objectViewBox = area;
    row.append(el("span.source", "Enlarged to what was drawn."));
  }, () => row.append(el("span.source", "These images are damaged.")));
  return row;
}

function failureBlock(failure) {
  return el("div.failure",
    el("h4", failure.subcase || "Failure", failure.finding && [" shrinks to ", link("finding", failure.finding)]),
    disagreement(failure, ruleLink),
    failure.images && imageRow(failure.images),
    command(failure.rerun));
}

function caseBody(result) {
  const work = [counted(result.checks, "check"), result.sequences && counted(result.sequences, "sequence"),
    `${(result.seconds * 1000).toFixed(1)} ms`];
  return [
    el("p", prose(data.texts[result.description] ?? "")),
    facts([
      ["Baseline", result.why],
      ["Reason", result.reason],
      ["Rules", result.rules.length > 0 && result.rules.map((id) => [ruleLink(id), " "])],
      ["Fails at", result.places],
      ["Findings", result.findings.length > 0 && result.findings.map((name) => [link("finding", name), " "])],
      ["Notes", result.notes && el("ul.remarks", result.notes.map((text) => el("li", data.texts[text])))],
      ["Work", work.filter(Boolean).join(", ")],
      ["Link", link("case", result.name, `#case=${result.name}`)]]),
    command(data.rerunPrefix && data.rerunPrefix + result.name),
    result.failures?.map(failureBlock),
    result.moreFailures && el("p.lead", `results.jsonl holds ${counted(result.moreFailures, "more failure")}.`),
    result.output && [el("h4", "The driver's output"), sourceText(result.output)]];
}

function caseRow(result) {
  const first = result.failures?.[0];
  const hint = result.why ?? result.reason ?? (first ? `${first.rule} ${first.what}` : data.texts[result.description]);
  return lazyDetails("details.row.case", [
    badge(result.status), el("code", result.name),
    result.unexpected && tag("bad", result.label ?? "unexpected"),
    !result.unexpected && result.label && tag("quiet", result.label),
    el("span.hint", prose(hint ?? ""))], () => caseBody(result));
}

function casesPart() {
  for (const result of data.cases) Object.assign(result, { rules: [], findings: [] });
  for (const rule of data.rules) for (const i of rule.cases) data.cases[i].rules.push(rule.id);
  for (const finding of data.findings) for (const i of finding.cases) data.cases[i].findings.push(finding.name);
  const cases = worstFirst(data.cases);
  const textOf = (result) =>
    [result.name, data.texts[result.description], result.reason, result.label, result.rules, result.findings].join(" ");

  const holder = el("div.card.rows");
  const list = pagedList(holder, 50, caseRow);
  const count = el("span.count", { role: "status" });
  const search = searchBox("Search cases, rules and findings ( / )", update);
  const filter = chips("Show cases that are", [
    ["unexpected", "Unexpected", cases.filter((result) => result.unexpected).length],
    ...WORST_FIRST.map((status) => [status, badge(status), data.counts[status]])], update);
  function show(shown) {
    list.show(shown);
    count.textContent = `${number(shown.length)} of ${counted(cases.length, "case")}`;
  }
  function update() {
    show(cases.filter((result) =>
      filter.accepts(result.status, result.unexpected && "unexpected") && search.accepts(textOf(result))));
  }
  show(cases);
  const find = (name) => {
    const linked = cases.filter((result) => result.name === name);
    search.value = name;
    filter.choose([]);
    show(linked);
    holder.firstChild?.expand();
    return holder.firstChild ?? count;
  };
  return { node: section("cases", "Cases", "", el("div.filters", search, filter, count), holder, list.more), find };
}

const parts = { finding: findingsPart(), rule: rulesPart(), case: casesPart() };
showPage(`${capitalised(data.verdict)}: ${data.renderer}`,
  [parts.finding.node, matrixSection(), parts.rule.node, parts.case.node].filter(Boolean), overview());
followLinks({ finding: parts.finding.find, rule: parts.rule.find, case: parts.case.find });

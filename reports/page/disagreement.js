// What a failure and a finding share: the calls, expected beside observed, the rule and the images.

function callList(calls) {
  const line = (call) => {
    const [, name = "", rest] = call.match(/^(\s*gl\w+)?(.*)$/s);
    const named = el(/TexCoord/.test(name) ? "b" : "span", name);
    const isEntryPoint = runs[0].entryPoints.includes(name.trim());
    return el(call.startsWith("/*") ? "li.comment" : "li", isEntryPoint ? link({ entry: name.trim() }, named) : named, rest);
  };
  return calls.length > 0 && el("ol.calls", { "aria-label": "Calls" }, calls.map(line));
}

// Marks the components of "(1, 2, 3, 4)" that differ from the other value's. A range is left unmarked.
function markedValue(value, other) {
  const partsOf = (text) => text.match(/^\(([^()]*)\)$/)?.[1].split(", ") ?? [];
  const [parts, others] = [partsOf(value), partsOf(other)];
  if (parts.length === 0 || parts.length !== others.length) return value;
  const differs = (part, i) => part !== others[i] && !/ |any/.test(part + others[i]);
  return ["(", joined(parts.map((part, i) => (differs(part, i) ? el("mark", part) : part))), ")"];
}

const sourceOf = (rule) => el("span.source", prose([rule.category, rule.applies, rule.source].filter(Boolean).join(" · ")));

function ruleLine(run, id) {
  const rule = run.rulesById.get(id);
  return id && el("p.rule", el("b", ruleLink(id)), " ", rule && [prose(rule.statement), " ", sourceOf(rule)]);
}

function disagreement(run, failure) {
  const value = (tone, label, text, other) =>
    text && el(`div.value.${tone}`, el("span.label", label), el("code", markedValue(text, other)));
  return [
    el("div.disagreement",
      callList(failure.calls),
      el("div.judgement",
        failure.what && el("p.what", capitalised(failure.what).replace(/^Gl/, "gl")),
        failure.observed && el("div.values",
          value("good", "Expected", failure.expected, failure.observed),
          value("bad", "Observed", failure.observed, failure.expected)),
        ruleLine(run, failure.rule))),
    failure.images && pixelFigures(failure.images)];
}

const driverOutput = (output) => output && el("div.output", el("span.label", "The driver's output"), sourceText(output));

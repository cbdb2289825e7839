// A finding as Markdown, for a driver's bug tracker.

// Keeps a driver's text from becoming markup, a mention or a link to an issue.
const inMarkdown = (text) => text.replace(/[\\`*_[\]<>|~#@&!$]/g, "\\$&").replace(/\n/g, " ");

function fenced(language, text) {
  const longest = Math.max(2, ...(text.match(/`+/g) ?? []).map((run) => run.length));
  const fence = "`".repeat(longest + 1);
  return text && `${fence}${language}\n${text.trimEnd()}\n${fence}`;
}

function bugReport(run, finding) {
  const rule = run.rulesById.get(finding.rule);
  const bullets = (pairs) => pairs.filter(([, value]) => value)
    .map(([label, value]) => `- **${inMarkdown(label)}:** ${inMarkdown(value)}`).join("\n");
  const part = (title, body) => body && `### ${title}\n\n${body}`;
  const condition = ({ subject, shows, spares }) => [subject, spares ? `${shows}; not ${spares}` : shows];
  return `${[
    `## ${inMarkdown(finding.title)}`,
    fenced("c", finding.calls.join("\n")),
    bullets([
      ["Checked", finding.what],
      ["Expected", finding.expected],
      ["Observed", finding.observed],
      ["Rule", rule && `${rule.statement.replaceAll("`", "")} (${rule.source})`],
      ["Caveat", finding.caveat]]),
    part("When it shows", bullets(finding.conditions.map(condition))),
    part("The driver's output", fenced("", finding.output)),
    part("Driver", bullets(run.identity.filter(([label]) => label !== "Extensions"))),
    part("Reproducer", fenced("c", finding.reproducer)),
    part(`With texcoord-cts ${inMarkdown(run.suiteVersion)}`, fenced("sh", finding.rerun)),
  ].filter(Boolean).join("\n\n")}\n`;
}

// Each state has a shape and a word of its own, so that none depends on colour.

const LOOKS = {
  Pass: ["good", "✓"], Fail: ["bad", "✕"], Crash: ["bad", "‼"], Timeout: ["bad", "◷"],
  Warn: ["warn", "▲"], Skip: ["quiet", "–"], Missing: ["warn", "?"],

  violated: ["bad", "✕"], crashed: ["bad", "‼"], warned: ["warn", "▲"], unfinished: ["warn", "?"],
  inconclusive: ["warn", "◌"], blocked: ["warn", "⊘"], held: ["good", "✓"], recorded: ["info", "●"],
  "not applicable": ["quiet", "–"], untested: ["quiet", "○"], "not run": ["quiet", "·"],

  conforms: ["good", "✓"], "does not conform": ["bad", "✕"], partial: ["info", "◐"], incomplete: ["warn", "?"],

  new: ["bad", "✕"], "newly tested": ["warn", "◆"], fixed: ["good", "✓"], vanished: ["good", "✓"],
  known: ["quiet", "●"], "not tested": ["quiet", "○"],

  regression: ["bad", "▼"], fix: ["good", "✓"], other: ["quiet", "→"],
  "new failure": ["bad", "✕"], "lost coverage": ["bad", "–"], "broken observer": ["bad", "⊘"], improved: ["good", "✓"],
};

const STATUSES = ["Crash", "Timeout", "Fail", "Missing", "Warn", "Pass", "Skip"]; // the worst first
const DEFECT_STATES = ["new", "newly tested", "fixed", "vanished", "known", "not tested"];

const toneOf = (state) => LOOKS[state][0];
const glyph = (state) => el("span.glyph", { "aria-hidden": "true" }, LOOKS[state][1]);
const badge = (state, text = state) => el(`span.badge.${toneOf(state)}`, glyph(state), text);
const tag = (tone, text) => el(`span.tag.${tone}`, text);

function statusBar(run) {
  const counts = STATUSES.map((status) => ({ status, count: run.cases.filter((result) => result.status === status).length }))
    .filter(({ count }) => count > 0);
  return el("div.tally",
    el("div.bar", { "aria-hidden": "true" },
      counts.map(({ status, count }) => el(`span.${toneOf(status)}`, { style: `flex-grow: ${count}` }))),
    el("p", counts.map(({ status, count }) => badge(status, `${number(count)} ${status}`))));
}

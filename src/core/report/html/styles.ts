const THEME = `
:root { --page: #fff; --panel: #f6f7f9; --line: #d9dde3; --ink: #1c2128; --faint: #59626e; --link: #0b5cc4;
  --good: #14692f; --good-bg: #dff5e4; --bad: #b81c28; --bad-bg: #ffecec; --warn: #7d5300; --warn-bg: #fff4d1;
  --mono: ui-monospace, SFMono-Regular, Menlo, Consolas, "DejaVu Sans Mono", monospace; }
@media (prefers-color-scheme: dark) {
  :root { --page: #0f1319; --panel: #181e27; --line: #333c48; --ink: #e3e8ef; --faint: #9ba6b4; --link: #6cb0ff;
    --good: #62d47c; --good-bg: #14301d; --bad: #ff8d88; --bad-bg: #3a191c; --warn: #ecc25a; --warn-bg: #322810; }
}
* { box-sizing: border-box; }
[hidden] { display: none !important; }
html { scroll-padding-top: 3.5rem; -webkit-text-size-adjust: 100%; }
body { max-width: 70rem; margin: 0 auto; padding: 0 1.25rem 5rem; background: var(--page); color: var(--ink);
  font: 15px/1.5 system-ui, -apple-system, "Segoe UI", Roboto, sans-serif; overflow-wrap: anywhere; }
h1 { margin: .15rem 0 .4rem; font-size: 1.6rem; line-height: 1.25; }
h2 { margin: 0 0 .75rem; font-size: 1.2rem; }
h3 { margin: 0; font-size: 1em; }
p { margin: .5rem 0; }
a { color: var(--link); text-underline-offset: .15em; }
small, .note { color: var(--faint); font-size: .8125rem; font-weight: 400; }
small { display: inline-block; }
code, pre, .id, dd { font-family: var(--mono); font-size: .8125rem; }
code { padding: .1em .3em; border-radius: 4px; background: var(--panel); }
pre { margin: 0; white-space: pre-wrap; }
mark { background: var(--warn-bg); color: inherit; font-weight: 700; text-decoration: underline dotted; }
summary { cursor: pointer; }
section { margin-top: 2.25rem; }
:focus-visible { outline: 2px solid var(--link); outline-offset: 2px; }
.faint { color: var(--faint); } .good { color: var(--good); } .bad { color: var(--bad); } .warn { color: var(--warn); }
.chip { display: inline-block; padding: 0 .55em; border-radius: 1em; background: var(--panel); font-size: .75rem;
  font-weight: 600; line-height: 1.7; box-shadow: inset 0 0 0 1px var(--line); }
.passed { color: var(--good); background: var(--good-bg); box-shadow: none; }
.failed { color: var(--bad); background: var(--bad-bg); box-shadow: none; }
.unscored, .chip.warn { color: var(--warn); background: var(--warn-bg); box-shadow: none; }
`;

const PAGE = `
.verdict { --tone: var(--faint); padding: .75rem 1.25rem; border: 1px solid var(--line); border-left: 6px solid var(--tone);
  border-radius: 8px; }
.is-pass { --tone: var(--good); } .is-blocked { --tone: var(--bad); } .is-inconclusive, .is-warning { --tone: var(--warn); }
.verdict h1 span { color: var(--tone); }
.verdict > .note { margin: 0; }
.list { margin: .5rem 0; padding-left: 1.25rem; }
.shortcuts { margin: .6rem 0; padding: 0; list-style: none; }
.shortcuts li { margin: .15rem 0; }
.alert { margin: .75rem 0 .4rem; padding: .5rem .75rem .5rem 1.75rem; border-radius: 6px; background: var(--warn-bg);
  font-size: .875rem; }
nav { position: sticky; top: 0; z-index: 2; display: flex; margin-bottom: 1rem; box-shadow: 0 1px var(--line);
  background: var(--page); font-size: .875rem; white-space: nowrap; }
nav div { display: flex; flex: 1; overflow-x: auto; scrollbar-width: thin; }
nav a { padding: 0 .55rem; line-height: 2.75rem; text-decoration: none; } nav a:hover { text-decoration: underline; }
nav a:focus-visible { outline-offset: -2px; }
#to-search { padding: 0 .75rem; border-left: 1px solid var(--line); font-weight: 600; }
.skip { position: absolute; top: -3rem; background: var(--page); } .skip:focus { top: 0; }
#changes { margin-top: 1.25rem; }
.scroll { max-width: 100%; margin: .75rem 0; overflow-x: auto; }
#failures .scroll, #diagnostics .scroll { display: inline-block; margin-right: 2.5rem; vertical-align: top; }
table { min-width: min(100%, 28rem); border-collapse: collapse; font-size: .875rem; font-variant-numeric: tabular-nums;
  overflow-wrap: normal; }
th, td { padding: .3rem .75rem; border-bottom: 1px solid var(--line); text-align: left; vertical-align: top; }
th:first-child, td:first-child { padding-left: 0; }
th { color: var(--faint); font-size: .8125rem; font-weight: 600; }
td .id, #setup td code { display: inline-block; min-width: min(9rem, 25vw); overflow-wrap: anywhere; }
td code { padding: 0; background: none; }
.n { text-align: right; } td.n { white-space: nowrap; }
.fold { margin: .4rem 0; } .fold > summary, .more > summary { color: var(--link); font-size: .875rem; }
.listing { margin: .5rem 0; padding: .5rem .75rem; border-radius: 6px; background: var(--panel); }
.listing span { display: block; }
.diff { padding: 0; overflow: hidden; } .diff span { padding: .1rem .75rem .1rem 1.75rem; text-indent: -1rem; }
.added { background: var(--good-bg); } .removed { background: var(--bad-bg); } .hunk { color: var(--faint); }
`;

const CHARTS = `
.metric { display: grid; grid-template-columns: 17rem 1fr; gap: 0 1.5rem; align-items: center; padding: .45rem 0;
  border-bottom: 1px solid var(--line); }
.metric p { margin: 0; color: var(--faint); font-size: .875rem; }
.scale { padding: 0 0 .2rem; color: var(--faint); } .scale .estimate { font-size: .8125rem; }
.estimate { display: grid; grid-template-columns: 4.5rem 7.5rem 9.5rem 1fr; gap: 0 .5rem; align-items: center;
  min-height: 1.6rem; font-size: .875rem; font-variant-numeric: tabular-nums; }
.ticks { display: grid; grid-template-columns: 1fr auto 1fr; } .ticks :last-child { text-align: right; }
.interval { width: 100%; height: 1.6rem; overflow: visible; stroke: currentColor; stroke-width: 2.5; fill: currentColor; }
.interval line { stroke-linecap: round; }
.interval .zero { stroke: var(--faint); stroke-width: 1; stroke-dasharray: 2 3; }
.interval.noise { color: var(--faint); fill: var(--page); stroke-width: 2; }
.bar { display: block; height: .6rem; border-radius: 3px; background: var(--panel); }
.bar span { display: block; height: 100%; border-radius: 3px; }
.bar .base { background: var(--faint); opacity: .6; } .bar .head { background: var(--link); }
.levels, .curves { display: grid; grid-template-columns: repeat(auto-fit, minmax(12.5rem, 1fr)); gap: .75rem 1rem; }
.level { display: grid; grid-template-columns: 2.2rem 1fr 2.5rem; gap: .4rem; align-items: center; font-size: .8125rem; }
.levels h3, figcaption { font-size: .875rem; font-weight: 600; }
figure { max-width: 24rem; margin: 0; } figure svg { width: 100%; height: 10rem; overflow: visible; }
figure text { fill: var(--faint); font-size: 11px; } figure .rule { stroke: var(--line); }
g.base { stroke: var(--faint); stroke-width: 1.5; fill: var(--page); } g.base line { stroke-dasharray: 4 3; }
g.head { stroke: var(--link); stroke-width: 1.75; fill: var(--link); }
`;

const TASKS = `
.task { margin: .5rem 0; border: 1px solid var(--line); border-radius: 8px; }
.task[open] { margin-bottom: 1.25rem; }
.task > summary { position: sticky; top: 2.75rem; z-index: 1; max-height: 6rem; overflow-y: auto;
  padding: .5rem .9rem; border-radius: 7px; background: var(--panel); }
.task[open] > summary { border-radius: 7px 7px 0 0; }
.task > summary h3 { display: inline; margin-right: .3rem; font-size: .9rem; }
.inside, .sides > div, .inside a, .inside summary { scroll-margin-top: 6rem; }
.permalink { margin: .2rem 0 0; } .inside > .permalink { padding: 0 .9rem; } .permalink a { white-space: nowrap; }
.trial, .more, .pair, .both, .source, .gap { border-top: 1px solid var(--line); }
.trial > summary, .more > summary, .source, .gap { margin: 0; padding: .4rem .9rem; font-size: .875rem; }
.source p { margin: .1rem 0; }
.trial > .inside { margin: 0 .9rem .6rem 1.2rem; border-left: 2px solid var(--line); }
.trial > .inside:target { border-left: 4px solid var(--link); }
.sides > :target, .comparison:has(.sides > :first-child:target) [data-side=Base],
.comparison:has(.sides > :last-child:target) [data-side=Head] { box-shadow: inset 4px 0 var(--link); }
.sides > :target { background: var(--panel); }
.finding:target { outline: 2px solid var(--bad); } .finding { scroll-margin-top: 40vh; }
.pair { display: grid; grid-template-columns: 1fr 1fr; }
.pair > div { min-width: 0; } .pair > div + div { border-left: 1px solid var(--line); }
.sides > div, .absent { padding: .5rem .9rem; font-size: .875rem; }
.absent p { margin: 0; font-style: italic; }
.both .what::after { content: "the same on both sides"; color: var(--faint); font-size: .75rem; }
.parting { outline: 2px solid var(--warn); outline-offset: -1px; }
.parting, .fork { scroll-margin-top: 25vh; }
.fork { grid-column: 1 / -1; margin: 0; padding: .15rem .9rem; background: var(--warn-bg); color: var(--warn);
  font-size: .8125rem; font-weight: 700; text-align: center; }
.step { padding: .5rem .9rem; font-size: .875rem; } .step p { margin: .1rem 0; }
.step summary { color: var(--faint); font-size: .8125rem; }
.sh { word-break: break-all; }
.step .diff { margin: .2rem 0 .4rem; }
.what { display: flex; flex-wrap: wrap; gap: .1rem .5rem; align-items: baseline; }
.what small { margin-left: auto; font-size: .75rem; }
.user .what::after { margin-left: auto; }
.label, dt { color: var(--faint); font-size: .6875rem; font-weight: 700; letter-spacing: .04em; text-transform: uppercase; }
dt code { padding: 0; background: none; font-size: .75rem; letter-spacing: 0; text-transform: none; }
.said, .remark, dd { white-space: pre-wrap; } .remark { color: var(--faint); }
.result { margin-top: .25rem; padding: .2rem .5rem; border-radius: 4px; background: var(--panel); }
.result::before { content: "→ "; color: var(--faint); }
.step .finding { margin: .4rem 0; padding: .35rem .6rem; border-radius: 6px; background: var(--bad-bg); }
.finding b { color: var(--bad); }
.step .secondary { background: var(--warn-bg); } .secondary b { color: var(--warn); }
.beside { display: grid; grid-template-columns: 1fr 1fr; gap: .4rem; margin: .3rem 0 .2rem; }
.beside > div { padding: .25rem .5rem; border-radius: 4px; background: var(--page); } dd { margin: 0; }
search { display: flex; flex-wrap: wrap; gap: .5rem; align-items: center; margin: .75rem 0; }
input, select { padding: .35rem .6rem; border: 1px solid var(--faint); border-radius: 6px; background: var(--page);
  color: inherit; font: inherit; }
input { flex: 1 1 100%; } select { flex: 1 1 8rem; width: 8rem; }
search p { flex: 1 1 100%; min-height: 1.25rem; margin: 0; font-size: .8125rem; }
.row, .titles { display: grid; grid-template-columns: 1.2fr 1fr 1fr; gap: .2rem 1rem; padding: .3rem 0;
  border-bottom: 1px solid var(--line); }
.alone .row, .alone .titles { grid-template-columns: 1fr 1fr; }
.filtered .grid { min-height: 75vh; }
.titles { color: var(--faint); font-size: .8125rem; font-weight: 600; }
.row small { margin-left: .3rem; white-space: nowrap; } .row .id { text-decoration: none; }
.row:target, .cells :target { outline: 2px solid var(--link); }
.batch { content-visibility: auto; contain-intrinsic-size: auto 3400px; } .filtered .batch { contain-intrinsic-size: 0; }
.cells { display: flex; flex-wrap: wrap; gap: 2px; align-content: center; align-items: center; font-size: .8125rem; }
.cells > * { width: 1.5rem; border-radius: 4px; line-height: 1.5rem; text-align: center; text-decoration: none; }
.cells > span { background: none; }
.cells > a.failed { background: var(--bad); color: var(--page); font-weight: 700; }
.marked .cells > :not(.match) { opacity: .3; } .cells > .match { box-shadow: inset 0 0 0 2px var(--ink); }
.trial.match > summary::after, .sides > .match > small::after { content: "matches the search"; margin-left: .5rem;
  padding: 0 .4em; border-radius: 4px; background: var(--ink); color: var(--page); font-size: .75rem; }
`;

/**
 * On a reload, a browser returns to the old scroll position, though the folds have closed. Without the script, these
 * rules show the folds around the anchor, and snap to it for a moment.
 */
const WITHOUT_SCRIPT = `
html:not(.scripted) details:has(:target)::details-content { content-visibility: visible; }
html:not(.scripted):has(.task :target) { animation: land .5s; }
.task :target { scroll-snap-align: start; }
@keyframes land { from, to { scroll-snap-type: y mandatory; } }
`;

const NARROW = `
@media (max-width: 56rem) { .metric { grid-template-columns: 1fr; } }
@media (max-width: 40rem) {
  body { padding: 0 .75rem 4rem; } h1 { font-size: 1.3rem; } .verdict { padding: .6rem .75rem; }
  #failures .scroll, #diagnostics .scroll { display: block; margin-right: 0; }
  th, td { padding: .3rem .4rem; }
  input, select { min-height: 2.75rem; font-size: 1rem; }
  .fold > summary, .more > summary, .trial > summary { padding-block: .7rem; }
  .shortcuts a, .permalink a { display: inline-block; padding-block: .35rem; }
  .beside { grid-template-columns: 1fr; } .parting, .fork { scroll-margin-top: 6rem; }
  .trial > .inside { scroll-margin-top: 10.5rem; }
  .estimate { grid-template-columns: 4.5rem 1fr auto; } .estimate > :last-child { grid-column: 1 / -1; }
  .pair, .row, .alone .row { grid-template-columns: 1fr; } .titles { display: none; }
  .pair > div + div { border-left: 0; border-top: 1px dashed var(--line); }
  .pair > [data-side]::before { content: attr(data-side); display: block; padding: .35rem .9rem 0; font-size: .8125rem; font-weight: 700; }
  .absent { display: flex; gap: .5rem; } .pair > .absent::before { padding: 0; }
  .grid:not(.alone) .cells { position: relative; padding-left: 2.6rem; }
  .grid:not(.alone) .cells::before { content: attr(data-side); position: absolute; top: .15rem; left: 0; color: var(--faint); }
}
@media print { nav, search { display: none; } }
`;

export const CSS = THEME + PAGE + CHARTS + TASKS + WITHOUT_SCRIPT + NARROW;

const TRENDS = `
.verdict.history { margin-top: 1.25rem; }
.trend { max-width: none; margin: 1rem 0 1.5rem; }
.trend figcaption small { margin-left: .5rem; }
.trend > div { padding: 1.4rem .75rem 1.5rem 2.9rem; }
.trend svg { display: block; height: 10rem; }
.trend .band { fill: var(--link); opacity: .14; }
.trend .rate { fill: none; stroke: var(--link); stroke-width: 1.75; vector-effect: non-scaling-stroke; }
.trend .reference { stroke: var(--ink); stroke-dasharray: 6 4; opacity: .6; }
.trend circle { fill: var(--link); stroke: transparent; stroke-width: 10; }
.trend .fell { fill: var(--bad); stroke: var(--bad); font-size: 16px; }
.trend .whisker { stroke: var(--link); stroke-width: 6; opacity: .2; }
.trend .mark line { stroke: currentColor; stroke-dasharray: 2 3; opacity: .7; }
.trend .mark text { fill: currentColor; font-size: 12px; }
`;

export const HISTORY_CSS = THEME + PAGE + CHARTS + TRENDS + NARROW;

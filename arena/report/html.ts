// The reports' basic HTML elements and style sheet.

export class Html {
  constructor(readonly source: string) {}
}

type Part = Html | string | number | false | readonly Part[];

function render(part: Part): string {
  if (part instanceof Html) return part.source;
  if (typeof part === 'object') return part.map(render).join('');
  if (part === false) return '';
  return String(part).replace(/[&<>"']/g, (sign) => `&#${sign.charCodeAt(0)};`);
}

/** A template tag that escapes every value except nested markup. */
export function markup(pieces: TemplateStringsArray, ...parts: Part[]): Html {
  return new Html(String.raw({ raw: pieces }, ...parts.map(render)));
}

/** On a narrow screen, a `stacked` table moves its wide cells to lines of their own. */
export function table(layout: 'stacked' | 'figures', head: Html, rows: readonly Html[]): Html {
  const body = rows.map((row) => markup`<tr>${row}</tr>`);
  return markup`<div class="scroll" tabindex="0"><table class="${layout}"><thead><tr>${head}</tr></thead><tbody>${body}</tbody></table></div>`;
}

export function section(title: string, note: string, ...parts: Html[]): Html {
  return markup`<h2>${title}</h2>${note !== '' && markup`<p class="note">${note}</p>`}${parts}`;
}

export const scrollable = (chart: Html): Html =>
  markup`<div class="scroll wide-chart" tabindex="0">${chart}</div>`;

export const REPORT_STYLE = new Html(`
body { max-width: 1000px; margin: 0 auto; padding: 24px 16px 48px; color: #1d2a25; background: #fbfaf6;
  font: 15px/1.5 -apple-system, 'Segoe UI', Roboto, 'Noto Sans', sans-serif; font-variant-numeric: tabular-nums }
h1 { margin: 0; font-size: 26px; line-height: 1.2; overflow-wrap: anywhere }
h2 { margin: 36px 0 6px; font-size: 18px }
p { margin: 6px 0; overflow-wrap: anywhere }
.note, thead th { color: #55655e; font-size: 13px; font-weight: 400 }
.verdict { padding: 8px 14px; border-left: 3px solid #a9b5ae; background: #efefe7 }
.verdict.significant { border-color: #1c6b52 }
.scroll { overflow-x: auto }
table { width: 100%; min-width: 640px; border-collapse: collapse }
th, td { padding: 5px 8px; border-bottom: 1px solid #e2e3da; font-weight: 400; text-align: right }
th:first-child, .left { text-align: left }
.name { display: inline-block; max-width: 220px; overflow: hidden; color: #1d2a25; text-overflow: ellipsis;
  white-space: nowrap; vertical-align: bottom }
.key { display: inline-block; width: 10px; height: 10px; margin-right: 6px; border-radius: 50%; background: currentColor }
.legend > * { margin-right: 16px }
.actor-0 { color: #c2571a } .actor-1 { color: #2166ac } .actor-2 { color: #1c8a63 } .actor-3 { color: #8852a8 }
.actor-4 { color: #b8860b } .actor-5 { color: #c23b6f } .actor-6 { color: #2a9db5 } .actor-7 { color: #5c6770 }
.wide { width: 30%; min-width: 200px; padding-block: 0 }
td.share, th.share { text-align: center }
.opponent .name { max-width: 120px }
.multiples { display: grid; grid-template-columns: repeat(auto-fill, minmax(min(100%, 400px), 1fr)); gap: 16px }
figure { margin: 0; overflow-wrap: anywhere }
.command { width: 55% }
.tight { white-space: nowrap }
.bar { display: flex; overflow: hidden; border-radius: 4px; color: #1d2a25; font-size: 12px; line-height: 22px; text-align: center }
.bar span { min-width: 0; overflow: hidden }
.place-0 { background: #1c6b52; color: #fff } .place-1 { background: #9ccdb7 }
.place-2 { background: #ecd9b0 } .place-3 { background: #a8492f; color: #fff }
.interval { display: block; width: 100%; height: 34px }
.range { stroke: currentColor; stroke-width: 3; stroke-linecap: round }
.rougher { stroke-width: 11; opacity: 0.2 }
.even { stroke: #a9b5ae; stroke-dasharray: 3 3 }
circle { fill: currentColor }
text { fill: #55655e; font-size: 12px }
.chart { width: 100% }
.chart .even { stroke: #55655e }
.wide-chart .chart { min-width: 640px }
.grid { stroke: #e2e3da }
polygon { fill: currentColor; opacity: 0.12 }
polyline { fill: none; stroke: currentColor; stroke-width: 2 }
code { font: 12px/1.4 ui-monospace, Menlo, Consolas, monospace; overflow-wrap: anywhere; user-select: all }
@media (max-width: 680px) {
  table { min-width: 0; font-size: 13px }
  th, td { padding-inline: 4px }
  th:first-child { white-space: nowrap }
  .figures thead .name { max-width: 32px }
  .figures .opponent { vertical-align: bottom }
  .figures .opponent .key { display: none }
  .figures .opponent .name { max-width: none; max-height: 110px; writing-mode: vertical-rl }
  .figures tbody .name { max-width: 100px }
  .figures .key { margin-right: 2px }
  .stacked tr { display: flex; flex-wrap: wrap; justify-content: space-between; border-bottom: 1px solid #e2e3da }
  .stacked tr > * { border: 0 }
  .stacked .wide, .stacked .command { width: 100%; padding-bottom: 5px }
  .stacked .wide { min-width: 0 }
  .stacked th:first-child { width: 100% }
}
`);

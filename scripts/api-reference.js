// Writes docs/api.md from the doc comments of what the entry points export.
// With --check, it only fails if the page is out of date. An export without a sentence always fails.
const fs = require('node:fs');
const path = require('node:path');
const ts = require('typescript');
const manifest = require('../package.json');

const root = path.join(__dirname, '..');
const PAGE = path.join(root, 'docs', 'api.md');
const INTRODUCTION = `# API reference

Everything that the package exports, by entry point. To start from an example instead, read [the library](library.md) or [writing bots](bots.md). Your editor shows the fields of each type.

\`npm run docs\` writes this page from the doc comments, so make your changes there.
`;

/** An export goes under the first heading that fits it. */
const HEADINGS = [
  ['Functions', ts.SymbolFlags.Function],
  ['Classes', ts.SymbolFlags.Class],
  ['Constants', ts.SymbolFlags.Value],
  ['Types', ts.SymbolFlags.All],
];

const { options } = ts.getParsedCommandLineOfConfigFile(
  path.join(root, 'client', 'tsconfig.json'),
  {},
  ts.sys,
);
const entries = Object.entries(manifest.exports)
  .filter(([, { types }]) => types)
  .map(([entry, { types }]) => ({
    name: path.posix.join(manifest.name, entry),
    file: path.join(root, types.replace('dist/', '').replace('.d.ts', '.ts')),
  }));
const program = ts.createProgram(
  entries.map(({ file }) => file),
  options,
);
const checker = program.getTypeChecker();

/** One that is taken apart has no name, so its type's stands in. */
function nameOf({ name, type }) {
  return ts.isIdentifier(name) ? name.text : type.getText().replace(/^Readonly<(.*)>$/, '$1');
}

/** Such as `shanten(tiles, melds?)`, or the bare name of what cannot be called. */
function usageOf(name, symbol) {
  if (!(symbol.flags & (ts.SymbolFlags.Function | ts.SymbolFlags.Class))) return name;
  const type = checker.getTypeOfSymbol(symbol);
  const [signature] = [...type.getCallSignatures(), ...type.getConstructSignatures()];
  const parameters = signature.parameters.map(({ valueDeclaration: parameter }) => {
    const shown = nameOf(parameter);
    if (parameter.dotDotDotToken) return `...${shown}`;
    return checker.isOptionalParameter(parameter) ? `${shown}?` : shown;
  });
  return `${name}(${parameters.join(', ')})`;
}

function describe(exported) {
  const isAlias = exported.flags & ts.SymbolFlags.Alias;
  const symbol = isAlias ? checker.getAliasedSymbol(exported) : exported;
  const [summary] = ts.displayPartsToString(symbol.getDocumentationComment(checker)).split('\n\n');
  return {
    usage: usageOf(exported.name, symbol),
    heading: HEADINGS.find(([, flags]) => symbol.flags & flags)[0],
    summary,
    file: path.relative(root, symbol.declarations[0].getSourceFile().fileName),
  };
}

const cell = (text) => text.replace(/\s+/g, ' ').replaceAll('|', '\\|');

function sectionOf({ name, exports }) {
  const tables = HEADINGS.flatMap(([title]) => {
    const rows = exports
      .filter(({ heading }) => heading === title)
      .map(({ usage, summary }) => `| \`${cell(usage)}\` | ${cell(summary)} |\n`);
    return rows.length > 0 ? `| ${title} | |\n| --- | --- |\n${rows.join('')}` : [];
  });
  return [`## ${name}\n`, ...tables].join('\n');
}

function fail(message) {
  console.error(message);
  process.exitCode = 1;
}

const sections = entries.map(({ name, file }) => ({
  name,
  exports: checker
    .getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(file)))
    .map(describe)
    .sort((a, b) => a.usage.localeCompare(b.usage, 'en')),
}));
for (const { file, usage, summary } of sections.flatMap(({ exports }) => exports)) {
  if (!summary) fail(`${file}: the export ${usage} needs a doc comment`);
}

const page = [INTRODUCTION, ...sections.map(sectionOf)].join('\n');
if (!process.argv.includes('--check')) fs.writeFileSync(PAGE, page);
else if (fs.readFileSync(PAGE, 'utf8') !== page) fail('docs/api.md is out of date: npm run docs');

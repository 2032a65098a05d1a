/** Inside game/, a folder imports only those before it. */
const GAME_LAYERS = [
  'random',
  'tiles',
  'rules',
  'hand',
  'score',
  'engine',
  'helpers',
  'records',
  'bgio',
];
const FOLDERS = ['game', 'bots', 'arena', 'server', 'cli'];
/** The package's entry points, which may reach across folders. */
const ENTRIES = '^(game|bots|arena/training|server|client)/index(\\.node)?\\.ts$';
/** Code that needs Node sits in a node/ folder inside its job's folder. */
const NODE_ONLY = '^(game|bots|arena).*/node/';
const BROWSER_SAFE = {
  path: '^(game|bots|arena|client)/',
  pathNot: [NODE_ONLY, '^client/build/', '^bots/index\\.node\\.ts$'],
};

function oneWay(prefix, layers) {
  return layers.slice(0, -1).map((layer, index) => ({
    name: `${layer}-imports-only-earlier-layers`,
    severity: 'error',
    from: { path: `^${prefix}${layer}/`, pathNot: ENTRIES },
    to: { path: `^${prefix}(${layers.slice(index + 1).join('|')})/` },
  }));
}

module.exports = {
  forbidden: [
    ...oneWay('game/', GAME_LAYERS),
    ...oneWay('', FOLDERS),
    {
      name: 'the-engine-knows-nothing-of-boardgame-io',
      severity: 'error',
      from: { path: '^game/', pathNot: '^game/(bgio/|riichi\\.ts|index\\.ts)' },
      to: { path: '^game/(riichi|index)\\.ts|node_modules/(boardgame\\.io|immer)/' },
    },
    {
      name: 'browser-safe',
      severity: 'error',
      from: BROWSER_SAFE,
      to: { dependencyTypes: ['core'] },
    },
    {
      name: 'browser-safe-imports',
      severity: 'error',
      from: BROWSER_SAFE,
      to: { path: NODE_ONLY },
    },
    {
      name: 'nothing-inside-imports-an-entry-point',
      severity: 'error',
      from: { pathNot: ENTRIES },
      to: { path: ENTRIES },
    },
    {
      name: 'the-client-uses-only-the-game-and-bots',
      severity: 'error',
      from: { path: '^client/' },
      to: { path: '^(arena|server|cli)/' },
    },
    {
      name: 'nothing-imports-the-client',
      severity: 'error',
      from: { pathNot: '^client/' },
      to: { path: '^client/' },
    },
    {
      name: 'no-development-packages-in-the-product',
      severity: 'error',
      // The client's packages are bundled into it.
      from: { pathNot: '^client/' },
      to: { dependencyTypes: ['npm-dev', 'npm-no-pkg'], dependencyTypesNot: ['type-only'] },
    },
    {
      name: 'no-cycles',
      severity: 'error',
      from: {},
      to: { circular: true, viaOnly: { dependencyTypesNot: ['type-only'] } },
    },
  ],
  options: { doNotFollow: { path: 'node_modules' }, tsPreCompilationDeps: true },
};

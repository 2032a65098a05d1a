/** Inside game/, a folder imports only those before it. */
const GAME_LAYERS = ['random', 'tiles', 'rules', 'hand', 'score', 'engine', 'helpers', 'bgio'];
/** A folder imports only those before it. */
const FOLDERS = [
  'game',
  'records',
  'protocol',
  'analysis',
  'bots',
  'arena',
  'training',
  'server',
  'cli',
  'entries',
];
/** Code that needs Node sits in a node/ folder inside its job's folder. */
const NODE_ONLY = '^(records|analysis|bots|arena|training).*/node/';
const BROWSER_SAFE = {
  path: '^(game|records|protocol|analysis|bots|arena|training|client)/|^entries/(index|bots|training|react)\\.ts$',
  pathNot: [NODE_ONLY, '^client/(build/|vite\\.config)'],
};

function oneWay(prefix, layers) {
  return layers.slice(0, -1).map((layer, index) => ({
    name: `${layer}-imports-only-earlier-layers`,
    severity: 'error',
    from: { path: `^${prefix}${layer}/` },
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
      from: { path: '^game/', pathNot: '^game/(bgio/|riichi\\.ts)' },
      to: { path: '^game/riichi\\.ts|node_modules/(boardgame\\.io|immer)/' },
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
      name: 'the-game-needs-no-schema-library',
      severity: 'error',
      from: { path: '^game/' },
      to: { path: 'node_modules/zod/' },
    },
    {
      name: 'training-and-server-are-independent',
      severity: 'error',
      from: { path: '^server/' },
      to: { path: '^training/' },
    },
    {
      name: 'the-client-imports-nothing-above-bots',
      severity: 'error',
      from: { path: '^client/' },
      to: { path: '^(arena|training|server|cli|entries)/' },
    },
    {
      name: 'nothing-imports-the-client',
      severity: 'error',
      from: { pathNot: '^(client/|entries/react)' },
      to: { path: '^client/' },
    },
    {
      name: 'no-development-packages-in-the-product',
      severity: 'error',
      // The client's packages are bundled into it.
      from: { pathNot: '^client/' },
      to: {
        dependencyTypes: ['npm-dev', 'npm-no-pkg'],
        dependencyTypesNot: ['type-only', 'aliased-subpath-import'],
      },
    },
    {
      name: 'no-cycles',
      severity: 'error',
      from: {},
      to: { circular: true },
    },
  ],
  options: { doNotFollow: { path: 'node_modules' }, tsPreCompilationDeps: true },
};

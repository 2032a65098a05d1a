const shared = {
  transform: {
    '\\.ts$': ['ts-jest', { diagnostics: false }],
    // Unlike Node, jest cannot require an ES module.
    'modern-tar.*\\.js$': ['ts-jest', { diagnostics: false, tsconfig: { allowJs: true } }],
  },
  transformIgnorePatterns: ['/node_modules/(?!modern-tar/)'],
  moduleNameMapper: {
    '^bgio-riichi$': '<rootDir>/entries/index.ts',
    '^bgio-riichi/training$': '<rootDir>/entries/training.ts',
    '^bgio-riichi/bots$': '<rootDir>/entries/bots.node.ts',
    '^bgio-riichi/server$': '<rootDir>/entries/server.ts',
  },
  modulePathIgnorePatterns: ['<rootDir>/dist/'],
  // Looking a global up in jest's sandbox is slow enough to dominate the engine's own time.
  sandboxInjectedGlobals: [
    ...['Math', 'Number', 'Infinity', 'Array', 'Object', 'String', 'Boolean', 'JSON'],
    ...['Float32Array', 'Float64Array', 'Int32Array', 'Uint8Array', 'Uint32Array'],
  ],
};

/** Each test file belongs to the first project that matches its path in __tests__. */
const PROJECTS = {
  // Many whole games, real or played by bots.
  games:
    '(records/real-games|game/engine/properties|analysis/(luck|explanations)|bots/(expert|mcts|neural|policy|fairness)|self-play)\\.',
  unit: '(game|records|analysis|bots|arena|training)/',
  browser: 'client/',
  // The built command, the server and the package.
  system: '',
};

const patterns = Object.values(PROJECTS).map((start) => `/__tests__/${start}`);

module.exports = {
  projects: Object.keys(PROJECTS).map((displayName, index) => ({
    ...shared,
    displayName,
    testRegex: `${patterns[index]}.*test\\.ts$`,
    testPathIgnorePatterns: ['/node_modules/', ...patterns.slice(0, index)],
  })),
  maxWorkers: '100%',
  testTimeout: 120_000,
};

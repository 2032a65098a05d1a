const shared = {
  transform: { '\\.ts$': ['ts-jest', { diagnostics: false }] },
  moduleNameMapper: {
    '^bgio-riichi$': '<rootDir>/game/index.ts',
    '^bgio-riichi/training$': '<rootDir>/arena/training/index.ts',
    '^bgio-riichi/bots$': '<rootDir>/bots/index.node.ts',
    '^bgio-riichi/server$': '<rootDir>/server/index.ts',
  },
  modulePathIgnorePatterns: ['<rootDir>/dist/'],
  // Looking a global up in jest's sandbox is slow enough to dominate the engine's own time.
  sandboxInjectedGlobals: ['Math', 'Number'],
};

/** Each test file belongs to the first project that matches its path in __tests__. */
const PROJECTS = {
  // Many whole games, real or played by bots.
  games:
    '(game/records/real-games|game/engine/properties|bots/(expert|luck|mcts|neural|fairness|hint-reasons)|release)\\.',
  unit: '(game|bots|arena)/',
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

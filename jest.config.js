module.exports = {
  testMatch: ['<rootDir>/__tests__/**/*.test.ts'],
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
  maxWorkers: '100%',
  testTimeout: 120_000,
};

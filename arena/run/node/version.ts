export const VERSION = (require('bgio-riichi/package.json') as { version: string }).version;

// Compares each entry point's types and signatures with its report in __tests__/api.
// With --update, it rewrites the reports. They make each change to the public API visible in review.
const path = require('node:path');
const { Extractor, ExtractorConfig } = require('@microsoft/api-extractor');
const manifest = require('../package.json');

const root = path.join(__dirname, '..');
const entries = Object.entries(manifest.exports).filter(([, { types }]) => types);

function configFor([entry, { types }]) {
  const silent = { default: { logLevel: 'none' } };
  return ExtractorConfig.prepare({
    packageJsonFullPath: path.join(root, 'package.json'),
    configObject: {
      projectFolder: root,
      mainEntryPointFilePath: types,
      newlineKind: 'lf',
      compiler: {
        overrideTsconfig: {
          compilerOptions: { module: 'node16', lib: ['es2023', 'dom'], skipLibCheck: true },
          files: [types],
        },
      },
      apiReport: {
        enabled: true,
        reportFileName: path.posix.basename(path.posix.join(manifest.name, entry)),
        reportFolder: '__tests__/api',
        reportTempFolder: 'local/api',
      },
      messages: { extractorMessageReporting: silent, tsdocMessageReporting: silent },
    },
  });
}

const configs = entries.map(configFor);
const localBuild = process.argv.includes('--update');
for (const config of configs) {
  const { apiReportChanged } = Extractor.invoke(config, {
    localBuild,
    printApiReportDiff: !localBuild,
    messageCallback: (message) => (message.handled = message.logLevel === 'info'),
  });
  if (apiReportChanged && !localBuild) process.exitCode = 1;
}

// How `train` prints its calibration.
import { ESTIMATE_NAMES, MODELS } from '../analysis/evaluation/estimates';
import { plainTable } from '../arena/report/plain-table';
import { count, grouped, percent } from '../arena/report/text';
import { BANDS } from '../training/fitting/calibration';
import { HOLD_OUT_EVERY, type TableReport } from '../training/fitting/trainer';

export function calibrationText({
  seats,
  fittedGames,
  heldOutGames,
  calibration,
}: TableReport): string {
  const title = `${seats} players: fitted on ${count(fittedGames, 'game')}`;
  if (heldOutGames === 0) {
    return `${title}. Calibration needs ${HOLD_OUT_EVERY} different games or more.`;
  }

  const rows = ESTIMATE_NAMES.flatMap((name) => {
    const result = calibration[name];
    if (!result) return [[name, 'too few', ...new Array<string>(BANDS + 2).fill('')]];
    const shown = MODELS[name].link === 'logit' ? percent : (value: number) => value.toFixed(2);
    const { examples, explained, bands } = result;
    return [
      [
        name,
        grouped(examples),
        percent(explained),
        'predicted',
        ...bands.map(({ predicted }) => shown(predicted)),
      ],
      ['', '', '', 'observed', ...bands.map(({ observed }) => shown(observed))],
    ];
  });
  const head = [
    'Estimate',
    'Examples',
    'Explained',
    'Fifth',
    'Lowest',
    '2nd',
    '3rd',
    '4th',
    'Highest',
  ];
  return `${title}, calibration on ${grouped(heldOutGames)} held out\n\n${plainTable(head, 'lrrlrrrrr', rows)}`;
}

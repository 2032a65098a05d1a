// Writes the names of actions and planes, so that Python can read data sets without the engine.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { PolicyObserver } from '../analysis/observers/policy-observer';
import { TensorObserver } from '../analysis/observers/tensor-observer';
import { WholeStateObserver } from '../analysis/observers/whole-state-observer';
import { NAMES } from '../bots/python/view-codec';
import { ACTION_COUNT, formatAction } from '../game/engine/actions';
import { YAKU } from '../game/score/yaku';
import { formatTile } from '../game/tiles/notation';
import { FACES, KINDS } from '../game/tiles/tile';

const tables = {
  actions: Array.from({ length: ACTION_COUNT }, (_, action) => formatAction(action)),
  kinds: KINDS.map(formatTile),
  tiles: FACES.map(formatTile),
  yakuNames: Object.fromEntries(
    Object.entries(YAKU).map(([id, { english, japanese }]) => [id, [english, japanese]]),
  ),
  viewNames: NAMES,
  planes: TensorObserver.planes,
  statePlanes: WholeStateObserver.planes,
  policyTableColumns: PolicyObserver.tableColumns,
  policyOptionColumns: PolicyObserver.optionColumns,
};
const path = join(__dirname, '..', 'python', 'bgio_riichi', 'tables.json');
writeFileSync(path, `${JSON.stringify(tables, null, 2)}\n`);

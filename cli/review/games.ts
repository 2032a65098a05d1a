// Finds the games and the seats that `riichi review` is asked about.
import { resolve } from 'node:path';
import { checkReviewedSeat } from '../../analysis/review/review';
import { seatsNamed } from '../../analysis/review/seats';
import type { Seat } from '../../game/engine/state';
import { InputError, catchInputError, quote } from '../../game/errors';
import type { Transcript } from '../../records/record';
import { onlySeatOf } from '../../records/transcript';
import { loadRuleOverrides } from '../options';
import { printMessage } from '../output';
import { GameLoader, loadGame, type NamedGame, type RecordFlags } from '../records';

export interface GameFlags extends RecordFlags {
  readonly seat?: number;
  readonly player?: readonly string[];
}

export interface SelectedGame extends NamedGame {
  readonly seats: readonly Seat[];
}

const MAX_NAMES_SHOWN = 8;

/** Iterates once over the games that have a seat to review. */
export class GameSelection {
  /** The exit code that reflects the skipped files. */
  exitCode = 0;
  /** How many files have been reached. */
  files = 0;
  private readonly otherNames = new Set<string>();

  /** `outputs` are the command's own files, which are ignored if they are among the records. */
  constructor(
    private readonly paths: readonly string[],
    private readonly flags: GameFlags,
    private readonly outputs: readonly string[],
  ) {}

  async *[Symbol.asyncIterator](): AsyncGenerator<SelectedGame> {
    const { paths, flags } = this;
    if (flags.game !== undefined) {
      if (paths.length > 1) throw new InputError('--game selects a game in one path');
      const found = { name: paths[0], game: await loadGame(paths[0], flags) };
      const seats = this.seatsIn(found);
      if (seats.length === 0) throw this.nothingFound();
      return yield { ...found, seats };
    }

    const ignores = (file: string): boolean => this.outputs.includes(resolve(file));
    const onFile = (): void => void this.files++;
    const changes = await loadRuleOverrides(flags);
    const loader = new GameLoader(paths, { changes, lenient: true, ignores, onFile });
    let games = 0;
    // A copy under other names, or from another seat, does not hide the player's own record.
    for await (const found of loader.completeFirst()) {
      const seats = this.seatsIn(found);
      if (seats.length === 0 || loader.isCopy(found.game)) continue;
      games++;
      this.exitCode = loader.exitCode;
      yield { ...found, seats };
    }
    this.exitCode = loader.exitCode;
    loader.reportCopies();
    if (games === 0) throw this.nothingFound();
  }

  /** A game that does not show the seat is skipped with a warning, unless it is the only file. */
  private seatsIn({ name, game }: NamedGame): Seat[] {
    const { player, seat = onlySeatOf(game) } = this.flags;
    if (!player && seat === null) {
      const seats = listSeats(game);
      throw new InputError(`say whom to review with --player NAME, or with --seat: ${seats}`);
    }
    for (const other of player ? game.players : []) {
      if (other && this.otherNames.size < MAX_NAMES_SHOWN) this.otherNames.add(other);
    }
    const seats = player ? seatsNamed(game, player) : [seat!];
    const errors = seats.map((one) => catchInputError(() => checkReviewedSeat(game, one)));
    const [error] = errors;
    if (error && errors.every(Boolean)) {
      if (this.paths.length === 1 && name === this.paths[0]) throw error;
      printMessage(`warning: skipped ${name}: ${error.message}`);
    }
    return seats.filter((_, index) => !errors[index]);
  }

  private nothingFound(): InputError {
    const { player } = this.flags;
    const whose = player ? ` of ${player.map(quote).join(' or ')}` : '';
    const names = [...this.otherNames].map(quote).join(', ');
    return new InputError(
      `found no game${whose} in ${this.paths.join(', ')}${names && `; the players include ${names}`}`,
    );
  }
}

const listSeats = ({ players }: Transcript): string =>
  players.map((name, at) => (name ? `${at} for ${quote(name)}` : at)).join(', ');

// Turns another host's messages into our events, and follows them to one seat's view.
import type { GameEvent } from '../../game/engine/events';
import { firstView, followEvent } from '../../game/engine/follow';
import { finalOutcome } from '../../game/engine/outcome';
import type { Seat } from '../../game/engine/state';
import { tilesFromHand } from '../../game/engine/table-effects';
import type { SeatView } from '../../game/engine/view';
import { HAND_SIZE } from '../../game/engine/wall';
import { InputError } from '../../game/errors';
import type { SeatMessage } from '../../game/records/mjai/messages';
import { WINDS, mjaiTile } from '../../game/records/mjai/vocabulary';
import { addedKanStep, meldStep } from '../../game/records/steps';
import type { RecordedStep } from '../../game/records/record';
import type { Rules } from '../../game/rules/options';
import { isKan } from '../../game/tiles/meld';
import { without, type Tile } from '../../game/tiles/tile';
import { resultTold, wholeHand, type Ending, type Message } from './results';

type MeldStep = Extract<GameEvent, { type: 'meld' }>;

/** Following an impossible message would leave a view that misleads the bot. */
function expect(isPossible: boolean, problem: string): asserts isPossible {
  if (!isPossible) throw new InputError(problem);
}

export class Follower {
  view: SeatView;
  /** The seat that has said `reach`, and has yet to discard. */
  private declaringRiichi: Seat | null = null;
  private isKanPending = false;
  private melds: RecordedStep[] = [];
  private endings: Ending[] = [];
  private events: GameEvent[] = [];

  constructor(rules: Rules, seat: Seat) {
    this.view = firstView(rules, seat);
  }

  /** Gives the events that the message completes. */
  follow(message: SeatMessage): GameEvent[] {
    this.take(message);
    return this.events.splice(0);
  }

  private take(message: SeatMessage): void {
    switch (message.type) {
      case 'start_kyoku':
        this.settle();
        return this.deal(message);
      case 'end_kyoku':
        return this.settle();
      case 'end_game':
        this.settle();
        return this.emit({ type: 'gameOver', outcome: finalOutcome(this.view.table) });
      default:
        expect(this.view.hand.tiles.length > 0, 'no round has started');
        return this.play(message);
    }
  }

  private emit(event: GameEvent): void {
    this.view = followEvent(this.view, event);
    this.events.push(event);
  }

  private deal(message: Message<'start_kyoku'>): void {
    const { seat, table } = this.view;
    const own = wholeHand(message.tehais[seat]);
    expect(own?.length === HAND_SIZE, `seat ${seat} is not shown its ${HAND_SIZE} tiles`);
    const start = {
      wind: WINDS.indexOf(message.bakaze),
      dealer: message.oya,
      honba: message.honba,
      sticks: message.kyotaku ?? table.sticks,
      scores: message.scores ?? table.players.map(({ score }) => score),
    };
    this.declaringRiichi = null;
    this.isKanPending = false;
    this.melds = [];
    if (table.step !== 'deal') this.emit({ type: 'nextRound', start });
    // A log shows every hand, but the bot sees only its own.
    const hands = message.tehais.map((_, owner) => (owner === seat ? own : null));
    this.emit({ type: 'deal', start, hands, indicator: message.dora_marker });
  }

  private play(message: SeatMessage): void {
    const { seat, table } = this.view;
    switch (message.type) {
      case 'tsumo': {
        const { actor, pai } = message;
        const replacement = this.isKanPending;
        expect(table.step !== 'turn' || replacement, `seat ${table.turn} has yet to discard`);
        expect(actor !== seat || pai !== null, "the seat's own draw is hidden");
        this.isKanPending = false;
        return this.emit({
          type: 'draw',
          seat: actor,
          tile: actor === seat ? pai : null,
          replacement,
        });
      }
      case 'reach':
        this.expectTurnOf(message.actor);
        this.declaringRiichi = message.actor;
        return;
      case 'dahai': {
        const { actor, pai: tile, tsumogiri: drawn } = message;
        const riichi = this.declaringRiichi === actor;
        this.expectTurnOf(actor);
        this.expectHeld(actor, [tile]);
        this.declaringRiichi = null;
        return this.emit({ type: 'discard', seat: actor, tile, drawn, riichi });
      }
      case 'chi':
      case 'pon':
      case 'daiminkan': {
        const { type, actor, target: from, pai: tile, consumed } = message;
        const isOffered = table.offer?.source === 'discard' && table.offer.tile === tile;
        expect(isOffered && from === table.turn, 'that is not the last discard');
        const ours = type === 'daiminkan' ? 'openKan' : type;
        return this.meld(meldStep(actor, ours, consumed, { tile, from }));
      }
      case 'ankan':
        this.expectTurnOf(message.actor);
        return this.meld(meldStep(message.actor, 'closedKan', message.consumed));
      case 'kakan':
        this.expectTurnOf(message.actor);
        return this.meld(addedKanStep(this.melds, message.actor, message.pai));
      case 'dora':
        return this.emit({ type: 'indicator', tile: message.dora_marker });
      case 'reach_accepted':
        return this.emit({ type: 'deposit', seat: message.actor });
      case 'hora':
      case 'ryukyoku':
        expect(this.endings.length < 3, 'the round has ended already');
        this.endings.push(message);
    }
  }

  private meld(step: RecordedStep): void {
    const { seat, meld } = step as MeldStep;
    const size = meld.type.endsWith('Kan') ? 4 : 3;
    expect(meld.tiles.length === size, `the set does not have ${size} tiles`);
    this.expectHeld(seat, tilesFromHand(meld));
    this.isKanPending = isKan(meld);
    this.melds.push(step);
    this.emit(step);
  }

  /** A double ron is two messages, so a result is whole only once something else follows. */
  private settle(): void {
    const endings = this.endings.splice(0);
    if (endings.length > 0) {
      this.emit({ type: 'result', result: resultTold(this.view.table, endings) });
    }
  }

  private expectTurnOf(seat: Seat): void {
    const { step, turn } = this.view.table;
    expect(step === 'turn' && turn === seat && !this.isKanPending, `it is not seat ${seat}'s turn`);
  }

  private expectHeld(seat: Seat, tiles: readonly Tile[]): void {
    const held = this.view.hand.tiles;
    if (seat !== this.view.seat || without(held, tiles).length === held.length - tiles.length) {
      return;
    }
    throw new InputError(`seat ${seat} does not hold ${tiles.map(mjaiTile).join(' ')}`);
  }
}

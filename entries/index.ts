// The entry point `bgio-riichi`.

export * from '../game/checked';
export { InputError, type ErrorParams } from '../game/errors';

// Tiles
export type { Meld, MeldType } from '../game/tiles/meld';
export {
  formatTile,
  formatTiles,
  parseTile,
  parseTiles,
  type TilesInput,
} from '../game/tiles/notation';
export type { Kind, Tile, Wind } from '../game/tiles/tile';

// Rules
export type { Rules } from '../game/rules/options';
export type { PresetName } from '../game/rules/presets';
export { resolveRules, type RuleSettings, type RulesInput } from '../game/rules/resolve';

// Hands and scores
export {
  isAgari,
  rankDiscards,
  shanten,
  shantenByForm,
  ukeire,
  waits,
  type DiscardOption,
  type HandInput,
  type ShantenByForm,
  type Ukeire,
  type UnseenCopies,
} from '../game/hand/analysis';
export type { TileSet } from '../game/hand/decompose';
export type { FuPart } from '../game/score/fu';
export type { Limit, Payment } from '../game/score/points';
export type { Score } from '../game/score/score';
export { scoreHand, type WinInput } from '../game/score/score-hand';
export type { Shape, Wait } from '../game/score/shapes';
export type { Win } from '../game/score/win';
export { YAKU, type ScoredYaku, type YakuId, type YakuInfo } from '../game/score/yaku';

// The engine
export {
  ACTION_COUNT,
  NINE_TERMINALS,
  PASS,
  READY,
  RON,
  SET_NORTH_ASIDE,
  TSUMO,
  formatAction,
  parseAction,
  type Action,
  type ActionInfo,
  type ActionType,
} from '../game/engine/actions';
export {
  createRound,
  createState,
  type GameOptions,
  type RoundOptions,
  type WallPlan,
} from '../game/engine/create';
export { IllegalActionError, apply, outcome, proceed, waitingSeats } from '../game/engine/engine';
export type { GameEvent, Listener } from '../game/engine/events';
export { firstView, followEvent } from '../game/engine/follow';
export type { Outcome } from '../game/engine/outcome';
export type { Refusal, RefusalCode } from '../game/engine/refusals';
export { migrateState } from '../game/engine/state';
export { sample } from '../game/engine/sample';
export type {
  Discard,
  EndReason,
  Hand,
  Liability,
  Offer,
  Player,
  RoundResult,
  RoundStart,
  Seat,
  State,
  Step,
  Table,
  TableMeld,
  Winner,
} from '../game/engine/state';
export {
  defaultAction,
  furiten,
  hasChoice,
  isLegal,
  legalActions,
  viewOf,
  whyIllegal,
  winningAction,
  type SeatView,
  type SpectatorView,
  type View,
} from '../game/engine/view';
export type { Furiten } from '../game/engine/winning';
export type { Random } from '../game/random/fast';
export type { Seed } from '../game/random/seed';

// Helpers for bots
export type { Prospects, WaitProspect } from '../game/engine/prospects';
export { bestDiscards, rankLegalDiscards, type LegalDiscard } from '../game/helpers/discards';
export { callOf, handAfter, riichiOf, scoreWaits, type OwnTiles } from '../game/helpers/moves';
export { isKabe, isSafe, isSuji, safeTiles } from '../game/helpers/safety';
export { countDora, doraKinds, isValueHonour } from '../game/helpers/value';

// boardgame.io
export { moveFor, type Move } from '../game/bgio/moves';
export type { SetupData } from '../game/bgio/setup';
export type { Gameover, RiichiState, RiichiView } from '../game/bgio/state';
export { Riichi, createRiichi, type RiichiGame } from '../game/riichi';

// Records
export { decisionsOf, type RecordedDecision } from '../records/decisions';
export type { RecordFormat } from '../records/formats';
export type { DecisionNote, Explanation, ScoredOption } from '../records/notes';
export { parsePosition } from '../records/position/read';
export { parsePositionLine } from '../records/position/read-line';
export { formatPosition } from '../records/position/write';
export { formatPositionLine } from '../records/position/write-line';
export { readRecord } from '../records/read-record';
export {
  RecordMismatch,
  type CodedMessage,
  type GameRecord,
  type RecordedFault,
  type Transcript,
  type TranscriptRound,
} from '../records/record';
export { replayRecord, type ReplayOptions } from '../records/replay';
export { transcribe, type PlayedEvents } from '../records/transcript';
export { writeRecord } from '../records/write';

// The entry point `bgio-riichi`. Whatever is exported here is kept in every later release.

export * from './checked';
export { InputError } from './errors';

// Tiles
export type { Meld, MeldType } from './tiles/meld';
export { formatTile, formatTiles, parseTile, parseTiles, type TilesInput } from './tiles/notation';
export type { Kind, Tile, Wind } from './tiles/tile';

// Rules
export type { Rules } from './rules/options';
export type { PresetName } from './rules/presets';
export { resolveRules, type RuleSettings, type RulesInput } from './rules/resolve';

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
} from './hand/analysis';
export type { TileSet } from './hand/readings';
export type { FuPart } from './score/fu';
export type { Limit, Payment } from './score/points';
export type { Score } from './score/score';
export { scoreHand, type WinInput } from './score/score-hand';
export type { Shape, Wait } from './score/shapes';
export type { Win } from './score/win';
export { YAKU, type ScoredYaku, type YakuId, type YakuInfo } from './score/yaku';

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
} from './engine/actions';
export {
  createRound,
  createState,
  type GameOptions,
  type RoundOptions,
  type WallPlan,
} from './engine/create';
export { IllegalActionError, apply, outcome, proceed, waitingSeats } from './engine/engine';
export type { GameEvent, Listener } from './engine/events';
export { firstView, followEvent } from './engine/follow';
export type { Outcome } from './engine/outcome';
export type { Refusal, RefusalCode } from './engine/refusals';
export { sample } from './engine/sample';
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
} from './engine/state';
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
} from './engine/view';
export type { Furiten } from './engine/winning';
export type { Random } from './random/fast';
export type { Seed } from './random/seed';

// Helpers for bots
export type { Prospects, WaitProspect } from './engine/prospects';
export { bestDiscards, rankLegalDiscards, type LegalDiscard } from './helpers/discards';
export { callOf, handAfter, riichiOf, scoreWaits, type OwnTiles } from './helpers/moves';
export { isKabe, isSafe, isSuji, safeTiles } from './helpers/safety';
export { countDora, doraKinds, isValueHonour } from './helpers/value';

// boardgame.io
export { moveFor, type Move } from './bgio/moves';
export type { SetupData } from './bgio/setup';
export type { Gameover, RiichiState, RiichiView } from './bgio/state';
export { Riichi, createRiichi, type RiichiGame } from './riichi';

// Records
export { decisionsOf, type RecordedDecision } from './records/decisions';
export type { RecordFormat } from './records/formats';
export type { DecisionNote, Explanation, ScoredOption } from './records/notes';
export { parsePosition } from './records/position/read';
export { formatPosition } from './records/position/write';
export { readRecord } from './records/read';
export {
  RecordMismatch,
  type GameRecord,
  type Transcript,
  type TranscriptRound,
} from './records/record';
export { replayRecord, type ReplayOptions } from './records/replay';
export { transcribe, type PlayedEvents } from './records/transcript';
export { writeRecord } from './records/write';

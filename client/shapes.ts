// Types only, from the schemas that the server answers by: they add no weight and cannot drift.
import type { HoldemRoundView } from "../domain/holdem/view.ts";
import type { LimitView } from "../domain/protection/view.ts";
import type { GameId, RoundStatus } from "../domain/round.ts";
import type { AnyRoundView } from "../functions/queries/history.ts";

export type { EntryView as LedgerEntry, WalletView as Wallet } from "../domain/account/view.ts";
export type { Evidence } from "../domain/audit/evidence.ts";
export type { HandView as DeucesWildRound, MachineView as Machine } from "../domain/deuces-wild/view.ts";
export type { TableView as Table } from "../domain/holdem/table-view.ts";
export type { Currency, WalletId } from "../domain/money.ts";
export type { SwitchView as GameSwitch } from "../domain/protection/switches.ts";
export type {
  PlayerProtectionView as PlayerProtection,
  ProtectionView as Protection,
} from "../domain/protection/view.ts";
export type { ReplayAnswer as Replay, ReplayStep } from "../functions/audit/replay-view.ts";
export type {
  DailyReport,
  ExportSummary,
  ExportView as Export,
  PublicKeyAnswer,
  RtpReport,
} from "../functions/backoffice/books-routes.ts";
export type { EntryAnswer, SessionAnswer } from "../functions/backoffice/cashier-routes.ts";
export type { List as Page } from "../functions/http/lists.ts";
export type { Catalogue as Games } from "../functions/play/catalogue-routes.ts";
export type { MachineAnswer as MachineScene } from "../functions/play/deuces-wild-routes.ts";
export type { TableAnswer as TableScene } from "../functions/play/holdem-routes.ts";
export type { AdviceAnswer as Advice } from "../functions/play/round-routes.ts";
export type { GuestAnswer as Guest } from "../functions/play/wallet-routes.ts";
export type { ProtectedAnswer, ProtectionAnswer, StatementAnswer } from "../functions/protection/answers.ts";
export type { GameId, RoundStatus };

export type Round = AnyRoundView;
/** A round in a player's history, as staff see it. */
export type PlayedRound = Round & { playerSeat: number | null };
export type Limit = LimitView;
export type HoldemRound = HoldemRoundView;
export type SeatView = HoldemRoundView["seats"][number];

export type PageQuery = { limit?: number; cursor?: string | undefined };
/** A day, or a time with an offset. Both ends are included. */
export type PeriodQuery = { from?: string | undefined; to?: string | undefined };
export type RoundsQuery = PageQuery & PeriodQuery & { game?: GameId | undefined; status?: RoundStatus | undefined };

/** A null amount lifts the limit. */
export type LimitTerms = Pick<Limit, "kind" | "period"> & { amount: number | null };
/** Null days are for good. */
export type ExclusionTerms = { days: number | null };

// The server's own types, so they cannot drift from what it answers. The package has them written out in full by
// scripts/declarations.mjs, so this is the only file through which the client's declarations may take any.

import type { LimitView as Limit } from "../domain/account/protection-view.ts";
import type { GameId, AnyRoundView as Round } from "../domain/games/built-in.ts";
import type { HoldemRoundView as HoldemRound } from "../domain/games/holdem-bonus/view.ts";
import type { RoundStatus } from "../domain/round.ts";

export type { FreeRoundsView as FreeRounds, GrantView as Grant } from "../domain/account/free-rounds/view.ts";
export type {
  PlayerProtectionView as PlayerProtection,
  ProtectionView as Protection,
} from "../domain/account/protection-view.ts";
export type { WalletView as Wallet } from "../domain/account/view.ts";
export type { Evidence } from "../domain/audit/evidence.ts";
export type { GamesReport } from "../domain/books/games-report.ts";
export type { EntryView as LedgerEntry } from "../domain/books/ledger-view.ts";
export type { ReportPeriod } from "../domain/books/period-names.ts";
export type { PlatformStatement, PlatformTotals } from "../domain/books/platform-statement.ts";
export type { DailyReport, RtpReport } from "../domain/books/reports.ts";
export type { Card } from "../domain/cards/card.ts";
export type { FeedItem, FeedPage } from "../domain/feed/items.ts";
export type { CoinValue } from "../domain/games/deuces-wild/rules.ts";
export type { HandView as DeucesWildRound, MachineView as Machine } from "../domain/games/deuces-wild/view.ts";
export type { TableView as Table } from "../domain/games/holdem-bonus/table-view.ts";
export type { PlaySwitchView as PlaySwitch, SwitchView as GameSwitch } from "../domain/games/switch-view.ts";
export type { Currency, WalletId } from "../domain/money.ts";
export type { Owed } from "../domain/owed.ts";
export type { PackageListing } from "../domain/packaged/entry.ts";
export type { PackageRoundView as PackageRound, PackageTableView as GameTable } from "../domain/packaged/view.ts";
export type { RefusalCode } from "../domain/refusal.ts";
export type { Page } from "../functions/core/http/lists.ts";
export type { Role } from "../functions/core/http/roles.ts";
export type { AuditStatus } from "../functions/features/audit/routes.ts";
export type { PlayerOverview } from "../functions/features/cashier/player.ts";
export type { GuestAnswer as Guest } from "../functions/features/cashier/player-routes.ts";
export type { EntryAnswer, SessionAnswer, SessionTerms } from "../functions/features/cashier/staff-routes.ts";
export type {
  ChangeView as PlatformChange,
  ConnectionAnswer as PlatformConnection,
  PlatformAnswer,
} from "../functions/features/casinos/view.ts";
export type {
  CheckTerms as WalletCheckTerms,
  WalletCheck,
} from "../functions/features/casinos/wallet-check/on-request.ts";
export type { SoftwareView as Software } from "../functions/features/deployment/software.ts";
export type { StaffAnswer as StaffMember } from "../functions/features/deployment/staff-routes.ts";
export type { ExportSummary, ExportView as Export } from "../functions/features/exports/request.ts";
export type { PublicKeyAnswer } from "../functions/features/exports/routes.ts";
export type { WebhookView as Webhook } from "../functions/features/feed/webhooks/view.ts";
export type { Catalogue as Games } from "../functions/features/play/catalogue-routes.ts";
export type { ProtectedAnswer, ProtectionAnswer } from "../functions/features/protection/protect.ts";
export type { Change } from "../functions/features/push/messages.ts";
export type { LogStatus } from "../functions/features/reports/log-status.ts";
export type { ListedRound } from "../functions/features/rounds/all-rounds.ts";
export type { AdviceAnswer as Advice } from "../functions/features/rounds/player-routes.ts";
export type { ReplayAnswer as Replay, ReplayStep } from "../functions/features/rounds/replay-view.ts";
export type { SignificantEventView as SignificantEvent } from "../functions/features/significant-events/list.ts";
export type { PublicKeys as PlatformKeys } from "../functions/features/wallets/keys.ts";
export type { TransactionView as PlatformTransaction } from "../functions/features/wallets/staff.ts";
export type { PlatformsAnswer } from "../functions/features/wallets/staff-routes.ts";
export type { MachineAnswer as MachineScene } from "../functions/games/deuces-wild/routes.ts";
export type { TableAnswer as TableScene } from "../functions/games/holdem-bonus/routes.ts";
export type { GameId, HoldemRound, Limit, Round, RoundStatus };

/** A round in a player's history, as staff see it. */
export type PlayedRound = Round & { playerSeat: number | null };
export type SeatView = HoldemRound["seats"][number];

export type PageQuery = { limit?: number; cursor?: string | undefined };
/** A day, or a time with an offset. Both ends are included. */
export type PeriodQuery = { from?: string | undefined; to?: string | undefined };
export type RoundsQuery = PageQuery & PeriodQuery & { game?: GameId | undefined; status?: RoundStatus | undefined };

/** A null amount lifts the limit. */
export type LimitTerms = Pick<Limit, "kind" | "period"> & { amount: number | null };
/** Null days are for good. */
export type ExclusionTerms = { days: number | null };
export type { StatementAnswer } from "../functions/features/cashier/statement.ts";

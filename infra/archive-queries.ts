import type { Games } from "../domain/games/games.ts";

export interface ArchiveQuery {
  name: string;
  description: string;
  sql: string;
}

const RECENT = "day >= CAST(current_date - INTERVAL '30' DAY AS varchar)";

const field = (name: string): string => `json_extract_scalar(event, '$.${name}')`;

/** The stream delivers at least once, so a commit may be in two files. */
const ROUND_ENTRIES = `WITH accounts AS (
  SELECT DISTINCT day, stream, hash, events FROM commits WHERE ${RECENT} AND starts_with(stream, 'account#')
), entries AS (
  SELECT day, substr(stream, length('account#') + 1) AS player_id,
    ${field("currency")} AS currency,
    ${field("entry")} AS entry,
    ${field("roundId")} AS round_id,
    CAST(${field("amount")} AS bigint) AS amount,
    CASE 'house' WHEN ${field("to")} THEN 1 WHEN ${field("from")} THEN -1 ELSE 0 END AS to_house
  FROM accounts CROSS JOIN UNNEST(CAST(json_parse(events) AS array(json))) AS each_event (event)
  WHERE ${field("type")} = 'booked' AND ${field("entry")} IN ('collect', 'payout', 'void')
)`;

const gameOfRound = (games: Games): string =>
  `CASE ${games.all
    .flatMap(({ id, venuePrefixes }) =>
      venuePrefixes.map((prefix) => `WHEN starts_with(round_id, '${prefix}') THEN '${id}'`),
    )
    .join("\n    ")} END`;

export const archiveQueries = (games: Games): ArchiveQuery[] => [
  {
    name: "house-result",
    description: "Stakes, payouts and the house's result after voids, by UTC day, game and currency, for 30 days",
    sql: `${ROUND_ENTRIES}
SELECT day, ${gameOfRound(games)} AS game, currency,
  count(DISTINCT IF(entry = 'collect', round_id)) AS rounds,
  sum(IF(entry = 'collect', amount, 0)) AS staked,
  sum(IF(entry = 'payout', amount, 0)) AS paid,
  sum(amount * to_house) AS house_result
FROM entries GROUP BY 1, 2, 3 ORDER BY 1, 2, 3`,
  },
  {
    name: "biggest-winners",
    description: "The hundred real-money wallets that won most in 30 days, with what they staked",
    sql: `${ROUND_ENTRIES}
SELECT player_id, currency,
  count(DISTINCT IF(entry = 'collect', round_id)) AS rounds,
  sum(IF(entry = 'collect', amount, 0)) AS staked,
  -sum(amount * to_house) AS won
FROM entries WHERE currency <> 'FUN' GROUP BY 1, 2 ORDER BY won DESC LIMIT 100`,
  },
  {
    name: "broken-chains",
    description: "Commits of the last 30 days that follow a gap, name the wrong predecessor or exist in two forms",
    sql: `WITH links AS (
  SELECT stream, version, hash, prev,
    lag(version) OVER chain AS version_before,
    lag(hash) OVER chain AS hash_before
  FROM (SELECT DISTINCT stream, version, hash, prev, events, private FROM commits WHERE ${RECENT})
  WINDOW chain AS (PARTITION BY stream ORDER BY version, hash)
)
SELECT stream, version, hash,
  CASE version - version_before WHEN 0 THEN 'two forms' WHEN 1 THEN 'wrong predecessor' ELSE 'gap' END AS fault
FROM links WHERE version_before IS NOT NULL AND (version <> version_before + 1 OR prev IS DISTINCT FROM hash_before)
ORDER BY 1, 2`,
  },
];
